"""From a word list's text or rows to its lines, each of tidy cells with a tab between them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress

from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.letters.sources import Table

_HEADINGS = {"word", "words", "term", "terms", "spelling", "spellings", "vocabulary"}
_TOP = 20  # the rows among which headings are looked for, as a title may be above them
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x1a]")
_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
_QUOTED = re.compile(r'"[^"]*"')
_EXCEL_HINT = re.compile(r'\A"?sep=."?\n')


def all_cells(source: str | Table) -> list[str]:
    """Every cell. Commas, semicolons and tabs all part cells, outside quotes."""
    if isinstance(source, Table):
        if all(isinstance(member, str) and '"' not in member for member in source.members):
            return _lines("\n".join(map(str, source.members)))
        groups = (_lines(member) if isinstance(member, str) else [_line(member)] for member in source.members)
        return [line for group in groups for line in group if line]
    lines = _lines(source)
    return _lines(lines[0]) if len(lines) == 1 and "\t" not in lines[0] else lines  # all typed into one cell


def one_column(source: str | Table, column: str | int) -> list[str]:
    """The cells of one column, without its heading."""
    rows, headings = _rows(source), None if isinstance(source, str) else source.headings
    if not rows:
        return []
    top = [headings] if headings else rows[:_TOP]
    widest = max(top, key=_filled)
    if isinstance(column, str):
        [name] = _folded([column])
        at = max(range(len(top)), key=lambda at: (name in _folded(top[at])) * _filled(top[at]))
        index = _folded(top[at]).index(name) if name in _folded(top[at]) else -1
    else:
        index = require_int(column, "column, if it is not a heading,", 0)
        at = top.index(widest) if _filled(widest) > 1 and _HEADINGS.intersection(_folded(widest)) else -1
    if not 0 <= index < max(map(len, rows)):
        columns = ", ".join(f"{at} ({short_repr(cell)})" for at, cell in enumerate(widest[:_TOP]))
        raise ValueError(f"the word list has no column {short_repr(column)}; its columns are {columns}")
    below = (row for row in (rows if headings else rows[at + 1 :]) if not row[0].startswith("# "))
    return [line for row in below if (line := _line(row[index : index + 1]))]


def doubts_of_columns(source: str | Table, lines: Sequence[str], entries: Sequence[str]) -> list[str]:
    """What to say of a table with a heading such as "Word", when that or another column was read as words."""
    if isinstance(source, Table) and source.headings:
        top = source.headings
    elif len(lines) > 1 and (isinstance(source, str) or isinstance(source.members[0], list)):
        top = max(lines[:_TOP], key=lambda line: line.count("\t")).split("\t")
    else:
        return []
    heading = next((cell for cell in top if cell.casefold() in _HEADINGS), None)
    if heading is None or (heading not in entries[: _TOP + len(top)] and len(entries) <= len(lines)):
        return []
    return [
        f"every cell of the word list counts as a word, though {heading!r} looks like a heading; "
        f"to read only what is below it, use nbgames.rules.read_words(path, column={heading!r})"
    ]


def _tidy(text: str) -> str:
    """The text without what editors, spreadsheets and web pages add."""
    return _LINE_END.sub("\n", unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)))


def _line(cells: Iterable[str]) -> str:
    tidy = (cell if cell.isascii() and cell.isalpha() else " ".join(_tidy(cell).split()) for cell in cells)
    return "\t".join(filter(None, tidy))


def _lines(text: str) -> list[str]:
    text = _EXCEL_HINT.sub("", _tidy(text)).replace(";", ",").replace("\t", ",")
    if '"' in text:
        return list(filter(None, map(_line, _split(text, ","))))
    return list(filter(None, (line if line.isalpha() else _line(line.split(",")) for line in text.split("\n"))))


def _split(text: str, delimiter: str) -> list[list[str]]:
    with suppress(csv.Error):
        rows = list(csv.reader(io.StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=True))
        if not rows[-1]:  # or else a quote was never closed, and took all that follows it
            return rows
    return [line.split(delimiter) for line in text.split("\n")]


def _rows(source: str | Table) -> list[list[str]]:
    """A table's rows. That of text is parted by the sign that most of its lines have."""
    members = [source] if isinstance(source, str) else source.members
    rows = [member for member in members if isinstance(member, list)]
    if not rows:
        text = _EXCEL_HINT.sub("", _tidy("\n".join(map(str, members))))
        lines = _QUOTED.sub("", text[:100_000]).split("\n")
        delimiter = max("\t;,", key=lambda sign: sum(sign in line for line in lines))
        rows = _split(text, delimiter if any(delimiter in line for line in lines) else ",")
    elif len(rows) < len(members):
        rows = [member if isinstance(member, list) else [member] for member in members]
    return list(filter(_filled, rows))


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _folded(row: Sequence[str]) -> list[str]:
    return [_line([cell]).casefold().replace("i\u0307", "i") for cell in row]
