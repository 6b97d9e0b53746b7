"""From whatever holds a word list to its text and its tables. The kind of file is told first."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count, zip_longest
from pathlib import Path
from typing import IO, Any

from nbgames.rules.errors import short_repr
from nbgames.rules.letters import cells, documents, headings
from nbgames.rules.letters.cells import Text, WordTable, tidy
from nbgames.rules.letters.decoding import decode
from nbgames.rules.letters.notes import Notes

MAX_ENTRIES = 400_000
MAX_CHARACTERS = 3_000_000
MAX_BYTES = 4 * MAX_CHARACTERS + 4  # as in UTF-32, with its mark

WordSource = str | bytes | os.PathLike[str] | IO[Any] | Iterable[Any]

_UNREADABLE = re.compile(rb"\xd0\xcf\x11\xe0|%PDF|\{\\rtf|\W{0,9}<(?i:!doctype|html|\?xml)")
_JSON = re.compile(r"""\s*(?:\[\s*["'\[{]|\{\s*["'])""")
_ANKI = re.compile(r"(?:#(?:separator|html|columns|tags|deck|notetype|\w+ column):.*\n)+")
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_HUNSPELL = re.compile(r"\d+ *\n[^/]*\w/")  # its count of words, and flags
_MARKDOWN_TABLE = re.compile(r"(?m)^([^|\n]*\|.*)\n(?=.*\|)(?=.*-)[ \t|:-]+$((?:\n[^|\n]*\|.*)*)")
# One word, or text with a folder and no comma, or with an extension that is not the end of "1.pond 2.nest".
_PATH = re.compile(r"[^\s,;]+|[^,;]*[/\\][^,;]*|(?!1\..* 2\.).*\.\w{2,4}")


def too_long() -> str:
    return f"a word list may have at most {MAX_ENTRIES:,} entries and {MAX_CHARACTERS:,} characters"


def check_size(entries: int = 0, characters: int = 0) -> None:
    if entries > MAX_ENTRIES or characters > MAX_CHARACTERS:
        raise ValueError(too_long())


def load(source: Any, encoding: str | None, notes: Notes) -> list[Text | WordTable]:
    """Its tidy runs of text and its tables, in order, up to the limits."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_file(source)):
        path = Path(source).expanduser()
        if not path.exists() or path.is_dir():
            raise FileNotFoundError(f"there is no word list at {path.absolute()}; give a file or a list of words")
        with path.open("rb") as file:
            return load(file, encoding, notes)
    suffix = ""
    if hasattr(source, "read"):
        suffix, source = Path(str(getattr(source, "name", ""))).suffix.lower(), source.read(MAX_BYTES + 1)
    if isinstance(source, bytes | bytearray | memoryview):
        if len(source) > MAX_BYTES:
            raise ValueError(f"the file has more than {MAX_BYTES // 1_000_000} MB, and {too_long()}")
        if (data := bytes(source)).startswith(b"PK\x03\x04"):
            return [
                Text(tidy(each)) if isinstance(each, str) else _members(each) for each in documents.read(data, notes)
            ]
        source = _decoded(data, encoding, notes)
    if isinstance(source, str):
        check_size(characters=len(source))
        return _by_kind(source.removeprefix("\ufeff"), suffix)
    if not isinstance(source, Iterable):
        raise TypeError(f"words must be a list of words or a file, not {short_repr(source)}")
    if isinstance(source, Mapping) and any(isinstance(each, Mapping | list | tuple | set) for each in source.values()):
        notes.doubts.append("only the keys of the dict were read; if the words are in its values, give those")
    return [_members(source)]


def _names_a_file(text: str) -> bool:
    """Text is the list itself, unless it looks like a path or is one."""
    if "\n" in text or not text.strip() or len(text) > 4096:
        return False
    with suppress(OSError, RuntimeError):  # a list may be too long for a file's name
        return Path(text).expanduser().is_file() or _PATH.fullmatch(text) is not None
    return False


def _decoded(data: bytes, encoding: str | None, notes: Notes) -> str:
    if _UNREADABLE.match(data):
        raise ValueError(f"the word list is a kind of file that cannot be read, or has a password; {documents.ADVICE}")
    text, name = decode(data, encoding)
    if not text.isascii() and not name.lower().startswith("utf"):
        notes.encoding = name
        if encoding is None:
            example = next(word for word in re.split(r"[ \t\r\n,;]", text) if not word.isascii())
            notes.doubts.append(f"if {short_repr(example)} is wrong, save the list as UTF-8, since {name} is a guess")
    return text


def _by_kind(text: str, suffix: str) -> list[Text | WordTable]:
    if suffix == ".json" or _JSON.match(text):
        return [_json(text)]
    text = tidy(text)
    check_size(sum(map(bool, text.split("\n"))))
    if header := _ANKI.match(text):
        return [_anki(dict(re.findall(r"#(.+?):(.*)", header[0])), text[header.end() :])]
    if suffix == ".dic" or _HUNSPELL.match(text):
        return [Text(re.sub(r"\A\d+\s*\n|[/\t].*| \w\w:.*", "", text), has_entries=True)]
    if suffix in (".csv", ".tsv"):
        return [Text(text, is_sheet=True)]
    first, *rest = _MARKDOWN_TABLE.split(text)
    parts: list[Text | WordTable] = [Text(first)]
    for top, body, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        names, *rows = (row.strip().removeprefix("|").removesuffix("|").split("|") for row in (top + body).split("\n"))
        parts += [WordTable(rows, names), Text(after)]
    return parts


def _json(text: str) -> Text | WordTable:
    """An array is read as a Python list is. So is an object, unless it has arrays: those are its columns."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the word list is not sound JSON ({error}); mend it, or give one word a line") from None
    if isinstance(value, dict):
        _check_flat(value, dict)
        if arrays := {key: each for key, each in value.items() if isinstance(each, list)}:
            records = (dict(zip(arrays, row, strict=True)) for row in zip_longest(*arrays.values()))
            return _members(map(_check_flat, records if len(arrays) > 1 else next(iter(arrays.values()))))
        if not any(map(headings.names_words, value)):  # or else it is one record
            return _members(value)
    return _members(map(_check_flat, value if isinstance(value, list) else [value]))


def _check_flat(member: Any, nested: type | tuple[type, ...] = (dict, list)) -> Any:
    """What is nested in a JSON row or record is not read. It may hold the words, unless a key such as "word" does."""
    if isinstance(member, dict | list):
        fields = member if isinstance(member, dict) else dict(enumerate(member))
        inner = {key: each for key, each in fields.items() if isinstance(each, nested)}
        if inner and not any(headings.names_words(str(key)) for key in fields.keys() - inner):
            raise ValueError(
                f"it is not clear where the word list has its words, as {short_repr(next(iter(inner.values())))} "
                'is nested in it; give one array, such as ["otter", "heron"]'
            )
    return member


def _anki(header: dict[str, str], text: str) -> WordTable:
    """The first field of a note is its word. The header numbers the columns that are no fields."""
    separator = header.get("separator", "tab").strip().lower()
    rows = cells.split(text, _ANKI_SEPARATORS.get(separator, separator[:1] or "\t"))
    taken = {number.strip() for key, number in header.items() if key.endswith(" column")}
    first = next(index for index in count() if str(index + 1) not in taken)
    return WordTable(rows, [""] * first + ["word"] + [""] * (max(map(len, rows)) - first - 1))


def _members(source: Any) -> Text | WordTable:
    """A table if any member is a row or a record, and otherwise text."""
    rows: list[list[str]] = []
    names = list(source.columns) if hasattr(source, "columns") else None
    if hasattr(source, "to_numpy"):  # iterating over a data frame would give its columns
        source = source.to_numpy()
    elif isinstance(source, set | frozenset):  # its order differs from run to run
        source = sorted(source, key=str)
    entries = characters = 0
    is_table = False
    for member in source:
        if isinstance(member, str):
            rows.append([member])
            entries, characters = entries + 1, characters + len(member) + 1
        else:
            if isinstance(member, Mapping):
                names = list(dict.fromkeys([*(names or ()), *member]))
                member = list(map(member.get, names))
            is_row = isinstance(member, list | tuple) or getattr(member, "ndim", 0) == 1
            check_size(entries := entries + max(1, len(member) if is_row else 1))
            rows.append(list(map(_cell, member if is_row else [member])))
            characters, is_table = characters + sum(map(len, rows[-1])) + 1, is_table or is_row
        check_size(entries, characters)
    if not is_table:
        return Text(tidy("\n".join(row[0] for row in rows)), has_entries=True)
    rows = [[cell if cell.isascii() and cell.isalnum() else tidy(cell) for cell in row] for row in rows]
    return WordTable(rows, names and [tidy(str(name)) for name in names])


def _cell(value: object) -> str:
    """A missing value, however a library spells it, is an empty cell. Nothing but text can be a word."""
    if isinstance(value, str):
        return value
    text = str(value) if hasattr(value, "dtype") or hasattr(value, "isoformat") else short_repr(value)
    return "" if text in ("None", "nan", "<NA>", "NaT") else f"<{text}>" if text.isalpha() else text
