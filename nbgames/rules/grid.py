"""Reading a board as people type it, paste it or build it in code."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from nbgames.rules.arguments import Remembered, at_most
from nbgames.rules.errors import BoardError, require_int, short_repr

T = TypeVar("T")

MAX_BOARD_CHARACTERS = 100_000

SEPARATORS = re.compile(r"[\s,;]+")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad"))
_BLANK = re.compile(r"[\s\ufeff]*")
_QUOTED = re.compile(r'"([^"\n]*)"')


def _plain_lines(text: str) -> list[str]:
    if len(text) > MAX_BOARD_CHARACTERS:
        raise BoardError(f"a board may have at most {MAX_BOARD_CHARACTERS:,} characters, not {len(text):,}")
    # NFKC turns a no-break space into a space, and an auto-corrected ellipsis back into three dots.
    return _QUOTED.sub(r"\1", unicodedata.normalize("NFKC", text).translate(_INVISIBLE)).splitlines()


def text_lines(text: str) -> list[str]:
    """The lines that hold something, rid of what editors, spreadsheets and web pages add."""
    return [line for line in _plain_lines(text) if line.strip()]


def words(line: str) -> list[str]:
    """The cells of a line in which separators part the cells."""
    return [word for word in SEPARATORS.split(line) if word]


def characters(line: str) -> list[str]:
    """The cells of a line in which each character is one."""
    return list(SEPARATORS.sub("", line))


def as_list(value: Any, what: str) -> Sequence[Any]:
    """A list, tuple, array or remembered iterator as a plain sequence."""
    if isinstance(value, Remembered):
        try:
            return at_most(MAX_BOARD_CHARACTERS, value, "rows")
        except ValueError as error:
            raise BoardError(f"{what}: {error}") from error
    plain = value.to_numpy() if hasattr(value, "to_numpy") else value  # a data frame
    if hasattr(plain, "tolist"):
        if getattr(plain, "size", 0) > MAX_BOARD_CHARACTERS:
            raise BoardError(f"{what} is an array of {plain.size:,} values, far more than a board holds")
        plain = plain.tolist()
    if not isinstance(plain, list | tuple):
        raise BoardError(f"{what} must be text, a list or an array, not {short_repr(value)}")
    return plain


def _trimmed(rows: Sequence[Any]) -> Sequence[Any]:
    """The rows without the blank lines that splitting a text leaves around them."""
    if len(rows) > MAX_BOARD_CHARACTERS:
        return rows
    filled = [index for index, row in enumerate(rows) if not (isinstance(row, str) and _BLANK.fullmatch(row))]
    return rows[filled[0] : filled[-1] + 1] if filled else []


class Grid(NamedTuple, Generic[T]):
    """How one game's rectangular board is read.

    `split` cuts a line of text into cells. `cell` gives the meaning of one of them, or of one value of a
    nested list or array, and raises `ValueError` with the reason when it has none.
    """

    width: int
    height: int
    empty: T
    split: Callable[[str], list[str]]
    cell: Callable[[Any], T]

    def read(self, board: Any) -> list[list[T]]:
        """All the rows, from the top. Fewer rows than the board has stand on the floor."""
        given = self._lines(board) if isinstance(board, str) else _trimmed(as_list(board, "a board"))
        if len(given) > self.height:
            raise BoardError(
                f"row {self.height}, column 0: the board has only {self.height} rows, but {len(given):,} are given",
                self.height,
                0,
            )
        above = self.height - len(given)
        sky = [[self.empty] * self.width for _ in range(above)]
        return sky + [self._row(row, above + index, above) for index, row in enumerate(given)]

    def _lines(self, text: str) -> list[str]:
        lines = _plain_lines(text)
        # In cells copied from a spreadsheet, a line of nothing but tabs is an empty row.
        tabs = self.width - 1
        from_a_sheet = all(line.count("\t") == tabs for line in lines if line)
        return [line for line in lines if line.strip() or (line and from_a_sheet)]

    def _row(self, given: Any, row: int, above: int) -> list[T]:
        def fault(column: int, reason: object) -> BoardError:
            typed = f" (row {row - above} of those given)" if above else ""
            return BoardError(f"row {row}, column {column}{typed}: {reason}", row, column)

        try:
            values: Sequence[Any] = self._cells(given) if isinstance(given, str) else as_list(given, "a row")
        except BoardError as error:
            raise fault(0, error) from None
        cells = []
        for column, value in enumerate(values[: self.width]):
            try:
                cells.append(self.cell(value.item() if getattr(value, "shape", None) == () else value))
            except ValueError as error:
                raise fault(column, error) from None
        if len(values) != self.width:
            raise fault(len(cells), f"a row has {self.width} cells, but this one has {len(values):,}")
        return cells

    def _cells(self, text: str) -> list[str]:
        line = " ".join(text_lines(text)) or text
        cells = self.split(line)
        if len(cells) < self.width:
            # A spreadsheet saves an empty cell as nothing between two separators.
            for separator in ",;\t":
                fields = line.split(separator)
                if len(fields) == self.width:
                    return [field.strip() or "." for field in fields]
        return cells

    def place(self, place: Any) -> tuple[int, int]:
        """A (row, column) pair of this board as plain ints."""
        return read_cell_place(place, self.height, self.width)


def read_cell_place(place: Any, rows: int, columns: int) -> tuple[int, int]:
    try:
        row, column = place
        return require_int(row, "its row", 0, rows - 1), require_int(column, "its column", 0, columns - 1)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{short_repr(place)} is not a (row, column) of the board: {error}") from None
