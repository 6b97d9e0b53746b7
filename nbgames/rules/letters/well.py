"""The settled tiles of Falling Letters. A tile is a capital, with `*` after it if it is violet."""

import re
from collections.abc import Collection, Container, Iterable
from typing import Any, NamedTuple

from nbgames.rules.errors import short_repr
from nbgames.rules.events import Cell
from nbgames.rules.grid import SEPARATORS, Grid
from nbgames.rules.letters.spelling import find_words
from nbgames.rules.letters.wordlists import capitals

WIDTH, HEIGHT = 10, 16
EMPTY = "."

_CELL = re.compile(r".[\u0300-\u036f]*\*?")  # İ in lower case is an i and a loose dot
_DIGITS = bytes(ord("0" if code == ord(EMPTY) else "1") for code in range(256))


def bit_of(cell: Cell) -> int:
    """A cell's bit, where a number stands for a set of cells. A row up adds 1, and a column to the left `HEIGHT`."""
    row, column = cell
    return (WIDTH - column) * HEIGHT - 1 - row


def filled(columns: Iterable[str]) -> int:
    """The cells that hold a tile, as bits, from a well's columns."""
    return int("".join(columns).encode("ascii", "replace").translate(_DIGITS), 2)


def split_tiles(text: str) -> list[str]:
    """The cells of a line such as `"LE*D.."`."""
    return _CELL.findall(SEPARATORS.sub("", text))


def read_tile(text: str) -> str:
    """A letter in either case, perhaps with `*` after it, as a tile."""
    tile = capitals(text.strip())
    if not tile[:1].isalpha() or tile[1:] not in ("", "*"):
        raise ValueError(f"{short_repr(text)} is not a tile; use a letter, with * after it for violet")
    return tile


def tile_number(tile: str) -> int:
    """0 is empty, 1 to 26 are A to Z, 27 to 52 the same in violet. Others: twice the code point, +1 if violet."""
    if tile == EMPTY:
        return 0
    code, violet = ord(tile[0]), len(tile) - 1
    return code - ord("A") + 1 + 26 * violet if tile.isascii() else 2 * code + violet


_NUMBERED = {tile_number(tile): tile for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ" for tile in (letter, letter + "*")}


def _read_cell(value: Any) -> str:
    if isinstance(value, str):
        try:
            return EMPTY if value.strip() in (EMPTY, "") else read_tile(value)
        except ValueError as error:
            raise ValueError(f"{error}, or . for an empty cell") from None
    if isinstance(value, int) and value is not True:
        if 0 <= value <= len(_NUMBERED):
            return _NUMBERED.get(value, EMPTY)
        if 2 * 128 <= value < 2 * 0x110000 and (letter := chr(value // 2)).isalpha() and capitals(letter) == letter:
            return letter + "*" * (value % 2)
    raise ValueError(
        f"{short_repr(value)} is not a tile; use 0 for empty, 1 to 26 for A to Z, 27 to 52 for violet, or text"
    )


GRID = Grid(WIDTH, HEIGHT, EMPTY, split_tiles, _read_cell)


class LetterWell(NamedTuple):
    """An immutable well: its rows of plain letters from the top, and the cells whose tiles are violet."""

    rows: tuple[str, ...] = (EMPTY * WIDTH,) * HEIGHT
    violet: frozenset[Cell] = frozenset()

    @classmethod
    def read(cls, board: Any) -> "LetterWell":
        rows = GRID.read(board)
        return cls().put(((row, column), tile) for row in range(HEIGHT) for column, tile in enumerate(rows[row]))

    def tile(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]] + ("*" if cell in self.violet else "")

    def tiles(self) -> list[list[str]]:
        """Every cell, row by row."""
        rows = [list(row) for row in self.rows]
        for row, column in self.violet:
            rows[row][column] += "*"
        return rows

    def cells(self) -> list[Cell]:
        """The cells that hold a tile."""
        return [(row, column) for row, line in enumerate(self.rows) for column in range(WIDTH) if line[column] != EMPTY]

    def fits(self, cells: Iterable[Cell]) -> bool:
        rows = self.rows
        return all(0 <= row < HEIGHT and 0 <= column < WIDTH and rows[row][column] == EMPTY for row, column in cells)

    def room_below(self, cell: Cell) -> int:
        """How many rows a tile in this cell could fall."""
        row, column = cell
        rest = row
        while rest + 1 < HEIGHT and self.rows[rest + 1][column] == EMPTY:
            rest += 1
        return rest - row

    def put(self, tiles: Iterable[tuple[Cell, str]]) -> "LetterWell":
        """The well with these cells changed."""
        rows, violet = list(self.rows), set(self.violet)
        for (row, column), tile in tiles:
            rows[row] = rows[row][:column] + tile[0] + rows[row][column + 1 :]
            if tile.endswith("*"):
                violet.add((row, column))
            else:
                violet.discard((row, column))
        return LetterWell(tuple(rows), frozenset(violet))

    def columns(self) -> list[str]:
        """Each column's letters from the top."""
        letters = "".join(self.rows)
        return [letters[column::WIDTH] for column in range(WIDTH)]

    def words(self, dictionary: Container[str]) -> list[tuple[Cell, ...]]:
        """The cells of each word that counts: those in rows from the top, then those in columns from the left."""
        across = [
            tuple((row, column) for column in range(*span))
            for row, line in enumerate(self.rows)
            for span in find_words(line, dictionary)
        ]
        down = [
            tuple((row, column) for row in range(*span))
            for column, line in enumerate(self.columns())
            for span in find_words(line, dictionary)
        ]
        return across + down

    def clear(self, cells: Collection[Cell]) -> tuple["LetterWell", tuple[tuple[Cell, Cell], ...]]:
        """The well after these tiles went and those above them fell, and each fall's start and end."""
        well = self.put((cell, EMPTY) for cell in cells)
        lowest = {column: row for row, column in sorted(cells)}
        falls: list[tuple[Cell, Cell]] = []
        for column, gap in sorted(lowest.items()):
            rest = gap + well.room_below((gap, column))
            above = [row for row in reversed(range(gap)) if well.rows[row][column] != EMPTY]
            falls += [((row, column), (rest - index, column)) for index, row in enumerate(above)]
        lifted = well.put((start, EMPTY) for start, _ in falls)
        return lifted.put((end, well.tile(start)) for start, end in falls), tuple(falls)
