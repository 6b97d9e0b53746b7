"""`observations="planes"`. Every array here has the games as its first axis."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Parts = list[NDArray[Any]]


def one_hot(values: NDArray[Any], kinds: Any) -> NDArray[np.bool_]:
    """A new second axis, with an entry for each of `kinds`."""
    found: NDArray[np.bool_] = values[:, None] == np.array(kinds).reshape(-1, *[1] * (values.ndim - 1))
    return found


def on_log_scale(values: NDArray[Any], highest: float) -> NDArray[Any]:
    """Amounts from 0 to `highest` as 0 to 1, on a new second axis."""
    scaled: NDArray[Any] = np.log1p(values[:, None], dtype=np.float64) / math.log1p(highest)
    return scaled


def stack(board: Parts, others: Parts) -> NDArray[np.float32]:
    """The board's planes, and then as many more as it takes to hold all other values, end to end."""
    count, _, *grid = board[0].shape
    parts = [part.reshape(count, -1) for part in board + others]
    padding = np.zeros((count, -sum(part.shape[1] for part in parts) % math.prod(grid)), np.float32)
    return np.concatenate([*parts, padding], axis=1, dtype=np.float32).reshape(count, -1, *grid)
