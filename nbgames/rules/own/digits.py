"""Reading a grid of digits, such as a Sudoku, in the forms in which people have one."""

import re
from collections.abc import Iterable, Mapping, Set
from itertools import dropwhile
from typing import Any

from nbgames.rules.arguments import at_most
from nbgames.rules.errors import BoardError, short_repr
from nbgames.rules.plain import unwrapped

MAX_CELLS = 10_000

_BOX_DRAWING = "\u2500-\u257f"
_CELL = re.compile(rf"[^\s,|!\[\]\ufeff{_BOX_DRAWING}]")
_RULED_LINE = re.compile(r"[\W_]*[-=_]{3}[\W_]*")  # its corners may be dots, as in .-----.-----.
_HEADING = re.compile(r"[\s\ufeff]*($|#|\[?[A-Z][a-z]{2})")  # such as "Grid 01"
_DIGITS: dict[Any, int] = {None: 0, ".": 0} | {form: digit for digit in range(10) for form in (digit, str(digit))}


def read_digits(grid: Any, rows: int, columns: int) -> dict[tuple[int, int], int]:
    """The digits of a grid such as a Sudoku, by `(row, column)`. The blanks are left out.

    A `BoardError` names the row and column of a fault, counted from 0.

    Args:
        grid: Text, lists or an array, with all the cells in one line or with a line for each row. A blank is a dot,
            a zero or `None`. Spaces, commas, bars, brackets, ruled lines and a heading are passed over.
        rows, columns: The size that it must have.
    """
    lines = [cells for line in _lines(grid) if (cells := _cells(line))]
    if len(lines) == 1:
        lines = [lines[0][start : start + columns] for start in range(0, len(lines[0]), columns)]
    digits = [_row(cells, row, columns) for row, cells in enumerate(lines)]
    if len(digits) != rows:
        row = min(len(digits), rows)
        raise BoardError(f"row {row}, column 0: the grid must have {rows} rows, but it has {len(digits)}", row, 0)
    return {(row, column): digit for row, line in enumerate(digits) for column, digit in enumerate(line) if digit}


def _lines(grid: Any) -> list[Any]:
    if isinstance(grid, str):
        return list(dropwhile(_HEADING.match, grid.splitlines()))
    if hasattr(grid, "__array__"):  # a loop over a DataFrame would give its columns' names
        grid = grid.__array__().tolist()
    if not isinstance(grid, Iterable) or isinstance(grid, bytes | Mapping | Set):
        raise TypeError(f"a grid of digits is text, a list of rows or an array, not {short_repr(grid)}")
    items = at_most(MAX_CELLS, grid, "cells")
    has_rows = any(len(item) > 1 if isinstance(item, str) else isinstance(item, Iterable) for item in items)
    return items if has_rows else [items]


def _cells(line: Any) -> list[Any]:
    if isinstance(line, str):
        return [] if _RULED_LINE.fullmatch(line) else _CELL.findall(line)
    return at_most(MAX_CELLS, line, "cells") if isinstance(line, Iterable) else [line]


def _row(cells: list[Any], row: int, columns: int) -> list[int]:
    digits = []
    for column, cell in enumerate(map(unwrapped, cells)):
        if not isinstance(cell, str | int | float | None) or cell not in _DIGITS:
            fault = f"{short_repr(cell)} is not a digit; use 1 to 9, and . or 0 for a blank"
            raise BoardError(f"row {row}, column {column}: {fault}", row, column)
        digits.append(_DIGITS[cell])
    if len(digits) != columns:
        column = min(len(digits), columns)
        fault = f"a row must have {columns} cells, but this has {len(digits)}; write . or 0 for each blank"
        raise BoardError(f"row {row}, column {column}: {fault}", row, column)
    return digits
