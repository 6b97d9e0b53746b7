"""What a piece spells in each resting place and order, worked out without a game.

A set of cells is a number, with the bits that `bit_of` gives. Lines are numbered: the columns, and then the rows.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby, permutations
from operator import itemgetter
from typing import NamedTuple

from nbgames.envs.letters.reading import Reader, points_of, sign_of
from nbgames.rules.events import Cell
from nbgames.rules.letters.pieces import POSES, Position, arrangements
from nbgames.rules.letters.well import EMPTY, HEIGHT, WIDTH, LetterWell, bit_of, filled
from nbgames.rules.letters.wordlists import SHORTEST

_Places = tuple[int, ...]
_Spelled = tuple[int, int, int]  # the cells of some words, their points, and how many they are


class _Crossing(NamedTuple):
    """Where a piece lies in one line, and which of its places lie there, in reading order.

    Attributes:
        key: The same for every piece that lies on these cells of this line.
        neighbours: The cells of which one must hold a tile for the piece to be in a word here; -1 if it needs none.
    """

    key: int
    neighbours: int
    line: int
    start: int
    stop: int
    places: _Places


class _Gap(NamedTuple):
    """The rows that are cleared in a column, and the bit of its lowest cell."""

    column: int
    higher: list[int]
    lowest: int
    floor: int


def _length(line: int) -> int:
    return HEIGHT if line < WIDTH else WIDTH


@cache
def _cells(line: int, start: int, stop: int) -> int:
    inside = range(max(start, 0), min(stop, _length(line)))
    return sum(1 << bit_of((index, line) if line < WIDTH else (line - WIDTH, index)) for index in inside)


_OTHER_ROWS = [~_cells(WIDTH + row, 0, WIDTH) for row in range(HEIGHT)]


@cache
def _crossings(rest: Position) -> list[_Crossing]:
    """One for each line that a piece lies in, the columns first."""
    shape, turns, top, left = rest
    columns, rows = _lines_of(shape, turns)
    down = [_crossing(left + column, top + row, places) for column, row, places in columns]
    return down + [_crossing(WIDTH + top + row, left + column, places) for row, column, places in rows]


@cache
def _crossing(line: int, start: int, places: _Places) -> _Crossing:
    stop = start + len(places)
    neighbours = _cells(line, start - 1, start) | _cells(line, stop, stop + 1) if len(places) < SHORTEST else -1
    return _Crossing((line * HEIGHT + start) * HEIGHT + len(places), neighbours, line, start, stop, places)


@cache
def _lines_of(shape: str, turns: int) -> list[list[tuple[int, int, _Places]]]:
    """A pose's columns and its rows: for each its number, where its places start, and they. None has a gap."""

    def lines(cells: Iterable[Cell]) -> Iterator[tuple[int, int, _Places]]:
        in_order = sorted((line, index, place) for place, (line, index) in enumerate(cells))
        for line, alike in groupby(in_order, itemgetter(0)):
            _, indices, places = zip(*alike, strict=True)
            yield line, indices[0], places

    cells = POSES[shape][turns].cells
    return [list(lines((column, row) for row, column in cells)), list(lines(cells))]


@lru_cache(maxsize=4096)
def _gaps(gone: int) -> tuple[int, list[_Gap]]:
    """For cells that are cleared: they and the cells above them, and the gaps that they leave."""
    rows: dict[int, list[int]] = {}
    while gone:
        bit = gone.bit_length() - 1
        gone ^= 1 << bit
        column, row = divmod(bit_of((0, 0)) - bit, HEIGHT)
        rows.setdefault(column, []).append(row)
    gaps = [_Gap(column, higher, lowest, bit_of((HEIGHT - 1, column))) for column, (*higher, lowest) in rows.items()]
    return sum(_cells(gap.column, 0, gap.lowest + 1) for gap in gaps), gaps


