"""`observations="planes"`."""

import pickle

import numpy as np
import pytest

import nbgames.envs
from nbgames.rules import BananaGame, Goal, LettersGame, MahjongGame, TetrisGame
from tests.games import NAMES, OWN, rules_of

SHAPES = {
    "blockdrop": (3, 20, 10),
    "tetris": (3, 20, 10),
    "banana": (20, 10, 7),
    "mahjong": (19, 45),
    "letters": (38, 16, 10),
}


def planes_of(name, game, **options):
    return nbgames.envs.make(name, observations="planes", **options).observe(game)


@pytest.mark.parametrize("name", NAMES + OWN)
def test_planes_tell_apart_just_what_the_dicts_do(name):
    env, plain = (nbgames.envs.make(rules_of(name), observations=kind) for kind in ("planes", "dict"))
    env.action_space.seed(0)
    (planes, info), pairs = env.reset(seed=0), set()
    for _ in range(150):
        assert (planes.dtype, planes.shape) == (np.float32, SHAPES.get(name, env.observation_space.shape))
        assert 0 <= planes.min() < planes.max() <= 1
        pairs.add((planes.tobytes(), pickle.dumps(plain.observe(env.game))))
        planes, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        if over:
            planes, info = env.reset()
    assert len({planes for planes, _ in pairs}) == len({seen for _, seen in pairs}) == len(pairs) > 50


def test_the_first_planes_are_the_board():
    settled, falling, _ = planes_of("tetris", game := TetrisGame(0, board="IIII......"))
    assert np.argwhere(settled).tolist() == [[19, column] for column in range(4)]
    assert set(map(tuple, np.argwhere(falling))) == set(game.piece.cells)
    banana = planes_of("banana", BananaGame(0, board=". c24 . . . . ."))
    assert np.argwhere(banana[:18]).tolist() == [[2, 9, 1], [7 + 2, 9, 1], [17, 9, 1]]
    mahjong = planes_of("mahjong", MahjongGame(0, board="b3/b3 b3"))
    assert np.argwhere(mahjong[:16]).tolist() == [[1, 1], [1, 2], [15, 0]]
    letters = planes_of("letters", game := LettersGame(0, board="B*.........", pieces=["XY"]))
    assert np.argwhere(letters[:28]).tolist() == [[1, 15, 0], [27, 15, 0]]
    assert np.argwhere(letters[28:32]).tolist() == [[tile, *cell] for tile, cell in enumerate(game.piece.cells)]


@pytest.mark.parametrize(
    ("name", "pieces", "others"),
    [
        ("tetris", "IOTS", "IOTZ"),
        ("letters", ["AT", "BE", "DO", "GO"], ["AT", "BE", "DO", "NO"]),
        ("banana", [("bar", "a", 12)] * 5, [("bar", "a", 12)] * 4 + [("single", "a", 12)]),
    ],
)
def test_a_goal_and_the_pieces_that_it_shows_are_in_the_planes(name, pieces, others):
    env = nbgames.envs.make(name, observations="planes", goal=Goal(score=500), pieces=pieces)
    changes = {}, {"pieces": others}, {"goal": Goal(score=501)}
    seen = [env.reset(seed=0, options=options)[0] for options in changes]
    assert all(planes in env.observation_space for planes in seen)
    assert len({planes.tobytes() for planes in seen}) == 3


def test_extreme_input_stays_between_0_and_1():
    for env in (
        nbgames.envs.make("banana", observations="planes", board=f"a{10**12} . . . . . .", moves=1_000_000),
        nbgames.envs.make("letters", observations="planes", spell=["žluťoučký", "кот"]),
    ):
        planes, _ = env.reset(seed=0)
        assert planes in env.observation_space


def test_with_features_there_are_two_arrays():
    env = nbgames.envs.make("mahjong", observations="planes", features=True)
    observation, _ = env.reset(seed=0)
    assert {key: part.shape for key, part in observation.items()} == {"planes": (19, 45), "features": (45, 8)}
    assert observation in env.observation_space
