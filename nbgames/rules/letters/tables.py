"""Which row of a table is its heading, and which of its columns hold the words."""

import re
from collections import Counter
from collections.abc import Sequence

from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.letters import headings
from nbgames.rules.letters.cells import WordTable
from nbgames.rules.letters.notes import HEADING, MEANING, Notes

Rows = Sequence[list[str]]

_PHRASE = re.compile(r"[^\W\d_],? [^\W\d_]")
_WORD = re.compile(r"[\W\d]*[^\W\d_]{2}\D*")
_OWN_MEANING = re.compile(r"\S(?::| [-–=]) |—")  # the commas of "otter - sleek, quick and shy" part no columns
_CHOOSE = 'the heading "Word" and the others "Meaning", or choose it: nbgames.rules.read_words(path, column={})'
_TOP = 20  # the rows among which headings are looked for, as a title may be above them
_SAMPLE = 200  # the rows that show what a column holds


def word_cells(table: WordTable, column: str | int | None, notes: Notes) -> list[list[str]] | None:
    """Each row's cells in the columns of words, or `None` if it has no heading and no meanings, so that all count."""
    if not (rows := [row for row in table.rows if "".join(row).strip()]):
        return []
    at = None if table.headings else _heading_row(rows[:_SAMPLE], column, table.is_typed)
    top = table.headings or ([] if at is None else rows[at])
    body = rows if at is None else [row for row in rows[at + 1 :] if row != top]
    listed = ", ".join(
        f"{index} ({short_repr(cell.strip())})"
        for index, cell in enumerate((top or max(rows[:_TOP], key=_filled))[:_TOP])
    )
    if column is not None:
        chosen = [_index(column, top)]
        if chosen[0] not in range(max(len(top), *map(len, rows))):
            raise ValueError(f"the word list has no column {short_repr(column)}; its columns are {listed}")
    else:
        kinds = _kinds(body[:_SAMPLE], table.is_typed)
        chosen, is_clear = _word_columns(body[:_SAMPLE], top, kinds)
        if not is_clear:
            raise ValueError(
                f"it is not clear which column of the word list has the words; its columns are {listed}. "
                f"Give one {_CHOOSE.format(chosen[0])}"
            )
        read = chosen or [index for index, kind in enumerate(kinds) if kind == "word" and not table.is_typed]
        if len(read) > 1 and len(rows) > 1 and not all(headings.names_list("".join(top[i : i + 1])) for i in read):
            notes.doubts.append(f"several columns were read; if only one has words, give it {_CHOOSE.format(read[0])}")
        if not chosen and not top:
            return None
    others = (cell for row in body for index, cell in enumerate(row) if index not in chosen)
    notes.leave_out(HEADING, (cell for row in (*rows[: at or 0], top) for cell in row))
    notes.leave_out(MEANING, (cell for cell in others if any(map(str.isalpha, cell))))
    return [[row[index] for index in chosen if index < len(row)] for row in body]


def _index(column: str | int, top: list[str]) -> int:
    if isinstance(column, str):
        return next((index for index, cell in enumerate(top) if _folded(cell) == _folded(column)), -1)
    return require_int(column, "column, if it is not a heading,", 0)


def _heading_row(rows: Rows, column: str | int | None, is_typed: bool) -> int | None:
    """The row that has the column which was asked for, or "Word" and "Meaning"; or else the first below any title."""
    top = rows[:_TOP]
    if isinstance(column, str):
        sure = [row for row in top if _index(column, row) >= 0]
    else:
        sure = [row for row in top[:-1] if not is_typed and headings.are_known(row)]
    if sure:
        return top.index(max(sure, key=_filled))
    width = Counter(map(_filled, reversed(rows))).most_common(1)[0][0]
    for at, row in enumerate(top):
        if _filled(row) >= width and _looks_like_headings(row, rows[at + 1 :], is_typed, column is not None):
            return at
        if _filled(row) >= width and "word" in map(_kind, row):
            break
    return None


def _looks_like_headings(row: list[str], below: Rows, is_typed: bool, has_columns: bool) -> bool:
    """One name is not sign enough, since "word, work, world" and "Monday, Tuesday" may be a list's first words."""
    names = [cell.strip() for cell in row if cell.strip()]
    if any(map(_OWN_MEANING.search, names)):
        return False
    names_words, others = any(map(headings.names_words, names)), sum(map(headings.names_other, names))
    starts = [cell.strip()[0] for each in below for cell in each if _kind(cell) == "word"]
    is_titled = not any(name[0].islower() for name in names)
    has_capitals = is_titled and 2 * sum(map(str.islower, starts)) > len(starts)
    if len(names) == 1:
        return names_words and bool(below) and (has_capitals or not is_typed)
    columns = _kinds(below, is_typed)
    kinds = set(zip(map(_kind, row), columns, strict=False))
    differs = not kinds.isdisjoint({("word", "phrase"), ("word", "other")})
    has_capitals &= ("phrase", "phrase") not in kinds  # as in "February, The second month"
    if any(cell.strip().isdecimal() and kind == "other" for cell, kind in zip(row, columns, strict=False)):
        return False  # as in "word,912"
    if (below and headings.are_known(row)) or (names_words and has_capitals) or (differs and (names_words or others)):
        return True
    is_known = others == len(names) or all(map(headings.names_list, names))
    if names_words and below:
        is_known |= has_columns or (others > 0 and (is_titled or headings.names_words(names[0])))
    stands_out = has_capitals or (names_words and "" in columns)
    return not is_typed and (is_known or (stands_out and len(below) > 1))


def _word_columns(rows: Rows, top: list[str], kinds: list[str]) -> tuple[list[int], bool]:
    """Those under a heading such as "Word", or else those of single words; and whether they are all of one sort."""
    words, phrases = ([index for index, kind in enumerate(kinds) if kind == each] for each in ("word", "phrase"))
    if top:
        words = [index for index, cell in enumerate(top) if headings.names_words(cell)] or words or phrases
        return words, len({headings.sort(top[index]) for index in words if index < len(top)}) < 2
    if len(rows) > 1 and words and phrases and not any(_OWN_MEANING.search(row[0]) for row in rows):
        words = [index for index in words if 2 * sum(_filled(row[index : index + 1]) for row in rows) > len(rows)]
        return words, len(words) < 2 or phrases[-1] < words[0]
    return [], True


def _kind(cell: str) -> str:
    bare = re.sub(r"\(.*\)", "", cell[:200]).strip()
    return "phrase" if _PHRASE.search(bare) else "word" if _WORD.fullmatch(bare) else ("other" if cell.strip() else "")


def _kinds(rows: Rows, is_typed: bool) -> list[str]:
    """What most cells of each column hold. In a typed list a tie goes to words, and in a table to phrases."""
    order = ("word", "phrase", "other") if is_typed else ("phrase", "word", "other")
    width = min(_SAMPLE, max(map(len, rows), default=0))
    counts = [Counter(_kind(row[index]) for row in rows if index < len(row)) for index in range(width)]
    return [max(order, key=count.__getitem__) if count.keys() - {""} else "" for count in counts]


def _filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _folded(cell: str) -> str:
    return " ".join(cell.split()).casefold().replace("i\u0307", "i")