class Outcomes:
    """The outcomes of dropping some tiles into a well. An order is known by its index in `arrangements(dealt)`.

    Attributes:
        tiles: The cells of the well that hold a tile.
        holds_a_word: Whether the well has one already, as a typed board may. Then the outcomes are not to be used.
    """

    def __init__(self, well: LetterWell, dealt: tuple[str, ...], reader: Reader) -> None:
        rows = list(well.rows)
        for row, column in well.violet:
            rows[row] = rows[row][:column] + sign_of(well.tile((row, column))) + rows[row][column + 1 :]
        self._columns = LetterWell(tuple(rows)).columns()
        self._lines = self._columns + rows
        self._reader = reader
        signs = [sign_of(tile) for tile in dealt]
        self._orders = ["".join(itemgetter(*order)(signs)) for order in arrangements(dealt)]
        self._fills: dict[_Places, list[str]] = {}
        self._distinct_fills = [set(map("".join, permutations(signs, size))) for size in range(len(signs) + 1)]
        self._spelling: dict[int, dict[str, _Spelled]] = {}
        self.tiles = filled(self._columns)
        self.holds_a_word = any(map(reader.remembered, self._lines))

    def at(self, rest: Position, tiles: int) -> Iterator[tuple[int, int, int, int]]:
        """Each order that spells a word here, with what it leaves of `tiles`, its points and its number of words."""
        crossings = _crossings(rest)
        for order, (gone, points, words) in self._first_round(crossings, tiles).items():
            if tiles & _gaps(gone)[0] == gone:  # nothing falls
                yield order, tiles ^ gone, points, words
            else:
                left, more_points, more_words = self._chain(self._columns_with(crossings, order), tiles, gone)
                yield order, left, points + more_points, words + more_words

    def _first_round(self, crossings: list[_Crossing], tiles: int) -> dict[int, _Spelled]:
        found: dict[int, _Spelled] = {}
        for key, neighbours, line, start, stop, places in crossings:
            if not neighbours & tiles:
                continue
            if (spelling := self._spelling.get(key)) is None:
                spelling = self._spelling[key] = self._spelled_in(line, start, stop)
            if not spelling:
                continue
            for order, fill in enumerate(self._fills.get(places) or self._fill(places)):
                if fill in spelling:
                    this, other = spelling[fill], found.get(order)
                    found[order] = (this[0] | other[0], this[1] + other[1], this[2] + other[2]) if other else this
        return found

    def _spelled_in(self, line: int, start: int, stop: int) -> dict[str, _Spelled]:
        """Each way of filling these cells with the piece's tiles that makes a word, with what it spells."""
        signs = self._lines[line]
        before, after = signs[:start].rpartition(EMPTY)[2], signs[stop:].partition(EMPTY)[0]
        if len(before) + stop - start + len(after) < SHORTEST:
            return {}
        spelling = {}
        for fill in self._reader.spelling(before, self._distinct_fills[stop - start], after):
            run = before + fill + after
            spelling[fill] = _spelled(line, start - len(before), run, self._reader.words(run))
        return spelling

    def _fill(self, places: _Places) -> list[str]:
        """What each order puts on these places."""
        fills = self._fills[places] = list(map("".join, map(itemgetter(*places), self._orders)))
        return fills

    def _columns_with(self, crossings: list[_Crossing], order: int) -> list[str]:
        columns = self._columns.copy()
        for _, _, line, start, stop, places in crossings:
            if line >= WIDTH:
                break
            fill = (self._fills.get(places) or self._fill(places))[order]
            columns[line] = columns[line][:start] + fill + columns[line][stop:]
        return columns

    def _chain(self, columns: list[str], tiles: int, gone: int) -> tuple[int, int, int]:
        """The tiles that are left at the end, and the points and words of the rounds after the first."""
        points, words, chain, read = 0, 0, 1, self._reader.remembered
        while gone:
            tiles, changed = _clear(columns, tiles, gone)
            gone, chain = 0, chain + 1
            # What a round leaves of a line holds no word, so only one in which a tile has landed can.
            for line, offset, signs in changed:
                if spans := read(signs):
                    cells, its_points, its_words = _spelled(line, offset, signs, spans)
                    gone, points, words = gone | cells, points + its_points * chain, words + its_words
        return tiles, points, words


def _spelled(line: int, offset: int, signs: str, spans: list[tuple[int, int]]) -> _Spelled:
    """The words at these spans of some signs, which lie in a line from `offset` on."""
    cells = points = 0
    for start, stop in spans:
        cells |= _cells(line, offset + start, offset + stop)
        points += points_of(signs[start:stop])
    return cells, points, len(spans)


def _clear(columns: list[str], tiles: int, gone: int) -> tuple[int, list[tuple[int, int, str]]]:
    """Do to `columns` what `LetterWell.clear` does to a well.

    Returns:
        The tiles that are left, and the lines in which one that has landed may be in a word: for each its number, an
        offset, and its signs from there on.
    """
    disturbed, gaps = _gaps(gone)
    tiles &= ~disturbed
    changed, landed = [], 0
    for column, higher, lowest, floor in gaps:
        above, below = columns[column][:lowest], columns[column][lowest + 1 :].lstrip(EMPTY)
        for row in higher:
            above = above[:row] + EMPTY + above[row + 1 :]
        above = above.replace(EMPTY, "")
        stack = above + below
        columns[column] = stack.rjust(HEIGHT, EMPTY)
        if above:
            landed |= (1 << len(above)) - 1 << floor + len(below)
            if len(run := stack.partition(EMPTY)[0]) >= SHORTEST:
                changed.append((column, HEIGHT - len(stack), run))
    tiles |= landed
    middles = tiles & tiles << HEIGHT & tiles >> HEIGHT  # of three tiles side by side
    if landed := landed & (middles | middles << HEIGHT | middles >> HEIGHT):
        signs = "".join(columns)
        while landed:
            row = -landed.bit_length() % HEIGHT
            landed &= _OTHER_ROWS[row]
            changed.append((WIDTH + row, 0, signs[row::HEIGHT]))
    return tiles, changed
