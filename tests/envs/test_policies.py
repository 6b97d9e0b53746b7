"""Policies as agents, and replays as examples to learn from."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import data_equivalence

import nbgames.envs
from nbgames import Replay, agents
from nbgames.envs import as_agent
from nbgames.history import History
from nbgames.rules import IllegalActionError, TetrisGame
from tests.games import each_falling_game, new, new_widget

TETRIS = "nbgames.envs:nbgames/Tetris-v0"


def slow_steering(planes, mask):
    """It never drops a piece, so only gravity ends the game. Its key depends on all that it sees."""
    return int(np.arange(planes.size) @ planes.ravel()) % 3


def episode(env, policy, seed):
    (observation, _), over, steps = env.reset(seed=seed), False, 0
    while not over:
        observation, _, over, _, _ = env.step(policy(observation, None))
        steps += 1
    return steps


@each_falling_game
def test_a_policy_by_key_meets_the_same_gravity_everywhere(name):
    env = nbgames.envs.make(name, observations="planes", board=new(name).board)
    steps, agent = episode(env, slow_steering, 7), as_agent(env, slow_steering)
    result = agents.evaluate(agent, name, [7])
    assert (result.outcomes[0].moves, result.replays[0].final) == (steps, env.game)
    assert Replay.from_json(result.replays[0].to_json()).final == env.game
    widget = new_widget(name, clock="manual")
    widget.autoplay(agent, moves_per_second=100)
    widget.advance(10 * steps + 100)
    assert widget.snapshot() == env.game
    widget.close()


class Heights(gymnasium.ObservationWrapper):
    """As users write them: it looks at the game, and not at the observation."""

    def __init__(self, env):
        super().__init__(env)
        self.base, self.observation_space = env.unwrapped, gymnasium.spaces.Box(0, 1000, (2,))

    def observation(self, observation):
        return np.array([self.base.game.well.height, self.unwrapped.game.piece.y], np.float32)


def stacked(env):
    return wrappers.FrameStackObservation(wrappers.RecordEpisodeStatistics(wrappers.FlattenObservation(env)), 3)


def recorder(seen):
    def policy(observation):
        seen.append(observation)
        return len(seen) % 4

    return policy


class Halved(gymnasium.Wrapper):
    """Nothing about it says that it changes observations."""

    def reset(self, **keywords):
        return self.env.reset(**keywords)[0] / 2, {}

    def step(self, action):
        observation, *rest = self.env.step(action)
        return observation / 2, *rest

    def action_masks(self):
        return [True, True, True, True, False]


def test_a_wrappers_own_mask_is_the_policys():
    agent = as_agent(Halved(Heights(gymnasium.make(TETRIS))), lambda _, mask: np.flatnonzero(mask)[-1])
    assert agent(TetrisGame(0)) == "soft_drop"


def test_a_stack_of_frames_starts_anew_with_another_game_and_after_an_undo():
    seen, history = [], History(new("mahjong"))
    rooms = wrappers.FlattenObservation(wrappers.FilterObservation(nbgames.envs.make("mahjong"), ["room"]))
    agent = as_agent(wrappers.FrameStackObservation(rooms, 2), lambda room, mask: seen.append(room) or mask.argmax())
    for _ in range(3):
        history.act(agent(history.game))
    history.undo()
    agent(history.game)
    agent(new("mahjong"))
    assert np.squeeze(seen).tolist() == [[7, 7], [7, 6], [6, 5], [5, 5], [7, 7]]


@pytest.mark.parametrize(
    "wrap", [stacked, lambda env: Halved(Heights(env)), lambda env: wrappers.TimeAwareObservation(Heights(env))]
)
def test_the_policy_sees_each_game_through_the_wrappers(wrap):
    env, expected, seen = wrap(gymnasium.make(TETRIS, max_episode_steps=1000)), [], []
    for seed in 1, 2:
        observation, _ = env.reset(seed=seed)
        for _ in range(30):
            observation = env.step(recorder(expected)(observation))[0]
    game = env.unwrapped.game.copy()
    agents.evaluate(as_agent(env, recorder(seen)), "tetris", [1, 2], max_moves=30)
    assert data_equivalence(tuple(seen), tuple(expected), exact=True)
    assert env.unwrapped.game == game


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync", "async"])
def test_learned_statistics_of_a_vector_wrapper_are_used_and_stay(mode):
    envs = wrappers.vector.NormalizeObservation(gymnasium.make_vec(TETRIS, 2, mode, observations="planes"))
    envs.reset(seed=0)
    envs.step(np.array([4, 0]))
    seen, mean = [], envs.obs_rms.mean.copy()
    agents.evaluate(as_agent(envs, recorder(seen)), "tetris", [5], max_moves=3)
    assert np.array_equal(envs.obs_rms.mean, mean)
    envs.update_running_mean = False
    expected = [envs.reset(seed=5)[0][0], *(envs.step(np.array([key, key]))[0][0] for key in (1, 2))]
    envs.close()
    assert np.array_equal(seen, expected)


def test_an_agent_that_has_played_still_travels_to_workers():
    agent = as_agent(stacked(gymnasium.make(TETRIS)), slow_steering)
    agent(TetrisGame(0))
    here, there = (agents.evaluate(agent, "tetris", range(2), 40, n_jobs) for n_jobs in (1, 2))
    assert [replay.final for replay in here.replays] == [replay.final for replay in there.replays]


class Blind:
    """It has the `predict` of Stable-Baselines3's models."""

    def predict(self, observation, state=None, episode_start=None, deterministic=False):
        return np.array(1), state


