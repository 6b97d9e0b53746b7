"""The words that count in Falling Letters: the built-in dictionary, or a teacher's own list."""

import gzip
import warnings
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from nbgames.rules.errors import short_repr
from nbgames.rules.fields import Field
from nbgames.rules.letters import reading, sources
from nbgames.rules.letters.alphabets import capitals as capitals
from nbgames.rules.letters.alphabets import in_capitals, script_fault
from nbgames.rules.letters.notes import Notes
from nbgames.rules.letters.sources import WordSource as WordSource

SHORTEST, LONGEST = 3, 16

# Saved games name this list by its version, so a version's words must never change.
_NAME, _VERSION = "english", 1
_RULE = f"a word has {SHORTEST} to {LONGEST} letters and nothing else"


class WordList(list[str]):
    """The words of a list that has been read, with the notes on it for a game to show."""

    def __init__(self, words: Iterable[str], notes: Notes) -> None:
        super().__init__(words)
        self.notes = notes


class Dictionary(frozenset[str]):
    """A frozen set of words in capitals. Copies of a game share one."""

    notes = Notes()  # of the list that it was read from; a saved game has none

    @classmethod
    def of(cls, words: WordList) -> "Dictionary":
        dictionary = cls(words)
        dictionary.notes = words.notes
        return dictionary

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

    Headings, numbers, bullets and meanings are taken off. One warning names what was left out, and what was a guess.

    Args:
        path: A path, an open file, bytes, the text itself, an iterable of words or of rows, or a data frame.
        column: The one column to read: its heading, in either case, or its number from 0. With none, it is found.
        encoding: That of a file or of bytes, such as `"cp1250"`. With none, it is detected.

    Returns:
        The words in capitals, each once, in the list's own order. `words=` and `spell=` take them as they are.

    Raises:
        FileNotFoundError: There is no such file.
        ValueError: The list has no usable word, is too long, lacks this column or encoding, or needs `column`.
    """
    return read_list(path, column, encoding, stacklevel=3)


def read_dictionary(source: WordSource | None) -> Dictionary:
    """The dictionary that `words=` stands for."""
    if source is None:
        return english()
    if isinstance(source, Dictionary) and source:
        return source
    return Dictionary.of(read_list(source, stacklevel=4))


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


def read_list(
    source: WordSource, column: str | int | None = None, encoding: str | None = None, *, stacklevel: int | None
) -> WordList:
    """A list's words. With no `stacklevel` there is no warning, for a caller that will show the notes."""
    if isinstance(source, WordList) and source and all(map(_is_read, source)) and column is None:
        return WordList(dict.fromkeys(source), source.notes)
    notes = Notes()
    entries = reading.entries(source, column, encoding, notes, lambda word: capitals(word) in english())
    words: dict[str, None] = {}
    for entry, word in zip(entries, in_capitals(entries, notes.doubts), strict=True):
        if (fault := script_fault(word)) or not _is_word(word):
            notes.leave_out(fault or _RULE, [entry])
        else:
            words[word] = None
    if not words:
        reasons = notes.faults or list(notes.left_out)
        causes = [f"(it holds {notes.examples(reason)}): {reason}" for reason in reasons] or [f"(it is empty): {_RULE}"]
        advice = ["give one a line, or separate them with commas"] * (set(reasons) <= {_RULE})
        raise ValueError("; ".join([f"the word list has no usable word {'; '.join(causes)}", *advice, *notes.doubts]))
    if stacklevel is not None and (warning := notes.warning()):
        warnings.warn(warning, stacklevel=stacklevel)
    return WordList(words, notes)


def _is_read(word: object) -> bool:
    """A program may have changed the list that it was given."""
    return isinstance(word, str) and _is_word(word) and word == capitals(word) and not script_fault(word)
