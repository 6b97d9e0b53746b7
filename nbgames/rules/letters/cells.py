"""From a word list's text to its cells."""

import csv
import html
import io
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple

_UNSEEN = re.compile(
    r"[\ufeff\u200b-\u200f\u2060\u00ad\x1a]|\[sound:[^\[\]]*\]|</?(?:[abiup]|em|strong|span|font|img)\b[^<>]*>"
)
_BREAK = re.compile(r"</?(?:br|div)\b[^<>]*>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_MARKDOWN = re.compile(r"(\*{1,3}|`|\b_{1,3})([^\W_](?:[^*`_\n]{0,99}[^\s*`_])?)\1|\[([^\[\]\n]+)\]\([^()\n]*\)")
_LINE_END = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]")
# A comment, Excel's hint of its separator, a title that Markdown underlines, and the meaning below a word.
_NO_ENTRY = re.compile(r'(?m)^ {0,9}(?:#(?!\d)|//|"?sep=."?$|.+\n={3,}$|: (?:.*\n +(?=\S))*).*')
_BRACKETS = re.compile(r"(?<=[\w ])\([^()\n\t\"]*\)")
_QUOTED = re.compile(r'"[^"]*"')


class WordTable(NamedTuple):
    """Rows of cells, with their `headings` where the kind of file marks them.

    One that `is_typed` may be no table at all, but a list with a few words to a line.
    """

    rows: list[list[str]]
    headings: list[str] | None = None
    is_typed: bool = False


class Text(NamedTuple):
    """Tidy text. It `is_sheet` if its file's name says so. Spaces part no words in what `has_entries`, one a line."""

    text: str
    is_sheet: bool = False
    has_entries: bool = False


def tidy(text: str) -> str:
    """The text without what editors, web pages and Markdown add."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _BREAK.sub(" ", text))
    text = _MARKDOWN.sub(r"\2\3", _UNSEEN.sub("", text))
    return _LINE_END.sub("\n", unicodedata.normalize("NFKC", text))


def lines(text: str) -> list[str]:
    """Each line, with a tab between its cells. Commas, semicolons and bars part them too, outside quotes."""
    rows = split(re.sub("[;|\t]", ",", _listed(text)), ",")
    return list(filter(None, map(_line, rows)))


def table(source: Text) -> WordTable:
    """The text parted by the sign that most of its lines have. People type a space after it, and programs do not."""
    text = _listed(source.text)
    top = _QUOTED.sub("", text[:100_000]).split("\n")
    sign = max("\t|;,", key=lambda sign: sum(sign in line for line in top))
    first = next((line for line in top if sign in line), f"{sign} ")
    is_typed = f"{sign} " in first or sum(map(bool, top)) < 2
    return WordTable(split(text, sign), is_typed=is_typed and not source.is_sheet)


def split(text: str, delimiter: str) -> list[list[str]]:
    with suppress(csv.Error):
        found = list(csv.reader(io.StringIO(text + "\n\n"), delimiter=delimiter, skipinitialspace=True))
        if not found[-1]:  # or else a quote was never closed, and took all that follows it
            return found
    return [each.split(delimiter) for each in text.split("\n")]


def _line(row: list[str]) -> str:
    return row[0] if len(row) == 1 and row[0].isalpha() else "\t".join(filter(None, map(" ".join, map(str.split, row))))


def _listed(text: str) -> str:
    """Without the lines that hold no entry, and with no comma in "equip (-ped, -ment)"."""
    return _BRACKETS.sub(lambda aside: re.sub("[,;] ?", " ", aside[0]), _NO_ENTRY.sub("", text))
