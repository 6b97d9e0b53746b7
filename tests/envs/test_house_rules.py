"""The tetromino environments under house rules. The contract suite has two such environments too."""

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.vector import SyncVectorEnv

from nbgames import agents, envs
from nbgames.rules import Goal, Placement, TetrisGame

RULES = {"rows": 6, "columns": 4, "preview": 2, "hold": True}


def test_the_small_well_the_preview_and_the_held_piece_are_observed():
    env = envs.make("tetris", actions="placements", board="##.#", pieces="TOIS", **RULES)
    seen, info = env.reset(seed=0)
    assert seen["board"].tolist() == [[0, 2, 0, 0], [2, 2, 2, 0], *[[0] * 4] * 3, [1, 1, 0, 1]]
    assert [np.array(seen[key]).tolist() for key in ("piece", "next", "preview", "held")] == [
        [2, 0, 1, 1],
        1,
        [1, 0],
        [0, 1],
    ]
    assert (len(env.actions), env.actions[5], env.actions[16]) == (17, Placement(1, 1), "hold")

    seen, reward, _, _, info = env.step(16)
    assert (seen["preview"].tolist(), seen["held"].tolist(), reward, info["action_mask"][16]) == ([0, 3], [3, 0], 0, 0)
    assert env.step(16)[4]["illegal"]


@pytest.mark.parametrize("size", [{}, {"rows": 7, "columns": 5}], ids=["full", "small"])
def test_the_features_are_the_agents_and_those_of_a_hold_are_of_the_well_as_it_is(size):
    env = envs.make("blockdrop", actions="placements", hold=True, **size)
    env.reset(seed=0)
    for _ in range(3):
        env.step(env.action_masks().argmax())
    expected = agents.afterstates(env.game) | {"hold": agents.features(env.game)}
    rows = zip(env.actions, env.afterstate_features().tolist(), strict=True)
    assert {action: tuple(row) for action, row in rows if any(row)} == expected
    assert env.action_masks().tolist() == [action in expected for action in env.actions]
    env.step(len(env.actions) - 1)
    assert not env.afterstate_features()[-1].any()


def test_planes_tell_each_coming_and_held_piece_apart():
    env = envs.make("tetris", observations="planes", goal=Goal(lines=1), **RULES)
    games = [TetrisGame(0, pieces=pieces, **RULES) for pieces in ("TOI", "TOS", "ITOI", "STOI")]
    games[2:] = [game.after("hold") for game in games[2:]]
    assert len({env.observe(game).tobytes() for game in games}) == 4


@pytest.mark.parametrize("rule", [{"rows": 10}, {"columns": 9}, {"preview": 2}, {"hold": True}], ids=str)
def test_a_rule_that_shapes_the_spaces_gets_plain_games_and_is_never_ignored(rule):
    many = gymnasium.make_vec("nbgames/Tetris-v0", 2, **rule)
    assert isinstance(many, SyncVectorEnv)
    assert many.reset(seed=0)[0] in many.observation_space
    assert many.get_attr("game")[1] == TetrisGame(1, **rule)

    usual, ((name, value),) = gymnasium.make_vec("nbgames/Tetris-v0", 2), rule.items()
    for look in usual.observe, usual.as_agent(lambda observation: 0):
        with pytest.raises(ValueError, match=f"this game has {name}={value}, and the environment {name}="):
            look(TetrisGame(0, **rule))
    with pytest.raises(ValueError, match=f"'{name}' is not an option of reset"):
        usual.reset(options=rule)


def test_a_spec_keeps_the_rules_and_both_renderings_follow_them():
    spec = EnvSpec.from_json(envs.make("tetris", ghost=True, **RULES).spec.to_json())
    text, pixels = (gymnasium.make(spec, render_mode=mode) for mode in ("ansi", "rgb_array"))
    text.reset(seed=0), pixels.reset(seed=0)
    game = TetrisGame(0, ghost=True, **RULES)
    assert text.render() == str(game)
    assert np.array_equal(pixels.render(), game.to_image().convert("RGB"))


def test_a_policys_stack_of_frames_goes_on_through_a_hold():
    def policy(observation, mask):
        held.append(observation["held"][:, 1].tolist())
        return np.flatnonzero(mask)[-1]

    held, env = [], envs.make("tetris", actions="placements", hold=True)
    stacked = gymnasium.wrappers.FrameStackObservation(env, 2)
    agents.evaluate(envs.as_agent(stacked, policy), "tetris", [0], 3, hold=True)
    assert held == [[1, 1], [1, 0], [0, 1]]
