"""The words that count in Falling Letters: the built-in dictionary, or a teacher's own list."""

import gzip
import warnings
from collections import Counter
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from nbgames.rules.errors import short_repr
from nbgames.rules.fields import Field
from nbgames.rules.letters import cells, layouts, sources
from nbgames.rules.letters.alphabets import capitals as capitals
from nbgames.rules.letters.alphabets import in_capitals, script_fault
from nbgames.rules.letters.sources import WordSource as WordSource

SHORTEST, LONGEST = 3, 16

# Saved games name this list by its version, so a version's words must never change.
_NAME, _VERSION = "english", 1
_RULE = f"a word has {SHORTEST} to {LONGEST} letters and nothing else"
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


def read_words(path: WordSource, column: str | int | None = None, encoding: str | None = None) -> list[str]:
    """Read a word list as `words=` and `spell=` do, for a file that needs telling its column or its encoding.

    Numbers, bullets, counts and meanings are taken off. One warning names what was left out, and what was a guess.

    Args:
        path: A path, an open file, bytes, the text itself, an iterable of words or of rows, or a data frame.
        column: The one column to read: its heading, in either case, or its number from 0. With none, all are read.
        encoding: That of a file or of bytes, such as `"cp1250"`. With none, it is detected.

    Returns:
        The words in capitals, each once, in the list's own order. `words=` and `spell=` take them as they are.

    Raises:
        FileNotFoundError: There is no such file.
        ValueError: The list has no usable word, is too long, or does not have this column or encoding.
    """
    return _read(path, column, encoding, stacklevel=3)


def read_dictionary(source: WordSource | None) -> Dictionary:
    """The dictionary that `words=` stands for."""
    if source is None:
        return english()
    if isinstance(source, Dictionary) and source:
        return source
    return Dictionary(_read(source, None, None, stacklevel=4))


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
    if text.count(" ") >= sources.MAX_ENTRIES:  # characters are not counted, as capitals can be longer: ß becomes SS
        saved["words"].fail(sources.too_long())
    words = text.split(" ")
    for word in words:
        if not _is_word(word) or word != capitals(word):
            saved["words"].fail(f"{short_repr(word)} is not a word of {SHORTEST} to {LONGEST} capital letters")
    return Dictionary(words)


def _is_word(word: str) -> bool:
    return SHORTEST <= len(word) <= LONGEST and word.isalpha()


def _read(source: WordSource, column: str | int | None, encoding: str | None, stacklevel: int) -> list[str]:
    doubts: list[str] = []
    unnumbered: list[str] = []
    loaded = sources.load(source, encoding, doubts)
    lines = cells.all_cells(loaded) if column is None else cells.one_column(loaded, column)
    entries = layouts.entries(lines, unnumbered, doubts, by_spaces=isinstance(loaded, str) and column is None)
    sources.check_size(len(entries))
    if column is None:
        doubts += cells.doubts_of_columns(loaded, lines, entries)

    words: dict[str, None] = {}
    left_out: dict[str, list[object]] = {_RULE: []}
    for entry, word in zip(entries, in_capitals(entries, doubts), strict=True):
        fault = script_fault(word)
        if not fault and _is_word(word):
            words[word] = None
        elif word:
            left_out.setdefault(fault or _RULE, []).append(entry)
    left_out[_RULE] += [] if isinstance(loaded, str) else loaded.strays
    left_out["the other lines have a number or a bullet"] = [*unnumbered]
    faults = {fault: _examples(found) for fault, found in left_out.items() if found}

    if not words:
        causes = [f"(it holds {examples}): {fault}" for fault, examples in faults.items()] or [
            f"(it is empty): {_RULE}"
        ]
        advice = ["give one a line, or separate them with commas"] * (faults.keys() <= {_RULE})
        raise ValueError("; ".join([f"the word list has no usable word {'; '.join(causes)}", *advice, *doubts]))
    if notes := doubts + [f"left out of the word list, as {fault}: {examples}" for fault, examples in faults.items()]:
        warnings.warn("\n".join(notes), stacklevel=stacklevel)
    return list(words)


def _examples(entries: list[object]) -> str:
    distinct = list({entry if isinstance(entry, str) else short_repr(entry): entry for entry in entries}.values())
    more = len(distinct) - _SHOWN_IN_A_WARNING
    return ", ".join(map(short_repr, distinct[:_SHOWN_IN_A_WARNING])) + f" and {more:,} more" * (more > 0)
