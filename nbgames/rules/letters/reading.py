"""From a word list, in whatever form, to its entries."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from nbgames.rules.letters import cells, headings, layouts, sources, tables
from nbgames.rules.letters.cells import Text, WordTable
from nbgames.rules.letters.notes import MEANING, Notes

_BESIDE = "it is outside the table of words"
_ENDING = "an ending is added only where that makes an English word"
_IN_ONE_CASE = re.compile(r"[a-z\n]*|[A-Z\n]*")
_FORMS = re.compile(r"([^\W\d_]+(?: ?/ ?[^\W\d_]+)*)(?:( ?)\(([^()\d]*)\))?")


def entries(
    source: Any, column: str | int | None, encoding: str | None, notes: Notes, is_english: Callable[[str], bool]
) -> list[str]:
    """They are in the list's order and as it writes them. Not all need be words."""
    parts = _parts_that_count(sources.load(source, encoding, notes), column, notes)
    found = [entry for part in parts for entry in _entries(part, column, notes, is_alone=len(parts) == 1)]
    sources.check_size(len(found))
    return [form for entry in found for form in ([entry] if entry.isalpha() else _forms(entry, notes, is_english))]


def _parts_that_count(parts: list[Text | WordTable], column: str | int | None, notes: Notes) -> list[Text | WordTable]:
    """In a document with a table that is headed "Word", the rest is no part of the list."""
    parts = [part for part in parts if isinstance(part, WordTable) or part.text.strip()]
    grids = [part for part in parts if isinstance(part, WordTable) and part.rows]
    headed = [grid for grid in grids if any(map(headings.names_words, grid.headings or grid.rows[0]))]
    kept: Sequence[Text | WordTable] = headed or (grids if grids and column is not None else parts)
    places = set(map(id, kept))
    for part in (part for part in parts if id(part) not in places):
        notes.leave_out(_BESIDE, map(" ".join, part.rows) if isinstance(part, WordTable) else cells.lines(part.text))
    return list(kept)


def _entries(part: Text | WordTable, column: str | int | None, notes: Notes, *, is_alone: bool) -> list[str]:
    """Those of a table's columns of words, or else of every cell. Text beside a table is not parted by its spaces."""
    if isinstance(part, Text) and column is None and _IN_ONE_CASE.fullmatch(part.text) and not part.is_sheet:
        return part.text.split()  # as a dictionary has them, which can be long
    table = part if isinstance(part, WordTable) else cells.table(part)
    rows = tables.word_cells(table, column, notes)
    by_spaces = is_alone and isinstance(part, Text) and not part.has_entries
    if rows is None and isinstance(part, Text):
        lines = cells.lines(part.text)
        lines = cells.lines(lines[0]) if len(lines) == 1 and "\t" not in lines[0] else lines  # all typed into one cell
    else:
        by_spaces &= column is None and table.is_typed and max(map(len, table.rows)) == 1
        lines = cells.lines("\n".join(map("\t".join, table.rows if rows is None else rows)).replace('"', ""))
    return layouts.entries(lines, notes, by_spaces=by_spaces)


def _forms(entry: str, notes: Notes, is_english: Callable[[str], bool]) -> Iterator[str]:
    """Each word of "child/children", "quiet(ly)" and "equip (-ped, -ment)". Other brackets hold a remark."""
    if len(entry) > 200 or not (parts := _FORMS.fullmatch(entry)):
        yield entry
        return
    words, gap, aside = re.split(" ?/ ?", parts[1]), parts[2], parts[3] or ""
    yield from words
    if gap and not aside.startswith(("-", "–", "—")):
        notes.leave_out(MEANING, [aside])
        return
    for ending in re.findall(r"[^\W\d_]+", aside):
        if is_english(words[-1] + ending):  # "make (-ing)" must not teach MAKEING
            yield words[-1] + ending
        else:
            notes.leave_out(_ENDING, [f"{words[-1]} + {ending}"])
