"""The pieces of Falling Letters: their shapes, how the keys move them, and where they can come to rest."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from nbgames.rules.events import Cell
from nbgames.rules.falling import routes
from nbgames.rules.fields import Field
from nbgames.rules.letters.well import HEIGHT, WIDTH, LetterWell, bit_of, filled, read_tile

Order = tuple[int, ...]

_DRAWINGS = {
    "I2": "##",
    "I3": "###",
    "L3": "#. ##",
    "I4": "####",
    "O": "## ##",
    "T": "### .#.",
    "S": ".## ##.",
    "Z": "##. .##",
    "J": "#.. ###",
    "L": "..# ###",
}

# Where a blocked turn is tried instead, as (rows down, columns right).
_KICKS = ((0, 0), (0, -1), (0, 1), (-1, 0), (0, -2), (0, 2), (-2, 0))
_STEERING = ("rotate", "left", "right")


class Pose(NamedTuple):
    """A shape in one of its four turns. A place keeps its index in `cells` as the shape turns."""

    cells: tuple[Cell, ...]
    height: int
    width: int


def _poses(drawing: str) -> Iterator[Pose]:
    rows = drawing.split()
    cells = tuple((row, column) for row, line in enumerate(rows) for column, mark in enumerate(line) if mark == "#")
    pose = Pose(cells, len(rows), len(rows[0]))
    for _ in range(4):
        yield pose
        pose = Pose(tuple((column, pose.height - 1 - row) for row, column in pose.cells), pose.width, pose.height)


POSES = {shape: tuple(_poses(drawing)) for shape, drawing in _DRAWINGS.items()}


class Position(NamedTuple):
    """A shape, its clockwise quarter turns, and its top row and leftmost column."""

    shape: str
    turns: int
    row: int
    column: int

    @classmethod
    def spawn(cls, shape: str) -> "Position":
        return cls(shape, 0, 0, (WIDTH - POSES[shape][0].width) // 2)

    @property
    def cells(self) -> tuple[Cell, ...]:
        shape, turns, top, left = self
        return tuple([(top + row, left + column) for row, column in POSES[shape][turns].cells])

    def shifted(self, rows: int, columns: int) -> "Position":
        return Position(self.shape, self.turns, self.row + rows, self.column + columns)

    def landed(self, well: LetterWell) -> "Position":
        return self.shifted(min(map(well.room_below, self.cells)), 0)

    def with_fewest_turns(self) -> "Position":
        """The position with the same cells, of those that a shape such as a bar has."""
        alike = (self._replace(turns=turns) for turns in range(4))
        return next(other for other in alike if set(other.cells) == set(self.cells))

    def moved(self, key: str, well: LetterWell) -> "Position":
        """Where `"left"`, `"right"` or `"rotate"` leads: nowhere, if it is blocked."""
        return next((position for position, _ in _tries(self, key) if well.fits(position.cells)), self)

    def _turned(self) -> "Position":
        """A quarter turn about the middle, pushed down if it would stick out of the top."""
        _, height, width = POSES[self.shape][self.turns]
        shift = int((height - width) / 2)  # rounded towards zero, so that the next turn undoes it
        return Position(self.shape, (self.turns + 1) % 4, max(0, self.row + shift), self.column - shift)


_IN_THE_CORNER = {
    shape: [sum(1 << bit_of(cell) for cell in pose.cells) for pose in poses] for shape, poses in POSES.items()
}


def covered(position: Position) -> int:
    """The cells of a position inside the well, as bits."""
    shape, turns, row, column = position
    return _IN_THE_CORNER[shape][turns] >> row + HEIGHT * column


@cache
def _tries(position: Position, key: str) -> list[tuple[Position, int]]:
    """The positions inside the well that a key tries in turn, with the cells that they cover."""
    if key == "rotate":
        turned = position._turned()
        tries = [turned.shifted(*kick) for kick in _KICKS]
    elif key == "soft_drop":
        tries = [position.shifted(1, 0)]
    else:
        tries = [position.shifted(0, -1 if key == "left" else 1)]
    return [(to, covered(to)) for to in tries if LetterWell().fits(to.cells)]


@lru_cache(maxsize=256)
def arrangements(dealt: tuple[str, ...]) -> tuple[Order, ...]:
    """Each distinct order of these tiles once, as shuffling visits them. Most steps move every tile."""
    return _arrangements(tuple(map(dealt.index, dealt)))  # only which tiles are alike matters


@cache
def _arrangements(dealt: tuple[int, ...]) -> tuple[Order, ...]:
    distinct: dict[tuple[int, ...], Order] = {}
    for others in permutations(range(1, len(dealt))):
        ring = (0, *others)
        for start in range(len(ring)):
            order = ring[start:] + ring[:start]
            distinct.setdefault(tuple(dealt[index] for index in order), order)
    return tuple(distinct.values())


class LetterPiece(NamedTuple):
    """A group of letter tiles. `cells`, `letters` and `tiles` run in step.

    Attributes:
        position: Its shape, and where it is.
        dealt: Its tiles as they were dealt.
        order: Place `i` of the shape holds the tile `dealt[order[i]]`.
    """

    position: Position
    dealt: tuple[str, ...]
    order: Order

    @classmethod
    def spawn(cls, shape: str, tiles: tuple[str, ...]) -> "LetterPiece":
        """A new piece at the top centre."""
        return cls(Position.spawn(shape), tiles, tuple(range(len(tiles))))

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The (row, column) of each tile."""
        return self.position.cells

    @property
    def tiles(self) -> tuple[str, ...]:
        """Each tile's letter, with `*` after it if it is violet."""
        return tuple(self.dealt[index] for index in self.order)

    @property
    def letters(self) -> str:
        """Each tile's letter."""
        return "".join(tile[0] for tile in self.tiles)

    def order_at(self, position: Position) -> Order:
        """The order that leaves each tile in its cell, for a position with the same cells but perhaps other turns."""
        by_cell = dict(zip(self.cells, self.tiles, strict=True))
        tiles = [by_cell[cell] for cell in position.cells]
        return next(order for order in arrangements(self.dealt) if [self.dealt[index] for index in order] == tiles)

    def shuffled(self) -> "LetterPiece":
        """The piece with its tiles in their next arrangement."""
        orders = arrangements(self.dealt)
        return self._replace(order=orders[(orders.index(self.order) + 1) % len(orders)])

    def __str__(self) -> str:
        return "".join(self.tiles)

    def __repr__(self) -> str:
        return f"<LetterPiece {self} at {self.cells}>"


