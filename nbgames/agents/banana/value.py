"""A guess at the points that a position of Banana Merge will still bring.

It is a small neural network. Each block, each known piece and the board's outline add up one row of weights for each
fact about them. The negative sums are cut to 0, and the rest are weighed into points. Colours matter only as kinship.

The weights were learned by TD(λ) in about a million and a half games of self-play. They are whole numbers, so that
no machine rounds its way to another move.
"""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

import numpy as np

from nbgames.agents.banana.batch import Array, Positions
from nbgames.rules.banana.board import HEIGHT, WIDTH

POINT = 1024  # guesses are counted in such parts of a point
_SCALE = 16  # and the weighed sums in such parts of those

# The row of weights for each number of moves left. A longer game looks like the start of a usual one.
_STAGES = (0, 0, 1, 2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 8, 9, 9, 9, 10, 10, 10, 11, 11, 11, 11)
HORIZON = len(_STAGES) - 1
_SIZES = np.array([12, 16, 24, 32, 48, 64, 96, 128, 192, 256])
_PIECE_SIZES = np.array([12, 16, 32])
_UNIT_VALUE = 64  # the value at which a block's growing points count once
_DEEPEST = 4  # more blocks above one make no difference
_REACH = 2  # a block sees its kin this many rows, columns and doublings away
_STEP = 3  # a neighbouring column counts as at most this much higher or lower
_WALL = 2 * _STEP + 1
_MERGES = 6  # a piece sees the kin from half its value to 16 times it


class _Blocks(NamedTuple):
    """Every block of some positions.

    Attributes:
        owners: The number of each one's position.
        depths: The blocks above it.
        lefts: How high the column on its left is, from 0 (far lower) to 6 (far higher), or `_WALL`.
        rights: The same on its right.
    """

    owners: Array
    rows: Array
    columns: Array
    codes: Array
    depths: Array
    lefts: Array
    rights: Array


def promise(positions: Positions) -> Array:
    """The points to come in each position, times `POINT`. It takes up to two known pieces and `HORIZON` moves."""
    count, known, _ = positions.queues.shape
    total = np.zeros(count, np.int64)
    if not positions.moves:
        return total
    heights = np.count_nonzero(positions.boards.reshape(-1, HEIGHT, WIDTH), axis=1)
    blocks = _find_blocks(positions, heights)
    np.add.at(total, blocks.owners, _of_blocks(positions, heights, blocks))
    for slot in range(known):
        total += _of_piece(positions, heights, blocks, slot)
    total += _of_outline(positions, heights)
    guesses: Array = total // _SCALE + _weights()["base"][positions.moves, known]
    return guesses


@cache
def _weights() -> dict[str, Array]:
    """The tables by name. A line of the file is a table's name and one of its rows."""
    tables = defaultdict(list)
    for line in (files(__package__) / "weights.txt").read_text("ascii").splitlines():
        name, *row = line.split()
        tables[name].append([int(weight) for weight in row])
    return {name: np.array(rows, np.int32 if name == "base" else np.int16) for name, rows in tables.items()}


def _find_blocks(positions: Positions, heights: Array) -> _Blocks:
    grids = positions.boards.reshape(-1, HEIGHT, WIDTH)
    owners, rows, columns = grids.nonzero()
    below = HEIGHT - 1 - rows
    sides = []
    for side in (columns - 1, columns + 1):
        step = np.clip(heights[owners, side % WIDTH] - below, -_STEP, _STEP) + _STEP
        sides.append(np.where((side >= 0) & (side < WIDTH), step, _WALL))
    return _Blocks(owners, rows, columns, grids[owners, rows, columns], heights[owners, columns] - 1 - below, *sides)


