"""Parts of observations that several games have, and their spaces."""

from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from nbgames.rules.game import Game
from nbgames.rules.goals import MAX_TARGET, PIECES_IN_VIEW, goal_view, missing, moves_left

Observation = dict[str, Any]
Spaces = dict[str, gymnasium.Space[Any]]
Mask = NDArray[np.int8]

_GOAL_PARTS = ("clear", "score", "lines", "words")


def box(low: Any, high: Any, shape: tuple[int, ...], dtype: Any = np.int8) -> gymnasium.spaces.Box:
    """A `Box` whose limits may be given for the last axis only."""
    low, high = (np.broadcast_to(np.array(limit, dtype), shape).copy() for limit in (low, high))
    return gymnasium.spaces.Box(low, high, shape, dtype)


def goal(game: Game) -> NDArray[np.int64]:
    asked = missing(game)
    return np.array([*(asked.get(name, 0) for name in _GOAL_PARTS), moves_left(game) or 0], np.int64)


def goal_space() -> Spaces:
    return {"goal": box(0, MAX_TARGET, (len(_GOAL_PARTS) + 1,), np.int64)}


def coming(game: Game, width: int, numbers: Callable[[dict[str, Any]], list[int]]) -> NDArray[np.int64]:
    """A row of `numbers` for each piece that a goal has opened to the player, and zeros after them."""
    table = np.zeros((PIECES_IN_VIEW, width), np.int64)
    for row, piece in zip(table, (goal_view(game) or {}).get("pieces", ()), strict=False):
        found = numbers(piece)
        row[: len(found)] = found
    return table


def coming_space(*highest: int) -> Spaces:
    return {"coming": box(0, highest, (PIECES_IN_VIEW, len(highest)), np.int64)}
