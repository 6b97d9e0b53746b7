"""Where Felt Mahjong's tiles lie on the table.

Lengths are in widths of a full-size tile. x runs to the right and z towards the player, both from the middle of
the table. No stack reaches over another, so a tile is covered only by those of its own stack.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from nbgames.rules.chance import Rng

TILE_LENGTH = 1.3
TILE_THICKNESS = 0.4
TRAY_Z, TRAY_STEP = 4.0, 1.24  # where the tray's slots lie, and how far apart

# The felt that the stacks may use, between the HUD and the tray.
_FIELD_WIDTH, _FIELD_DEPTH, _FIELD_MIDDLE = 9.7, 7.6, -0.72
_STEP_X, _STEP_Z = 1.38, 1.9
_GAP = 0.62
_FAN = 1.24  # from one tile of a fanned stack to the next
# Row by row, the columns before which open felt parts two groups, and how far the row is shifted.
_ROWS = (((2, 5), -0.2), ((3,), 0.42), ((1, 4), 0.1), ((4,), -0.36))


class Spot(NamedTuple):
    """The middle of one tile's underside, and its turn in radians, anticlockwise from above."""

    x: float
    y: float
    z: float
    turn: float


class Table(NamedTuple):
    """The tiles' size (1 unless they must shrink to fit), their thickness, their spots by id, and the stacks a row."""

    scale: float
    thickness: float
    spots: tuple[Spot, ...]
    row_length: int


def row_length(stacks: int) -> int:
    """How many of so many stacks lie in one row."""
    return max(6, math.ceil(math.sqrt(1.5 * stacks)))


@lru_cache(maxsize=32)
def lay_out(heights: tuple[int, ...]) -> Table:
    """The table for stacks of these heights. It is the same for every deal."""
    length = row_length(len(heights))
    rows = [
        _row(index, len(heights[start : start + length])) for index, start in enumerate(range(0, len(heights), length))
    ]
    width = 2 * max(abs(x) for row in rows for x in row) + _STEP_X
    scale = min(1, _FIELD_WIDTH / width, _FIELD_DEPTH / (len(rows) * _STEP_Z))
    # Tall stacks get thinner tiles, so that none hides the stack behind it.
    thickness = scale * TILE_THICKNESS * 3 / max(3, *heights)
    places = [(x, (index - (len(rows) - 1) / 2) * _STEP_Z) for index, row in enumerate(rows) for x in row]
    chance = Rng(0)

    def wobble(most: float) -> float:
        return most * (chance.below(201) / 100 - 1)

    spots = []
    for (x, z), height in zip(places, heights, strict=True):
        z += wobble(0.04)
        lean = chance.choice((-1, 1)) * min(0.1, 0.16 / max(1, height - 1))
        for layer in range(height):
            off = lean * (layer - (height - 1) / 2)
            spot = (scale * (x + off), layer * thickness, _FIELD_MIDDLE + scale * (z + wobble(0.02)), wobble(0.065))
            spots.append(Spot(*(round(value, 4) for value in spot)))
    return Table(round(scale, 4), round(thickness, 5), tuple(spots), length)


@lru_cache(maxsize=32)
def fan_out(heights: tuple[int, ...]) -> Table:
    """The table on which each tile lies only on the near end of the one under it, as cards do in patience."""
    depth = _FAN * (max(heights) - 1) + TILE_LENGTH + _GAP / 2

    def scale_with(length: int) -> float:
        return min(1, _FIELD_WIDTH / (length * _STEP_X), _FIELD_DEPTH / (math.ceil(len(heights) / length) * depth))

    length = max(range(len(heights), 0, -1), key=scale_with)
    scale, rows = scale_with(length), math.ceil(len(heights) / length)
    thickness = scale * TILE_THICKNESS * 0.4
    spots = []
    for index, height in enumerate(heights):
        row, column = divmod(index, length)
        x, far = (column - (length - 1) / 2) * _STEP_X, (row - rows / 2) * depth + (TILE_LENGTH + _GAP / 2) / 2
        for layer in range(height):
            side = (-1) ** (layer + index)  # a little askew, so that each tile's edge shows
            spot = (
                scale * (x + 0.05 * side),
                layer * thickness,
                _FIELD_MIDDLE + scale * (far + layer * _FAN),
                0.035 * side,
            )
            spots.append(Spot(*(round(value, 4) for value in spot)))
    return Table(round(scale, 4), round(thickness, 5), tuple(spots), length)


def _row(index: int, stacks: int) -> list[float]:
    """The x of each stack in a row."""
    breaks, shift = _ROWS[index % len(_ROWS)]
    xs = [0.0]
    for column in range(1, stacks):
        xs.append(xs[-1] + _STEP_X + (_GAP if stacks > 3 and column % 6 in breaks else 0))
    return [x - xs[-1] / 2 + (shift if stacks > 3 else 0) for x in xs]
