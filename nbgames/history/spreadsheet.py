"""A table as a CSV file that a spreadsheet shows as it is."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

from nbgames.history.files import PathLike, write_whole

DIGITS = 15  # of a number, which a spreadsheet keeps
_FIGURES = re.compile(r"[\W\deE]*\d\W*")  # such as 007, 1e5 and 3/4, which it takes for a number or a date


def write_csv(path: PathLike, rows: Iterable[Iterable[Any]]) -> None:
    csv.writer(file := io.StringIO()).writerows(map(_no_formula, row) for row in rows)
    # Excel needs the mark to read UTF-8, and some programs stumble over it.
    write_whole(path, file.getvalue().encode("ascii" if file.getvalue().isascii() else "utf-8-sig", "replace"))


def verbatim(value: int | str) -> int | str:
    """A number or a text of which every character matters. An apostrophe keeps a spreadsheet from changing it."""
    is_changed = _FIGURES.fullmatch(value) if isinstance(value, str) else abs(value) >= 10**DIGITS
    return f"'{value}" if is_changed else value


def _no_formula(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
