"""Compiled Banana Merge, held to the plain rules, and its features."""

import gymnasium
import numpy as np
import pytest

import nbgames.envs
from nbgames.envs.banana import env as banana_env
from nbgames.rules import BananaGame, Drop
from nbgames.rules.banana.board import MAX_VALUE, SHAPES

pytestmark = pytest.mark.usefixtures("_rows_are_read_once")


def awkward(seed):
    """Options with few kinds of block, so that much merges. The blocks may hang in the air, and may be huge."""
    rng = np.random.default_rng(seed)
    values = [MAX_VALUE // 4, MAX_VALUE // 2, MAX_VALUE] if seed % 5 == 0 else [12, 24, 48]
    blocks = [f"{color}{value}" for color in "abcdefg"[: 1 + seed % 7] for value in values]
    fill = rng.choice([0.3, 0.6, 0.85])
    board = [[rng.choice(blocks) if rng.random() < fill else "." for _ in range(7)] for _ in range(10)]
    pieces = [(rng.choice(list(SHAPES)), "a", values[0]) for _ in range(seed % 6)]
    return {"board": board if seed % 9 else None, "pieces": pieces, "moves": 6}


@pytest.mark.parametrize("boosters", [False, True])
def test_every_step_does_what_it_does_in_the_rules(boosters):
    envs = gymnasium.make_vec("nbgames/BananaMerge-v0", 4, working_boosters=boosters)
    rng, happened = np.random.default_rng(0), set()
    for seed in range(30):
        options = awkward(seed)
        envs.reset(seed=4 * seed, options=options)
        games = {index: BananaGame(4 * seed + index, working_boosters=boosters, **options) for index in range(4)}
        while games:
            numbers, masks = np.zeros(4, int), envs.action_masks()
            for index, game in list(games.items()):
                legal = game.legal_actions()
                assert envs.snapshot(index) == game
                assert [envs.actions[number] for number in np.flatnonzero(masks[index])] == legal
                if not legal:
                    happened.add(games.pop(index).end_reason)
                    continue
                action = legal[-1] if rng.random() < 0.2 else legal[rng.integers(len(legal))]
                numbers[index] = envs.action_number(action)
                happened |= {type(event).__name__ for event in game.act(action)}
            envs.step(numbers)
    assert {"Merged", "Fell", "RowsCleared", "board_full", "out_of_moves"} <= happened
    assert ({"Smashed", "Shuffled"} <= happened) == boosters


def test_the_features_are_the_same_without_numba(monkeypatch):
    env = nbgames.envs.make("banana", features=True, working_boosters=True)
    compiled = [env.reset(seed=seed, options=awkward(seed))[0] for seed in range(12)]
    monkeypatch.setattr(banana_env, "has_numba", lambda: False)
    monkeypatch.setattr(banana_env, "kernels", None)
    for seed, observation in enumerate(compiled):
        assert observation in env.observation_space
        assert np.array_equal(env.reset(seed=seed, options=awkward(seed))[0]["features"], observation["features"])
    assert np.array([observation["features"] for observation in compiled]).any(axis=(0, 1)).all()


def test_the_features_describe_the_board_after_the_move():
    env = nbgames.envs.make("banana", features=True, board="b24 c1 . d1 e1 f1 g1", pieces=[("post", "b", 12)])
    features = env.reset(seed=0)[0]["features"]
    # The upper two of the post merge. The third fills the row, which goes.
    into_the_gap = dict(zip(env.feature_names, features[env.action_number(Drop(0, 0, 2))], strict=True))
    assert into_the_gap == {
        "points": 6 + 24 + 100,
        "merges": 1,
        "rows": 1,
        "waiting": 0,
        "blocks": 1,
        "height": 1,
        "empty_columns": 6,
        "bumpiness": 2,
    }
    assert not features[~env.action_masks()].any()
