"""Banana Merge's blocks and pieces, and what happens to them on the board.

A board is a flat sequence of 70 cells, row by row from the top, each a `Block` or `None`. The cell at
(row, column) has the index `row * WIDTH + column`.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any, NamedTuple

from nbgames.rules.arguments import at_most
from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.events import Cell
from nbgames.rules.grid import Grid, words

WIDTH, HEIGHT = 7, 10
COLORS = ("a", "b", "c", "d", "e", "f", "g")
MAX_VALUE = 10**12  # far above any real game; merging stops here, so that every board can be read back
MAX_PIECES = 100_000

# (column, row) offsets from the piece's first cell, with rows counting down.
SHAPES = {
    "single": ((0, 0),),
    "pair": ((0, 0), (1, 0)),
    "corner": ((0, 0), (0, 1), (1, 1)),
    "bar": ((0, 0), (1, 0), (2, 0)),
    "post": ((0, 0), (0, 1), (0, 2)),
    "square": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "tee": ((0, 0), (1, 0), (2, 0), (1, 1)),
    "hook": ((0, 0), (0, 1), (1, 1), (2, 1)),
    "zigzag": ((0, 0), (1, 0), (1, 1), (2, 1)),
}

INDICES = range(WIDTH * HEIGHT)
CELLS: tuple[Cell, ...] = tuple(divmod(index, WIDTH) for index in INDICES)
_BITS = tuple(1 << index for index in INDICES)


class Block(NamedTuple):
    """What a taken cell holds: a `color` from `"a"` to `"g"`, and a `value`."""

    color: str
    value: int

    def __str__(self) -> str:
        return f"{self.color}{self.value}"


class Bunch(NamedTuple):
    """A piece of the queue: its `shape`, and the `color` and `value` of each of its blocks."""

    shape: str
    color: str
    value: int

    def cells(self, row: int = 0, column: int = 0) -> tuple[Cell, ...]:
        """The (row, column) pairs that it covers with its first cell at `row` and `column`."""
        return tuple([(row + down, column + right) for right, down in SHAPES[self.shape]])


Board = Sequence[Block | None]


class Spot(NamedTuple):
    """Where a shape can lie: its cells, their indices, and one bit for each, so that one AND tests them all."""

    cells: tuple[Cell, ...]
    indices: tuple[int, ...]
    bits: int


def _spots(shape: str) -> dict[Cell, Spot]:
    spots = {}
    for first in CELLS:
        cells = Bunch(shape, "a", 1).cells(*first)
        if all(row < HEIGHT and column < WIDTH for row, column in cells):
            indices = tuple(row * WIDTH + column for row, column in cells)
            spots[first] = Spot(cells, indices, sum(_BITS[index] for index in indices))
    return spots


SPOTS = {shape: _spots(shape) for shape in SHAPES}
"""For each shape, the spots that lie wholly on the board, by their first cell."""


def taken_bits(board: Board) -> int:
    """One bit for each taken cell. A spot is free when it shares no bit with this."""
    return sum(compress(_BITS, board))


# What a move does. Each step changes the list that it is given, and says what it did.

_RIGHT_THEN_DOWN = tuple(
    (index + 1,) * (column + 1 < WIDTH) + (index + WIDTH,) * (row + 1 < HEIGHT)
    for index, (row, column) in enumerate(CELLS)
)


def merge(board: list[Block | None]) -> list[tuple[int, int, Block]]:
    """Merge equal neighbours, pass after pass. For each merge: the index kept, the one emptied, the new block."""
    merges: list[tuple[int, int, Block]] = []
    while True:
        before = len(merges)
        for index in compress(INDICES, board):
            block = board[index]
            for neighbour in _RIGHT_THEN_DOWN[index]:
                if board[neighbour] == block and block and 2 * block.value <= MAX_VALUE:
                    board[neighbour] = None
                    board[index] = block = Block(block.color, 2 * block.value)
                    merges.append((index, neighbour, block))
        if len(merges) == before:
            return merges


def settle(board: list[Block | None], only_column: int | None = None) -> list[tuple[int, int]]:
    """Let the blocks fall to the bottom. For each that moved, lowest first: its old index and its new one."""
    falls = []
    floors = list(INDICES[-WIDTH:])
    for index in compress(reversed(INDICES), reversed(board)):
        column = index % WIDTH
        floor = floors[column]
        floors[column] -= WIDTH
        if index != floor and only_column in (None, column):
            board[floor], board[index] = board[index], None
            falls.append((index, floor))
    return falls


def clear_rows(board: list[Block | None]) -> range:
    """Take the full rows off a settled board, where they can only be the lowest. Returns their numbers."""
    full = 0
    while all(board[-WIDTH:]):
        board[:] = [None] * WIDTH + board[:-WIDTH]
        full += 1
    return range(HEIGHT - full, HEIGHT)


# Reading and writing

_BLOCK = re.compile(r"([a-g])([0-9]{1,20})")
_HOW = "use . or a colour from a to g and a value, such as a12"


def _read_color(color: Any) -> str:
    if not isinstance(color, str) or color.strip().lower() not in COLORS:
        raise ValueError(f"{short_repr(color)} is not a colour; use a letter from a to g")
    return color.strip().lower()


def _read_pair(color: Any, value: Any) -> Block | None:
    """A cell as `to_array` writes it, or with a letter for its colour."""
    if not isinstance(color, str):
        number = require_int(color, "a colour's number", 0, len(COLORS))
        if number == 0:
            require_int(value, "the value of an empty cell (colour 0)", 0, 0)
            return None
        color = COLORS[number - 1]
    return Block(_read_color(color), require_int(value, "a block's value", 1, MAX_VALUE))


def _read_cell(cell: Any) -> Block | None:
    if getattr(cell, "shape", None) == (2,):
        cell = cell.tolist()
    if isinstance(cell, str):
        text = cell.strip().lower()
        if text in ("", ".", "0"):
            return None
        if found := _BLOCK.fullmatch(text):
            return _read_pair(found[1], int(found[2]))
    elif isinstance(cell, list | tuple) and len(cell) == 2:
        try:
            return _read_pair(*cell)
        except TypeError as error:
            raise ValueError(str(error)) from None
    elif cell is None or (isinstance(cell, int) and cell == 0):
        return None
    raise ValueError(f"{short_repr(cell)} is not a block; {_HOW}")


GRID: Grid[Block | None] = Grid(WIDTH, HEIGHT, None, words, _read_cell)


def read_board(board: Any) -> tuple[Block | None, ...]:
    return tuple(cell for row in GRID.read(board) for cell in row)


def rows_of(board: Board) -> list[Board]:
    return [board[start : start + WIDTH] for start in INDICES[::WIDTH]]


def read_bunch(given: Any) -> Bunch:
    if not isinstance(given, list | tuple) or len(given) != 3:
        raise ValueError(
            f'{short_repr(given)} is not a piece; give a shape, a colour and a value, as ("pair", "a", 12)'
        )
    shape, color, value = given
    if not isinstance(shape, str) or shape.strip().lower() not in SHAPES:
        raise ValueError(f"{short_repr(shape)} is not a shape; use one of {', '.join(SHAPES)}")
    return Bunch(shape.strip().lower(), _read_color(color), require_int(value, "its value", 1, MAX_VALUE))


def read_pieces(pieces: Iterable[Any] | None) -> tuple[Bunch, ...]:
    """Pieces such as `[("pair", "a", 12)]`, checked."""
    if pieces is None:
        return ()
    if isinstance(pieces, str) or not isinstance(pieces, Iterable):
        raise TypeError(f'pieces must be a list such as [("pair", "a", 12)], not {short_repr(pieces)}')
    bunches = []
    for index, piece in enumerate(at_most(MAX_PIECES, pieces, "pieces")):
        try:
            bunches.append(read_bunch(piece))
        except (TypeError, ValueError) as error:
            raise type(error)(f"pieces[{index}]: {error}") from None
    return tuple(bunches)
