"""The tetrominoes, and the well that they fall in.

Here x counts columns from the left and y counts rows from the floor. The public API counts rows from the top.
A smaller well is the bottom left corner of the full one: in `bits` and `codes` a row always takes `WIDTH` places.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, NamedTuple

from nbgames.rules.errors import short_repr
from nbgames.rules.events import Cell
from nbgames.rules.grid import Grid, characters

WIDTH, HEIGHT = 10, 20
KINDS = "IOTSZJL"
SYMBOLS = ".#" + KINDS  # a cell's code is its place in this text

SHAPES = {
    "I": ((-1, 0), (0, 0), (1, 0), (2, 0)),
    "O": ((0, 0), (1, 0), (0, 1), (1, 1)),
    "T": ((-1, 0), (0, 0), (1, 0), (0, 1)),
    "S": ((-1, 0), (0, 0), (0, 1), (1, 1)),
    "Z": ((-1, 1), (0, 1), (0, 0), (1, 0)),
    "J": ((-1, 1), (-1, 0), (0, 0), (1, 0)),
    "L": ((1, 1), (-1, 0), (0, 0), (1, 0)),
}


class Pose(NamedTuple):
    """A tetromino after some clockwise turns: its cells around the origin, their extent, and them as bits."""

    offsets: tuple[tuple[int, int], ...]
    left: int
    right: int
    bottom: int
    bits: int


def _poses(kind: str) -> tuple[Pose, ...]:
    poses = []
    offsets: tuple[tuple[int, int], ...] = SHAPES[kind]
    for _ in range(1 if kind == "O" else 4):
        xs, ys = zip(*offsets, strict=True)
        bits = sum(1 << (y - min(ys)) * WIDTH + x - min(xs) for x, y in offsets)
        poses.append(Pose(offsets, min(xs), max(xs), min(ys), bits))
        offsets = tuple((y, -x) for x, y in offsets)
    return tuple(poses)


POSES = {kind: _poses(kind) for kind in KINDS}


class _Place(NamedTuple):
    kind: str
    turns: int = 0
    x: int = 4
    y: int = 18


class Piece(_Place):
    """A falling tetromino: its `kind`, its clockwise `turns` from the spawn pose, and its `cells`.

    `x` and `y` place its origin, with `y` counted from the floor. `rows` and `columns` are the size of its well.
    """

    __slots__ = ()
    rows: ClassVar[int] = HEIGHT
    columns: ClassVar[int] = WIDTH

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Its four (row, column) pairs. A cell that sticks out of the top has a negative row."""
        row, column = self.rows - 1 - self.y, self.x
        return tuple([(row - dy, column + dx) for dx, dy in POSES[self.kind][self.turns].offsets])


class _SmallWellPiece(Piece):
    """It equals no piece of a well of another size, so that what is cached for one is not taken for the other."""

    __slots__ = ()
    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        return type(other) in (type(self), tuple) and tuple.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled_piece, (self.rows, self.columns, *self)


@cache
def piece_class(rows: int, columns: int) -> type[Piece]:
    """The pieces of a well of this size. The size is kept on the class, so that a piece stays a tuple of four."""
    if (rows, columns) == (HEIGHT, WIDTH):
        return Piece
    return type("Piece", (_SmallWellPiece,), {"__slots__": (), "rows": rows, "columns": columns})


def _unpickled_piece(rows: int, columns: int, *place: Any) -> Piece:
    return piece_class(rows, columns)(*place)


shared_piece: Callable[..., Piece] = cache(lambda pieces, *place: pieces(*place))
"""One object for each piece of a class, so that the caches find it without comparing."""

Try = tuple[Piece, int]
"""A place for a piece, and its cells as bits. It fits there if a well's `bits` share none of these."""


@cache
def tries(piece: Piece, turn: int, shifts: tuple[tuple[int, int], ...]) -> list[Try]:
    """The piece after `turn` quarters and each shift, unless that leaves the well. Above the top, all is inside."""
    turns = (piece.turns + turn) % len(POSES[piece.kind])
    _, left, right, bottom, bits = POSES[piece.kind][turns]
    return [
        (shared_piece(type(piece), piece.kind, turns, x, y), bits << (y + bottom) * WIDTH + x + left)
        for x, y in [(piece.x + dx, piece.y + dy) for dx, dy in shifts]
        if x + left >= 0 and x + right < piece.columns and y + bottom >= 0
    ]