class Route(NamedTuple):
    keys: tuple[str, ...]
    rest: Position


@lru_cache(maxsize=32)  # look-ahead tries many placements of one piece in one well
def resting_places(start: Position, well: LetterWell) -> dict[tuple[int, int], Route]:
    """Each distinct resting place by its turns and column, with the keys that lead above it."""
    tiles = filled(well.columns())
    distinct: dict[int, tuple[tuple[int, int], Route]] = {}
    for place, keys, (shape, turns, row, column), cells, room, shafts in _ways(start, tiles & _within_reach(start)):
        for bit, below in shafts:
            if (in_the_way := tiles & below) and bit - in_the_way.bit_length() < room:
                room = bit - in_the_way.bit_length()
        if (rest := cells >> room) not in distinct:
            distinct[rest] = place, Route(keys, Position(shape, turns, row + room, column))
    return dict(distinct.values())


@lru_cache(maxsize=8)
def ways_down(start: Position, well: LetterWell) -> dict[Position, Route]:
    """Each resting place that any keys reach, under its fewest turns, with the keys that lead above it."""
    tiles = filled(well.columns())

    def moved(position: Position, key: str) -> Position:
        return next((to for to, cells in _tries(position, key) if not cells & tiles), position)

    nearest: dict[Position, tuple[str, ...]] = {}
    for position, keys in routes(start, (*_STEERING, "soft_drop"), moved).items():
        nearest.setdefault(position.landed(well), keys)
    ways: dict[Position, Route] = {}
    for rest, keys in nearest.items():
        ways.setdefault(rest.with_fewest_turns(), Route(keys, rest))
    return ways


class _Way(NamedTuple):
    """The `keys` lead to `position`, which has the turns and column of `place`.

    Attributes:
        cells: What it covers.
        room: How many rows it is above the floor.
        shafts: For each of its cells the bit, and the cells below it.
    """

    place: tuple[int, int]
    keys: tuple[str, ...]
    position: Position
    cells: int
    room: int
    shafts: list[tuple[int, int]]


@lru_cache(maxsize=128)  # while the top of the well is empty, a shape always has the same ways
def _ways(start: Position, tiles: int) -> list[_Way]:
    """The shortest way past these tiles to each turns and column that the keys can reach, in their order."""

    def moved(position: Position, key: str) -> Position:
        for to, cells in _tries(position, key):
            if not cells & tiles:
                return to
        return position

    nearest: dict[tuple[int, int], Position] = {}
    keys = routes(start, _STEERING, moved)
    for position in keys:
        nearest.setdefault((position.turns, position.column), position)
    ways: dict[int, _Way] = {}
    for place, position in sorted(nearest.items()):
        if (cells := covered(position)) not in ways:
            ways[cells] = _Way(place, keys[position], position, cells, *_below(position))
    return list(ways.values())


@cache
def _below(position: Position) -> tuple[int, list[tuple[int, int]]]:
    """The `room` and the `shafts` of a `_Way`."""
    bits = [bit_of(cell) for cell in position.cells]
    return min(bit % HEIGHT for bit in bits), [(bit, (1 << bit) - (1 << bit - bit % HEIGHT)) for bit in bits]


@cache
def _within_reach(start: Position) -> int:
    """The cells in which a tile could be in the way of turns and sideways moves, as bits."""
    reached, waiting, cells = {start}, [start], 0
    for position in waiting:
        cells |= covered(position)
        further = {to for key in _STEERING for to, _ in _tries(position, key)} - reached
        reached |= further
        waiting += further
    return cells


def restore_dealt(saved: Field) -> LetterPiece:
    shape = saved["shape"].one_of(POSES)
    size = len(POSES[shape][0].cells)
    with saved["dealt"].blame():
        return LetterPiece.spawn(shape, tuple(read_tile(tile.text()) for tile in saved["dealt"].items(size, size)))


def restore_falling(saved: Field) -> LetterPiece:
    spawn, dealt, _ = restore_dealt(saved)
    order = tuple(index.integer() for index in saved["order"].items(0, len(dealt)))
    if order not in arrangements(dealt):
        saved["order"].fail(f"{order} is not an order that shuffling gives these tiles")
    place = saved["turns"].integer(0, 3), saved["row"].integer(0, HEIGHT - 1), saved["column"].integer(0, WIDTH - 1)
    return LetterPiece(Position(spawn.shape, *place), dealt, order)
