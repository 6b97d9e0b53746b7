"""What each game's numbers mean."""

import numpy as np
import pytest

from nbgames import agents
from nbgames.envs import BananaEnv, BlockDropEnv, LettersEnv, MahjongEnv, TetrisEnv
from nbgames.rules import BoardError, Drop, IllegalActionError, Placement, Smash, TilePlacement
from tests.agents.wells import ragged_well


def test_tetris_shows_the_well_the_piece_and_the_preview():
    env = TetrisEnv(board="ZZ#.......", pieces="TI")
    env.reset()
    observation, *_ = env.step(env.action_number("left"))
    assert np.argwhere(observation["board"] == 1).tolist() == [[19, 0], [19, 1], [19, 2]]
    assert np.argwhere(observation["board"] == 2).tolist() == [[1, 3], [2, 2], [2, 3], [2, 4]]
    assert (observation["piece"].tolist(), observation["next"]) == ([2, 0, 2, 3], 0)
    assert "next" not in BlockDropEnv().reset()[0]


def test_changing_an_observation_does_not_change_the_next():
    env = TetrisEnv(actions="placements", features=True)
    observation, info = env.reset(seed=0)
    for array in observation["board"], observation["piece"], observation["features"], info["action_mask"]:
        array[:] = 99
    observation, *_, info = env.step(39)  # illegal, so the position is the same
    assert observation in env.observation_space
    assert info["action_mask"].max() == 1


@pytest.mark.parametrize("kind", [TetrisEnv, BlockDropEnv])
def test_masks_and_features_equal_the_plain_ones_in_awkward_wells(kind):
    env = kind(actions="placements", features=True)
    for seed in range(150):
        observation, _ = env.reset(seed=seed, options={"board": ragged_well(seed)})
        assert observation in env.observation_space
        for _ in range(seed % 3 * 9):  # `as_agent` also meets pieces that have fallen some way
            env.game.advance(env.game.interval)
        expected = np.zeros((40, 9), np.float32)
        for placement, features in agents.afterstates(env.game).items():
            expected[10 * placement.turns + placement.column] = features
        assert np.array_equal(env.afterstate_features(), expected)
        assert [env.actions[number] for number in np.flatnonzero(env.action_masks())] == env.game.placements()


def test_a_board_that_blocks_the_first_piece_ends_the_episode_at_its_first_step():
    env = TetrisEnv()
    _, info = env.reset(options={"board": ["#########."] * 20})
    assert not info["action_mask"].any()
    assert env.step(0)[1:3] == (0, True)


def test_banana_shows_the_board_the_queue_and_what_is_left():
    env = BananaEnv(board=". . . . . . c16", pieces=[("pair", "b", 12)], working_boosters=True)
    observation, _ = env.reset()
    assert observation["board"][9, 6].tolist() == [3, 16]
    assert (observation["queue"][0].tolist(), observation["left"].tolist()) == ([1, 2, 12], [24, 2, 3])
    assert [env.action_number(action) for action in (Drop(1, 2, 3), Smash(9, 6), "shuffle")] == [87, 279, 280]


def test_mahjong_shows_free_tiles_and_the_tray_but_no_covered_kind():
    env = MahjongEnv(board="b1/d2 d2/b1 b1/d2", tray_size=4)
    env.reset()
    observation, *_ = env.step(1)
    assert observation["tiles"].tolist() == [1, 0, 16, 1, 16, 5] + [0] * 39
    assert (observation["tray"].tolist(), observation["room"].tolist()) == ([5, 0, 0, 0, 0, 0, 0], [3])


def test_a_mahjong_board_larger_than_the_action_space_is_refused():
    with pytest.raises(BoardError, match="max_tiles=48"):
        MahjongEnv().reset(options={"board": "b1 " * 48})
    assert MahjongEnv(max_tiles=48).reset(options={"board": "b1 " * 48})[1]["action_mask"].sum() == 48


def test_letters_are_numbered_by_the_word_lists_alphabet():
    env = LettersEnv(words=iter(["été"]), board="AÉ*Ж.......", pieces=["ÉT*"])
    env.reset()
    observation, _ = env.reset()
    assert observation["board"][15, :4].tolist() == [1, 27, 28, 0]
    assert np.argwhere(observation["violet"]).tolist() == [[15, 1]]
    assert observation["piece"].tolist() == [[0, 4, 27, 0], [0, 5, 20, 1], [0, 0, 0, 0], [0, 0, 0, 0]]
    assert observation in env.observation_space


def test_letter_features_tell_what_each_placement_does():
    env = LettersEnv(actions="placements", features=True, words=["date"], board="DA.......X", pieces=["ET"])
    observation, info = env.reset()
    spells, stands = (env.action_number(TilePlacement(*place)) for place in [(0, 2, (1, 0)), (1, 0, (0, 1))])
    assert observation["features"][spells].tolist() == [10, 1, 0, 1, 1, 0, 1, 0]
    assert observation["features"][stands].tolist() == [0, 0, 1.5, 5, 3, 0, 4, 0]
    assert np.array_equal(observation["features"].any(axis=1), info["action_mask"])
    assert observation in env.observation_space
    assert env.step(spells)[1] == 10


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"actions": "grouped"}, "actions must be"),
        ({"features": True}, 'need actions="placements"'),
        ({"render_mode": "gif"}, "not a render mode"),
        ({"seed": 1}, r"reset\(seed"),
        ({"board": "?"}, "column 0"),
        ({"colour": 1}, "colour"),
    ],
)
def test_bad_arguments_are_refused_when_the_environment_is_made(bad, message):
    with pytest.raises((TypeError, ValueError), match=message):
        TetrisEnv(**bad)


def test_a_placement_has_no_number_among_keys():
    with pytest.raises(IllegalActionError, match="like 'left'"):
        TetrisEnv().action_number(Placement(0, 0))