@cache
def _footprint(piece: Piece) -> tuple[int, list[int], int, bytes, int, int]:
    """What locking a piece needs.

    That is its cells as bits and as places in a well's `codes`, its code, the rows that it needs above the top, and
    as bits the last column of its well and all the others.
    """
    places = [(piece.y + dy) * WIDTH + piece.x + dx for dx, dy in POSES[piece.kind][piece.turns].offsets]
    above = bytes(WIDTH * max(0, max(places) // WIDTH + 1 - piece.rows))
    last = _FIRST_CELLS << piece.columns - 1
    return sum(1 << place for place in places), places, _CODES[piece.kind], above, last, last - _FIRST_CELLS


def _read_cell(value: Any) -> int:
    if isinstance(value, str):
        code = _CODES.get(value.strip() or ".")
        if code is None:
            raise ValueError(
                f"{short_repr(value)} is not a block; use . or _ (empty), # or X (grey), or one of {KINDS}"
            )
        return code
    if isinstance(value, int) and 0 <= value < len(SYMBOLS):
        return int(value)
    raise ValueError(
        f"{short_repr(value)} is not a block; use the whole numbers 0 (empty), 1 (grey) or 2 to 8 ({KINDS})"
    )


_CODES = {"0": 0, "_": 0, "1": 1, "X": 1, "x": 1}
_CODES |= {s: SYMBOLS.index(s.upper()) for s in SYMBOLS + KINDS.lower()}
_TO_SYMBOLS = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS.encode())
_TO_DIGITS = bytes.maketrans(bytes(range(len(SYMBOLS))), b"0" + b"1" * (len(SYMBOLS) - 1))
_FIRST_CELLS = sum(1 << y * WIDTH for y in range(HEIGHT))


def grid(rows: int, columns: int) -> Grid[int]:
    return Grid(columns, rows, 0, characters, _read_cell)


class Well(NamedTuple):
    """The settled cells, as an immutable value.

    `codes` holds one byte a cell, row by row from the floor. `bits` says the same more briefly: bit
    `y * WIDTH + x` is set where a cell is taken, so that one AND tests a whole piece.
    """

    codes: bytes = bytes(WIDTH * HEIGHT)
    bits: int = 0
    columns: int = WIDTH

    @classmethod
    def of(cls, codes: bytes, columns: int = WIDTH) -> "Well":
        return cls(codes, int(codes.translate(_TO_DIGITS)[::-1], 2), columns)

    @classmethod
    def read(cls, board: Any, rows: int = HEIGHT, columns: int = WIDTH) -> "Well":
        lines = reversed(grid(rows, columns).read(board))
        return cls.of(b"".join([bytes(line).ljust(WIDTH, b"\0") for line in lines]), columns)

    def text(self) -> str:
        symbols, columns = self.codes.translate(_TO_SYMBOLS).decode(), self.columns
        return "\n".join([symbols[start : start + columns] for start in range(len(symbols) - WIDTH, -1, -WIDTH)])

    @property
    def rows(self) -> int:
        return len(self.codes) // WIDTH

    @property
    def height(self) -> int:
        """The number of rows up to and including the highest taken cell."""
        return (self.bits.bit_length() + WIDTH - 1) // WIDTH

    def fits(self, pose: Pose, x: int, y: int) -> bool:
        """Whether all cells of `pose` are free with its origin at (x, y). Above the top, all is free."""
        _, left, right, bottom, bits = pose
        if x + left < 0 or x + right >= self.columns or y + bottom < 0:
            return False
        return not self.bits >> (y + bottom) * WIDTH + x + left & bits

    def landing(self, pose: Pose, x: int, y: int) -> int:
        """The y at which a pose that fits at (x, y) comes to rest."""
        _, left, _, bottom, bits = pose
        settled, bits = self.bits, bits << x + left
        row = (settled.bit_length() + WIDTH - 1) // WIDTH  # nothing is in the way above the stack
        if row > y + bottom:
            row = y + bottom
        while row and not settled >> (row - 1) * WIDTH & bits:
            row -= 1
        return row - bottom

    def lock(self, piece: Piece) -> tuple["Well", list[int], bool]:
        """The well with `piece` settled and full rows gone, the y of those rows, and whether it overflowed."""
        added, (a, b, c, d), code, above, last_cells, other_cells = _footprint(piece)
        bits, codes, columns = self.bits | added, bytearray(self.codes + above), self.columns
        codes[a] = codes[b] = codes[c] = codes[d] = code
        # Adding 1 to a row carries into its last cell only if all the others are taken.
        if not above and not (bits & other_cells) + _FIRST_CELLS & bits & last_cells:
            return tuple.__new__(Well, (bytes(codes), bits, columns)), [], False  # skips the Python code of `Well(...)`
        full_row, size = (1 << columns) - 1, len(self.codes)
        full = [y for y in range(len(codes) // WIDTH) if bits >> y * WIDTH & full_row == full_row]
        for y in reversed(full):
            del codes[y * WIDTH : (y + 1) * WIDTH]
        return Well.of(bytes(codes[:size]).ljust(size, b"\0"), columns), full, any(codes[size:])

    def raised(self, hole: int) -> tuple["Well", bool]:
        """The well on top of a grey row that is open in this column, and whether it overflowed."""
        row = bytes(_CODES["#"] if x < self.columns and x != hole else 0 for x in range(WIDTH))
        return Well.of(row + self.codes[:-WIDTH], self.columns), any(self.codes[-WIDTH:])


@cache
def empty_well(rows: int, columns: int) -> Well:
    return Well(bytes(WIDTH * rows), 0, columns)
