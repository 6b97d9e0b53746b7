"""A table as a CSV file that a spreadsheet shows as it is."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from nbgames.history.files import PathLike, write_whole


def write_csv(path: PathLike, rows: Iterable[Iterable[Any]]) -> None:
    csv.writer(file := io.StringIO()).writerows(map(_no_formula, row) for row in rows)
    # Excel needs the mark to read UTF-8, and some programs stumble over it.
    write_whole(path, file.getvalue().encode("ascii" if file.getvalue().isascii() else "utf-8-sig", "replace"))


def _no_formula(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
