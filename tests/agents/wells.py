"""Awkward wells for tests: high, ragged, with overhangs and with rows that are full or nearly so."""

import numpy as np


def ragged_well(seed):
    rng = np.random.default_rng(seed)
    height = rng.choice([3, 10, 16, 17, 18, 19, 20, 20])
    board = (rng.random((20, 10)) < rng.choice([0.15, 0.5, 0.9, 1])) * rng.integers(1, 9, (20, 10))
    board[:, rng.integers(10)] *= rng.random(20) < 0.2
    board[: 20 - height] = 0
    board[:4] *= rng.random((4, 10)) < 0.5
    board[:2, 3:7] = 0  # where pieces appear
    return board
