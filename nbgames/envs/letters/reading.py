"""Reading many lines of tiles quickly. Here a tile is one character, its sign, even if it is violet."""

import weakref
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from nbgames.rules.letters.spelling import word_score
from nbgames.rules.letters.wordlists import SHORTEST, Dictionary

_VIOLET = 0x40000  # no letter has so high a code point
_FIRST_VIOLET = chr(_VIOLET)

# A state stands for the longest end of the line so far that begins a word. It maps each sign to the next state,
# "length" to that of the longest word that ends here (or 0), and "beginning" to that end, the start and stop of its
# words in the sorted list, and the state of the next longest such end. Python reads a plain dict fastest.
_State = dict[str, Any]


def sign_of(tile: str) -> str:
    return chr(ord(tile[0]) + _VIOLET) if tile.endswith("*") else tile


def _tile_of(sign: str) -> str:
    return chr(ord(sign) - _VIOLET) + "*" if sign >= _FIRST_VIOLET else sign


@lru_cache(maxsize=8192)
def points_of(word: str) -> int:
    """What a word of signs scores in the first round."""
    return word_score([_tile_of(sign) for sign in word])


class Reader:
    """Finds a dictionary's words with one look-up for each tile, as Aho and Corasick's automaton does.

    Its states are made as they are needed, since few of a long list's ever are.

    Attributes:
        remembered: The same as `words`, for lines that come up again and again.
    """

    def __init__(self, dictionary: Dictionary) -> None:
        self._sorted = sorted(dictionary)
        self._start: _State = {"length": 0, "beginning": ("", 0, len(dictionary), None)}
        self.remembered = lru_cache(maxsize=1024)(self.words)

    def words(self, line: str) -> list[tuple[int, int]]:
        """What `find_words` gives for a line of signs."""
        state, read, longest, stop = self._start, 0, 0, 0
        for sign in line:
            try:
                state = state[sign]
            except KeyError:
                state = self._next(state, sign)
            read += 1
            if state["length"] > longest:
                longest, stop = state["length"], read
        if not longest:
            return []
        start = stop - longest
        spans = self.words(line[:start]) if start >= SHORTEST else []
        spans.append((start, stop))
        if read - stop >= SHORTEST:
            for first, last in self.words(line[stop:]):
                spans.append((stop + first, stop + last))
        return spans

    def spelling(self, before: str, fills: Iterable[str], after: str) -> list[str]:
        """Those of `fills` with which a word ends, in or after them."""
        first = self._start
        for sign in before:
            first = first.get(sign) or self._next(first, sign)
        found = []
        for fill in fills:
            state = first
            for sign in fill + after:
                try:
                    state = state[sign]
                except KeyError:
                    state = self._next(state, sign)
                if state["length"]:
                    found.append(fill)
                    break
        return found

    def _next(self, state: _State, sign: str) -> _State:
        """Make a step that the state does not have yet."""
        if (letter := sign if sign < _FIRST_VIOLET else _tile_of(sign)[0]) in state:
            following: _State = state[letter]
        else:
            letters, first, stop, shorter = state["beginning"]
            letters, words = letters + letter, self._sorted
            following = self._start if shorter is None else shorter.get(letter) or self._next(shorter, letter)
            first = bisect_left(words, letters, first, stop)
            if first < stop and words[first].startswith(letters):
                stop = bisect_left(words, letters + _FIRST_VIOLET, first, stop)
                length = len(letters) if words[first] == letters and len(letters) >= SHORTEST else following["length"]
                following = {"length": length, "beginning": (letters, first, stop, following)}
        state[letter] = state[sign] = following
        return following


_READERS: dict[int, Reader] = {}
_shared_reader = lru_cache(maxsize=4)(Reader)  # the games of a vector environment have equal lists


def reader_of(dictionary: Dictionary) -> Reader:
    """It is kept by the dictionary's id, since comparing two long lists would take longer than a step."""
    if (key := id(dictionary)) not in _READERS:
        _READERS[key] = _shared_reader(dictionary)
        weakref.finalize(dictionary, _READERS.pop, key, None)
    return _READERS[key]
