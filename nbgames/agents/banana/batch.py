"""Banana Merge's move, made on many positions at once. The tests hold it to the rules.

A block is a small number, its code. Blocks are kin if merging can make them equal: they have one colour, and one's
value is the other's times a power of two. The codes of kin are neighbours, and a merge adds 1. An empty cell is 0.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nbgames.rules.banana.board import CELLS, HEIGHT, MAX_VALUE, SHAPES, SPOTS, WIDTH, Block, Board, Bunch
from nbgames.rules.banana.game import BLOCK_POINTS, ROW_POINTS

Array = NDArray[Any]

FAMILY = 64  # the codes set aside for each family of kin: more than a value can ever double
SIZE = WIDTH * HEIGHT
_SHAPE_NUMBERS = {shape: number for number, shape in enumerate(SHAPES)}
_BLOCK_COUNTS = np.array([len(cells) for cells in SHAPES.values()])


def _covered() -> Array:
    """For each shape and first cell, four indices: a small shape repeats some, and off the board all are `SIZE`."""
    covered = np.full((len(SHAPES), HEIGHT, WIDTH, 4), SIZE, np.intp)
    for number, shape in enumerate(SHAPES):
        for (row, column), spot in SPOTS[shape].items():
            covered[number, row, column] = (spot.indices * 4)[:4]
    return covered


_COVERED = _covered()
_NEIGHBOURS = [(index, index + 1) for index, (_, column) in enumerate(CELLS) if column + 1 < WIDTH]
_NEIGHBOURS = sorted(_NEIGHBOURS + [(index, index + WIDTH) for index in range(SIZE - WIDTH)])  # in the rules' order
_KEPT, _EMPTIED = np.array(_NEIGHBOURS, np.intp).T


class Codes:
    """Numbers the blocks of one search, and all that they can merge into.

    Attributes:
        values: The value of each code, or 0 if no block can have it.
    """

    def __init__(self, blocks: Iterable[Block]) -> None:
        families = sorted({(color, value // (value & -value)) for color, value in blocks})
        self._codes: dict[Block | None, int] = {None: 0}
        self.values = np.zeros(FAMILY * (len(families) + 1), np.int64)
        for number, (color, least) in enumerate(families, 1):
            for doublings in range((MAX_VALUE // least).bit_length()):
                code, value = FAMILY * number + doublings, least << doublings
                self._codes[Block(color, value)] = code
                self.values[code] = value

    def boards(self, boards: Sequence[Board]) -> Array:
        return np.array([[self._codes[cell] for cell in board] for board in boards], np.int16)

    def pieces(self, queues: Sequence[Sequence[Bunch]]) -> Array:
        """Each piece as its shape's number and its blocks' code."""
        pairs = [
            [_SHAPE_NUMBERS[shape], self._codes[Block(color, value)]]
            for queue in queues
            for shape, color, value in queue
        ]
        return np.array(pairs, np.intp).reshape(len(queues), -1, 2)


class Positions(NamedTuple):
    """Settled boards with equally many moves left, and equally many known pieces.

    Attributes:
        boards: For each position, 70 codes.
        queues: For each position and known piece, the shape's number and the code.
        moves: The moves that are left.
        values: The value of each code.
    """

    boards: Array
    queues: Array
    moves: int
    values: Array

    def pick(self, which: Array) -> Self:
        return self._replace(boards=self.boards[which], queues=self.queues[which])


class Moves(NamedTuple):
    """For each move: the number of the position that it was made in, its points, and where it led."""

    parents: Array
    points: Array
    after: Positions


def all_moves(positions: Positions) -> Moves:
    """Every different move with a known piece. No piece is dealt, so one fewer is known afterwards."""
    parents, slots, cells = _distinct_drops(positions)
    shapes, codes = positions.queues[parents, slots].T
    boards = positions.boards[parents]
    boards[np.arange(len(parents))[:, None], cells] = codes[:, None]
    merge_points = _merge(boards, positions.values)
    boards, rows = _settle_and_clear(boards)
    others = np.arange(positions.queues.shape[1] - 1)
    queues = positions.queues[parents[:, None], others + (others >= slots[:, None])]
    points = BLOCK_POINTS * _BLOCK_COUNTS[shapes] + merge_points + ROW_POINTS * rows
    return Moves(parents, points, Positions(boards, queues, positions.moves - 1, positions.values))


def _distinct_drops(positions: Positions) -> tuple[Array, Array, Array]:
    """Each drop's position, place in the queue and cells. In a column, all that touch no kin end alike."""
    count, known, _ = positions.queues.shape
    shapes, codes = positions.queues.reshape(-1, 2).T
    grids = positions.boards.repeat(known, axis=0).reshape(-1, HEIGHT, WIDTH)
    kin = np.pad(grids // FAMILY == codes[:, None, None] // FAMILY, ((0, 0), (1, 1), (1, 1)))
    near_kin = kin[:, :-2, 1:-1] | kin[:, 2:, 1:-1] | kin[:, 1:-1, :-2] | kin[:, 1:-1, 2:]

    # One look-up tells both things about a spot: it is as bad as the worst of its cells.
    plain, touching, blocked = range(3)
    states = np.full((count * known, SIZE + 1), blocked, np.int8)
    states[:, :SIZE] = np.where(grids, blocked, near_kin).reshape(-1, SIZE)
    spots = np.empty(grids.shape, np.int8)
    for shape, covered in enumerate(_COVERED):
        spots[shapes == shape] = states[shapes == shape][:, covered].max(axis=3)

    first_plain = (spots == plain) & ((spots == plain).cumsum(axis=1) == 1)
    pieces, rows, columns = np.nonzero(first_plain | (spots == touching))
    return pieces // known, pieces % known, _COVERED[shapes[pieces], rows, columns]


def _merge(boards: Array, values: Array) -> Array:
    """Merge in place, pass after pass, and return each board's points."""
    points = np.zeros(len(boards), np.int64)
    busy = np.arange(len(boards))
    while len(busy):
        cells = boards[busy].T.copy()
        gained = np.zeros(len(busy), np.int64)
        has_pair = ((cells[_KEPT] == cells[_EMPTIED]) & (cells[_KEPT] != 0)).any(axis=1)
        starts = set(_KEPT[has_pair].tolist())  # a block that has just grown may take in the one below as well
        for kept, emptied in _NEIGHBOURS:
            if kept in starts:
                (pairs,) = ((cells[kept] == cells[emptied]) & (cells[kept] != 0)).nonzero()
                pairs = pairs[values[cells[kept, pairs] + 1] > 0]
                cells[kept, pairs] += 1
                cells[emptied, pairs] = 0
                gained[pairs] += values[cells[kept, pairs]]
        boards[busy] = cells.T
        points[busy] += gained
        busy = busy[gained > 0]
    return points


def _settle_and_clear(boards: Array) -> tuple[Array, Array]:
    """The boards after the blocks have fallen and the full rows have gone, and how many rows went from each."""
    grids = boards.reshape(-1, HEIGHT, WIDTH)
    heights = (grids[:, ::-1] != 0).cumsum(axis=1, dtype=np.int8)[:, ::-1]  # at which each block comes to rest
    full = heights[:, 0].min(axis=1)
    heights -= full[:, None, None]
    stays = (grids != 0) & (heights > 0)
    numbers, _, columns = stays.nonzero()
    settled = np.zeros_like(grids)
    settled[numbers, HEIGHT - heights[stays], columns] = grids[stays]
    return settled.reshape(-1, SIZE), full.astype(np.int64)
