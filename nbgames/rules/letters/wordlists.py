"""The words that count in Falling Letters: the built-in dictionary, or a teacher's own list."""

import codecs
import gzip
import os
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import IO, Any

from nbgames.rules.errors import short_repr
from nbgames.rules.fields import Field
from nbgames.rules.grid import text_lines

SHORTEST, LONGEST = 3, 16
MAX_ENTRIES = 400_000
MAX_CHARACTERS = 3_000_000

WordSource = str | bytes | os.PathLike[str] | IO[Any] | Iterable[str]

# Saved games name this list by its version, so a version's words must never change.
_NAME, _VERSION = "english", 1
_BETWEEN_ENTRIES = re.compile(r"[,;\t\n\r\v\f\x85\u2028\u2029]+")
_SHOWN_IN_A_WARNING = 8


class Dictionary(frozenset[str]):
    """A frozen set of words in capitals. Copies of a game share one."""

    @property
    def built_in(self) -> bool:
        """Whether this is the English list that ships in the package."""
        return False

    @cached_property
    def letter_counts(self) -> dict[str, int]:
        """How often each letter occurs in the words, in alphabetical order."""
        return dict(sorted(Counter("".join(self)).items()))

    @cached_property
    def _saved(self) -> dict[str, Any]:
        return {"words": " ".join(sorted(self))}

    def __deepcopy__(self, memo: object) -> "Dictionary":
        return self

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self):,} words>"


class _English(Dictionary):
    @property
    def built_in(self) -> bool:
        return True

    @cached_property
    def _saved(self) -> dict[str, Any]:
        return {"name": _NAME, "version": _VERSION}

    def __reduce__(self) -> tuple[Any, ...]:
        return english, ()


@cache
def english() -> Dictionary:
    """The built-in dictionary, which is read on first use."""
    packed = files("nbgames.rules.letters").joinpath(f"data/{_NAME}-{_VERSION}.txt.gz").read_bytes()
    return _English(gzip.decompress(packed).decode("ascii").split())


def capitals(text: str) -> str:
    """`text` as tiles show it: in capitals, with each accent joined to its letter."""
    return unicodedata.normalize("NFKC", text.casefold().upper())


def read_words(source: WordSource | None) -> Dictionary:
    """The dictionary that `words=` stands for. One warning lists the entries that cannot be used."""
    if source is None:
        return english()
    if isinstance(source, Dictionary) and source:
        return source
    usable: set[str] = set()
    unusable: dict[str, None] = {}
    for entry in list(_entries(source)):
        word = _cleaned(entry)
        if _is_word(word):
            usable.add(word)
        elif word or not isinstance(entry, str):
            unusable[short_repr(entry.strip() if isinstance(entry, str) else entry)] = None
    rule = f"a word has {SHORTEST} to {LONGEST} letters and nothing else"
    examples = ", ".join(list(unusable)[:_SHOWN_IN_A_WARNING])
    if len(unusable) > _SHOWN_IN_A_WARNING:
        examples += f" and {len(unusable) - _SHOWN_IN_A_WARNING:,} more"
    if not usable:
        raise ValueError(
            f"the word list has no usable word ({f'it holds {examples}' if unusable else 'it is empty'}): {rule}; "
            "give one a line, or separate them with commas"
        )
    if unusable:
        warnings.warn(f"left out of the word list, as {rule}: {examples}", stacklevel=3)
    return Dictionary(usable)


def restore_words(saved: Field) -> Dictionary:
    """The dictionary of a saved game."""
    if isinstance(saved.value, Dictionary):  # a replay has read it already, for all its games
        return saved.value
    if not isinstance(saved.value, dict) or "words" not in saved.value:
        saved["name"].one_of([_NAME])
        if saved["version"].integer(1) > _VERSION:
            saved["version"].fail("this dictionary is newer than the one in this nbgames; upgrade it")
        return english()
    text = saved["words"].text()
    if text.count(" ") >= MAX_ENTRIES:  # characters are not counted, since capitals can be longer: ß becomes SS
        saved["words"].fail(_too_long())
    words = text.split(" ")
    for word in words:
        if not _is_word(word) or word != capitals(word):
            saved["words"].fail(f"{short_repr(word)} is not a word of {SHORTEST} to {LONGEST} capital letters")
    return Dictionary(words)


def _is_word(word: str) -> bool:
    return SHORTEST <= len(word) <= LONGEST and word.isalpha()


def _cleaned(entry: object) -> str:
    if not isinstance(entry, str):
        return ""
    if entry.isascii() and entry.isalpha():
        return entry.upper()
    return capitals("".join(text_lines(entry[:1000])).strip().strip("\"'“”‘’").strip())


def _too_long() -> str:
    return f"a word list may have at most {MAX_ENTRIES:,} entries and {MAX_CHARACTERS:,} characters"


def _entries(source: WordSource) -> Iterator[object]:
    """Each entry as it was written, up to the limits."""
    entries = characters = 0
    for chunk in _chunks(source):
        parts: list[Any] = [chunk]
        if isinstance(chunk, str):
            characters += len(chunk) + 1
            parts = _BETWEEN_ENTRIES.split(chunk[:MAX_CHARACTERS], MAX_ENTRIES)
        entries += len(parts)
        if entries > MAX_ENTRIES or characters > MAX_CHARACTERS:
            raise ValueError(_too_long())
        yield from parts


def _chunks(source: Any) -> Iterator[object]:
    """The text of a file, or the members of an iterable, whose rows (as from `csv.reader`) are opened up."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_file(source)):
        path = Path(source).expanduser()
        if not path.exists():
            raise FileNotFoundError(f"there is no word list at {path.absolute()}; give a file or a list of words")
        with path.open("rb") as file:
            yield from _chunks(file)
    elif hasattr(source, "read"):
        yield from _chunks(source.read(4 * MAX_CHARACTERS + 4))
    elif isinstance(source, str):
        yield source
    elif isinstance(source, bytes):
        yield _decoded(source[: 4 * MAX_CHARACTERS + 4])
    elif isinstance(source, Iterable):
        # Iterating over a data frame would give its column names.
        for member in source.to_numpy() if hasattr(source, "to_numpy") else source:
            is_row = isinstance(member, list | tuple) or getattr(member, "ndim", 0) == 1
            yield from (member if len(member) else [""]) if is_row else [member]
    else:
        raise TypeError(f"words must be a list of words or a file, not {short_repr(source)}")


def _names_a_file(text: str) -> bool:
    """Text with separators is the list itself, unless it looks like a path or is one."""
    if "\n" in text or not text.strip():
        return False
    if not _BETWEEN_ENTRIES.search(text):
        return True
    return len(text) < 250 and (re.search(r"\.\w{2,4}$", text) is not None or Path(text).is_file())


def _decoded(data: bytes) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
        raise ValueError("the word list is a spreadsheet or a document; save it as CSV or as plain text")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if 0 in data:
        return data.decode("utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")  # Latin-1, as Windows writes it
