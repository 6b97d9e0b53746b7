"""From whatever holds a word list to its text or its rows."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NamedTuple

from nbgames.rules.errors import short_repr
from nbgames.rules.letters.alphabets import script_fault

MAX_ENTRIES = 400_000
MAX_CHARACTERS = 3_000_000

WordSource = str | bytes | os.PathLike[str] | IO[Any] | Iterable[Any]

# With every code page that it knows, chardet misreads one short Western list in ten.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("latin-1", "koi8-r", "koi8-u"),
    *("cp874", "cp932", "cp949", "gb18030"),
)
_AS_PROSE = bytes.maketrans(b'\r\n\t,;"', b" " * 6)  # chardet knows how words start and end beside spaces
# The share of the best guess's confidence from which another is worth a warning. A Western guess is seldom wrong.
_CLOSE, _CLOSE_TO_WESTERN = 0.5, 1.25
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
# One word, or text with a folder and no comma, or with an extension that is not the end of "1.pond 2.nest".
_PATH = re.compile(r"[^\s,;]+|[^,;]*[/\\][^,;]*|(?!1\..* 2\.).*\.\w{2,4}")


class Table(NamedTuple):
    """The members of an iterable, each a line of text or a row of cells, and the headings of a data frame."""

    members: list[str | list[str]]
    headings: list[str] | None
    strays: list[object]  # the members that are neither


def too_long() -> str:
    return f"a word list may have at most {MAX_ENTRIES:,} entries and {MAX_CHARACTERS:,} characters"


def check_size(entries: int = 0, characters: int = 0) -> None:
    if entries > MAX_ENTRIES or characters > MAX_CHARACTERS:
        raise ValueError(too_long())


def load(source: Any, encoding: str | None, doubts: list[str]) -> str | Table:
    """The text of a file, or the members of an iterable, up to the limits."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_file(source)):
        path = Path(source).expanduser()
        if not path.exists() or path.is_dir():
            raise FileNotFoundError(f"there is no word list at {path.absolute()}; give a file or a list of words")
        with path.open("rb") as file:
            return load(file, encoding, doubts)
    if hasattr(source, "read"):
        source = source.read(4 * MAX_CHARACTERS + 8)
    if isinstance(source, bytes | bytearray):
        check_size(characters=len(source) // 4 - 1)
        source = _decoded(bytes(source), encoding, doubts)
    if isinstance(source, str):
        check_size(characters=len(source))
        return source
    if not isinstance(source, Iterable):
        raise TypeError(f"words must be a list of words or a file, not {short_repr(source)}")
    return _table(source)


def _names_a_file(text: str) -> bool:
    """Text is the list itself, unless it looks like a path or is one."""
    if "\n" in text or not text.strip() or len(text) > 4096:
        return False
    with suppress(OSError, RuntimeError):  # a list may be too long for a file's name
        return Path(text).expanduser().is_file() or _PATH.fullmatch(text) is not None
    return False


def _decoded(data: bytes, encoding: str | None, doubts: list[str]) -> str:
    if data.startswith(_DOCUMENTS):
        raise ValueError("the word list is a spreadsheet or a document; save it as CSV or as plain text")
    if encoding is not None:
        return _decoded_as(data, encoding)
    import chardet

    guesses = chardet.detect_all(
        data.translate(_AS_PROSE),
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS,
        prefer_superset=True,
        compat_names=False,
    )
    best, *others = sorted(guesses, key=lambda guess: -guess["confidence"] * _weight(guess))
    if best["encoding"] is None:
        raise ValueError(
            "the word list does not look like text; save it as UTF-8, or name its encoding: "
            'nbgames.rules.read_words(path, encoding="utf-16-le")'
        )
    text = data.decode(best["encoding"], "replace")
    close = best["confidence"] * (_CLOSE_TO_WESTERN if _weight(best) > 1 else _CLOSE)
    for other in filter(None, (guess["encoding"] for guess in others if guess["confidence"] >= close)):
        pairs = zip(*(re.split(r'[\s,;"]+', each) for each in (text, data.decode(other, "replace"))), strict=False)
        if pair := next(((ours, its) for ours, its in pairs if ours != its and _is_playable(its)), None):
            doubts.append(
                f"the word list was read as {best['encoding']}, which is a guess: if {short_repr(pair[0])} should be "
                f'{short_repr(pair[1])}, save it as UTF-8 or use nbgames.rules.read_words(path, encoding="{other}")'
            )
            break
    return text


def _weight(guess: Mapping[str, Any]) -> float:
    """A near tie, as of naïve and naďve, goes to Windows 1252: version 0.1 read that, and a seed must keep its deal.

    What passes for Icelandic is more often Turkish, whose ı, ğ and ş have the bytes of ý, ð and þ.
    """
    return (
        0.9 if guess["language"] == "is" else {"cp1252": 1.5, "iso8859-1": 1.5, "cp1257": 0.6}.get(guess["encoding"], 1)
    )


def _is_playable(word: str) -> bool:
    return word.isalpha() and script_fault(word) is None


def _decoded_as(data: bytes, encoding: str) -> str:
    advice = "name the encoding that it was saved in, or leave encoding= out"
    try:
        text = data.decode(encoding)
    except (LookupError, TypeError):
        raise ValueError(f'{short_repr(encoding)} is not a text encoding, such as "utf-8" or "cp1250"') from None
    except UnicodeError as error:
        raise ValueError(f"the word list is not in {encoding} ({error}); {advice}") from None
    if "\0" in text:
        raise ValueError(f"the word list is not in {encoding} (it has zero bytes, as UTF-16 does); {advice}")
    return text


def _table(source: Any) -> Table:
    members: list[str | list[str]] = []
    strays: list[object] = []
    headings = list(map(str, source.columns)) if hasattr(source, "columns") else None
    if hasattr(source, "to_numpy"):  # iterating over a data frame would give its columns
        source = source.to_numpy()
    elif isinstance(source, set | frozenset):  # its order differs from run to run
        source = sorted(source, key=str)
    entries = characters = 0
    for member in source:
        if isinstance(member, str):
            members.append(member)
            entries, characters = entries + 1, characters + len(member) + 1
        elif isinstance(member, list | tuple | Mapping) or getattr(member, "ndim", 0) == 1:
            if isinstance(member, Mapping):  # as from csv.DictReader
                headings = headings or list(member)
                member = [member.get(heading) for heading in headings]
            check_size(entries := entries + max(1, len(member)))
            members.append(row := list(map(_cell, member)))
            characters += sum(map(len, row)) + len(row)
        else:
            strays.append(member)
            entries += 1
        check_size(entries, characters)
    return Table(members, headings and list(map(str, headings)), strays)


def _cell(value: object) -> str:
    """A missing value, however a library spells it, is an empty cell."""
    if isinstance(value, str):
        return value
    text = str(value) if hasattr(value, "dtype") else short_repr(value)
    return "" if text in ("None", "nan", "<NA>", "NaT") else f"<{text}>" if text.isalpha() else text