def _of_blocks(positions: Positions, heights: Array, blocks: _Blocks) -> Array:
    weights = _weights()
    known = positions.queues.shape[1]
    values = positions.values[blocks.codes]
    gaps = weights["block.gaps"] + weights["block.stage"][_STAGES[positions.moves]] + weights["block.known"][known]
    sums = gaps[np.count_nonzero(heights == 0, axis=1)[blocks.owners] - 1]
    sums += weights["block.size"][_size(values, _SIZES)]
    sums += weights["block.row"][blocks.rows]
    sums += weights["block.column"][blocks.columns]
    sums += weights["block.depth"][np.minimum(blocks.depths, _DEEPEST)]
    sums += weights["block.left"][blocks.lefts]
    sums += weights["block.right"][blocks.rights]

    span = 2 * _REACH + 1
    padded = np.pad(positions.boards.reshape(-1, HEIGHT, WIDTH), ((0, 0), (_REACH, _REACH), (_REACH, _REACH)))
    # The padding shifts the board, so a block's own row and column now name the corner of the square around it.
    corners = np.ravel_multi_index((blocks.owners, blocks.rows, blocks.columns), padded.shape)
    kin_weights = weights["block.kin"].reshape(span, span, span, -1)
    for down, right in product(range(span), repeat=2):
        if (down, right) != (_REACH, _REACH):
            doublings = padded.ravel()[corners + down * padded.shape[2] + right] - blocks.codes + _REACH
            kin = _within(doublings, span)
            sums[kin] += kin_weights[down, right, doublings[kin]]

    for slot in range(known):
        shapes, codes = positions.queues[blocks.owners, slot].T
        doublings = blocks.codes - codes + 1
        kin = _within(doublings, _MERGES)
        sums[kin] += weights["block.piece"][shapes[kin] * _MERGES + doublings[kin]]
    return _weigh(sums, weights["block.points"], values)


def _of_piece(positions: Positions, heights: Array, blocks: _Blocks, slot: int) -> Array:
    weights = _weights()
    known = positions.queues.shape[1]
    shapes, codes = positions.queues[:, slot].T
    values = positions.values[codes]
    sums = weights["piece.shape"][shapes] + weights["piece.size"][_size(values, _PIECE_SIZES)]
    sums += weights["piece.stage"][_STAGES[positions.moves]] + weights["piece.known"][known]
    for column in range(WIDTH):
        sums += weights["piece.height"][3 * column + np.minimum(heights[:, column], 2)]

    if known == 2:
        other_shapes, other_codes = positions.queues[:, 1 - slot].T
        doublings = other_codes - codes + 1
        kin = _within(doublings, 3)
        sums[kin] += weights["piece.other"][3 * other_shapes[kin] + doublings[kin]]

    doublings = blocks.codes - codes[blocks.owners] + 1
    kin = _within(doublings, _MERGES)
    # Open above, open at a side, both or neither.
    exposure = (blocks.depths == 0) + 2 * (np.minimum(blocks.lefts, blocks.rights) <= _STEP)
    np.add.at(sums, blocks.owners[kin], weights["piece.block"][exposure[kin] * _MERGES + doublings[kin]])
    return _weigh(sums, weights["piece.points"], values)


def _of_outline(positions: Positions, heights: Array) -> Array:
    weights = _weights()
    sums = weights["outline.stage"][_STAGES[positions.moves]] + weights["outline.known"][positions.queues.shape[1]]
    for column in range(WIDTH):
        sums = sums + weights["outline.height"][(HEIGHT + 1) * column + heights[:, column]]
    points: Array = np.maximum(sums, 0).astype(np.int64) @ weights["outline.points"][0]
    return points


def _weigh(sums: Array, weights: Array, values: Array) -> Array:
    """Points in two parts: one that is fixed, and one that grows with the value of the block or piece."""
    fixed, growing = (np.maximum(sums, 0).astype(np.int64) @ weights.T).T
    points: Array = fixed + growing * np.minimum(values, _SIZES[-1]) // _UNIT_VALUE
    return points


def _size(values: Array, sizes: Array) -> Array:
    """The number of the largest size that each value reaches, or of the smallest."""
    return np.searchsorted(sizes[1:], values, side="right")


def _within(numbers: Array, limit: int) -> Array:
    """The indices of the numbers from 0 to below `limit`."""
    return np.flatnonzero((numbers >= 0) & (numbers < limit))