class Masked:
    def predict(self, observation, state=None, episode_start=None, deterministic=False, action_masks=None):
        return np.array(np.flatnonzero(action_masks)[-1 if deterministic else 0]), state


def test_a_model_gets_the_mask_if_it_takes_one():
    env, game = nbgames.envs.make("mahjong"), new("mahjong")
    assert (as_agent(env, Masked())(game), as_agent(env, Masked()).__name__) == (game.legal_actions()[-1], "Masked")
    assert as_agent(env, Masked().predict)(game) == game.legal_actions()[-1]
    with pytest.raises(IllegalActionError, match="action 1, which is illegal here; train one that takes masks"):
        as_agent(env, Blind())(game)


def test_what_cannot_be_followed_is_refused():
    env = gymnasium.make(TETRIS)
    with pytest.raises(TypeError, match="a function or a Stable-Baselines3 model, not 'model.zip'"):  # noqa: RUF043
        as_agent(env, "model.zip")
    with pytest.raises(TypeError, match="expected an environment of nbgames"):
        as_agent(Masked(), env)
    with pytest.raises(TypeError, match="cannot follow TransformAction"):
        as_agent(wrappers.TransformAction(env, abs, env.action_space), Masked())
    with pytest.raises(TypeError, match="expected a rules game of tetris"):
        as_agent(env, Masked())(new("banana"))
    with pytest.raises(TypeError, match="adds, repeats or changes actions"):
        agents.evaluate(as_agent(wrappers.MaxAndSkipObservation(Heights(env), 4), Masked()), "tetris", [0])
    (other := Masked()).action_space = gymnasium.spaces.Discrete(40)
    with pytest.raises(ValueError, match="action_space has 40 values, and this environment's 5"):
        as_agent(env, other)
    envs = gymnasium.make_vec(TETRIS, 1, "async", wrappers=[Heights])
    with pytest.raises(TypeError, match="cannot follow Heights, which is in another process"):
        as_agent(envs, Masked())
    envs.close()


def test_each_action_of_a_replay_is_paired_with_its_position_though_time_passed():
    history, expected = History(TetrisGame(0)), []
    for ms, key in (0, "left"), (300, "rotate"), (2500, "hard_drop"), (800, "right"):
        history.advance(ms)
        expected.append((history.game.copy(), key))
        history.act(key)
        history.set_board("#" * (1 + len(expected)) + "." * (9 - len(expected)))
    assert list(history.replay().pairs()) == expected


def test_the_long_id_needs_no_import():
    code = f"import gymnasium; print(gymnasium.make({TETRIS!r}).reset(seed=0)[1]['score'])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "0\n"
