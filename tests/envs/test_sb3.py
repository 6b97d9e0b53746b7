"""With the real Stable-Baselines3. It needs PyTorch, so these run only with `--sb3`."""

import re
from functools import partial
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv, VecFrameStack, VecMonitor, VecNormalize

from nbgames import agents, registry
from nbgames.classics import TicTacToe
from nbgames.envs import as_agent, for_sb3, make
from tests.games import each_of_the_five

PLANES = {"observations": "planes", "on_illegal": "terminate"}
SMALL = {"n_steps": 32, "batch_size": 32, "n_epochs": 1, "seed": 0}


def long_id(name):
    return f"nbgames.envs:{registry.find(name).env_id}"


@each_of_the_five
@pytest.mark.parametrize("options", [{}, PLANES], ids=["dict", "planes"])
def test_for_sb3_returns_what_a_dummy_vec_env_does(name, options):
    options = options | {"max_episode_steps": 20}
    fast = for_sb3(gymnasium.make_vec(long_id(name), 3, **options))
    plain = DummyVecEnv([partial(gymnasium.make, long_id(name), **options)] * 3)
    for envs in fast, plain:
        envs.seed(4)
    np.testing.assert_equal(fast.reset(), plain.reset())
    rng, ends = np.random.default_rng(0), 0
    for _ in range(70):
        masks = np.stack(fast.env_method("action_masks"))
        assert np.array_equal(masks, plain.env_method("action_masks"))
        actions = (rng.random(masks.shape) + 0.02 * masks).argmax(axis=1)
        step = fast.step(actions)
        np.testing.assert_equal(step, plain.step(actions))
        ends += step[2].sum()
    assert ends > 3
    assert fast.get_attr("game", 1) == plain.get_attr("game", 1)
    fast.set_attr("tag", "x", indices=[2])
    assert (fast.get_attr("tag", 2), fast.has_attr("nothing")) == (["x"], False)


@pytest.mark.parametrize("name", ["mahjong", "letters"])
def test_indices_choose_the_games_that_are_changed(name):
    envs = for_sb3(gymnasium.make_vec(long_id(name), 3, "sync"))
    envs.seed(0)
    envs.reset()
    assert envs.has_attr("reset")
    envs.env_method("reset", seed=99, indices=[0])
    assert [game.seed for game in envs.get_attr("game")] == [99, 1, 2]


def test_gymnasiums_vector_wrappers_are_refused_at_once():
    with pytest.raises(TypeError, match="not NormalizeObservation; put Stable-Baselines3's own"):
        for_sb3(gymnasium.wrappers.vector.NormalizeObservation(gymnasium.make_vec(long_id("tetris"), 2, **PLANES)))


@each_of_the_five
def test_an_unmasked_policy_trains_on_planes_and_its_evaluation_ends(name):
    envs = VecNormalize(VecFrameStack(make_vec_env(long_id(name), 2, env_kwargs=PLANES), 2))
    model = PPO("MlpPolicy", envs, **SMALL).learn(64)
    rewards, lengths = evaluate_policy(model, envs, 4, return_episode_rewards=True)
    assert len(rewards) == 4
    assert min(lengths) >= 1


@each_of_the_five
def test_a_masked_model_scores_in_evaluate_what_it_scores_in_its_wrappers(name):
    games = for_sb3(gymnasium.make_vec(long_id(name), 2, **PLANES))
    envs = VecNormalize(VecFrameStack(VecMonitor(games), 2, channels_order="first"))
    model = MaskablePPO("MlpPolicy", envs, **SMALL).learn(128)
    agent, envs.training, actions = as_agent(envs, model), False, []
    envs.seed(9)
    observations, over = envs.reset(), [False]
    while not over[0] and len(actions) < 100:
        masks = np.stack(envs.env_method("action_masks"))
        numbers, _ = model.predict(observations, action_masks=masks, deterministic=True)
        observations, _, over, infos = envs.step(numbers)
        actions.append(games.vector_env.get_attr("actions")[0][numbers[0]])
    result = agents.evaluate(agent, name, [9], 100, n_jobs=2 if name == "tetris" else 1)
    assert (result.replays[0].actions, result.outcomes[0].score) == (actions, infos[0]["score"])


@pytest.mark.parametrize("make", [partial(DQN, "MlpPolicy", buffer_size=9), partial(RecurrentPPO, "MlpLstmPolicy")])
def test_other_models_play_by_key(make):
    model = make(gymnasium.make(long_id("tetris"), **PLANES), seed=0)
    assert agents.evaluate(as_agent(model.get_env(), model), "tetris", [0]).outcomes[0].status == "lost"


def test_worker_processes_find_the_long_id():
    envs = VecNormalize(make_vec_env(long_id("mahjong"), 2, env_kwargs=PLANES, vec_env_cls=SubprocVecEnv))
    model, seen = MaskablePPO("MlpPolicy", envs, **SMALL).learn(64), []
    assert agents.evaluate(as_agent(envs, model), "mahjong", [0]).outcomes[0].moves >= 7
    agents.evaluate(as_agent(envs, lambda planes: seen.append(planes) or 0), "mahjong", [3], 1)
    envs.training = False
    envs.seed(3)
    assert data_equivalence(seen[0], envs.reset()[0], exact=True)
    envs.close()


def test_the_manuals_examples_run(capsys):
    page = (Path(__file__).parents[2] / "docs" / "training.md").read_text("utf-8")
    names = {}
    exec("\n".join(re.findall(r"^```python sb3\n(.*?)^```", page, re.DOTALL | re.MULTILINE)), names)
    names["widget"].close()
    assert "MaskablePPO" in capsys.readouterr().out


def test_a_model_learns_a_board_game_and_plays_either_side():
    env = make(TicTacToe, opponent=agents.random(), seat=TicTacToe.players, observations="planes")
    envs = for_sb3(gymnasium.make_vec(env.spec, 4))
    model = MaskablePPO("MlpPolicy", envs, **SMALL).learn(256)
    for seat in TicTacToe.players:
        rival = make(TicTacToe, opponent=as_agent(envs, model), seat=seat)
        rival.reset(seed=0)
        while not rival.step(rival.action_masks().argmax())[2]:
            pass
        for game, move in rival.replay().pairs():
            mask = np.array([action in game.legal_actions() for action in env.actions])
            chosen = model.predict(env.observe(game), action_masks=mask, deterministic=True)[0]
            assert game.player == seat or env.actions[chosen] == move
