"""Reading many lines of tiles quickly. Here a tile is one character, its sign, even if it is violet."""

import weakref
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from nbgames.rules.letters.spelling import word_score
from nbgames.rules.letters.wordlists import SHORTEST, Dictionary

_VIOLET = 0x40000  # no letter has so high a code point

# A state maps each sign to the next state, and "length" to that of the longest word that ends here, or 0.
# It is a plain dict, since Python reads those fastest.
_State = dict[str, Any]


class _Beginning(NamedTuple):
    """What a state stands for: the longest end of the line so far that begins a word.

    Attributes:
        letters: That end.
        first: Where its words start in the sorted list. They reach to `stop`.
        shorter: The state of the next longest such end.
    """

    letters: str
    first: int
    stop: int
    shorter: _State | None


def sign_of(tile: str) -> str:
    return chr(ord(tile[0]) + _VIOLET) if tile.endswith("*") else tile


def _tile_of(sign: str) -> str:
    return chr(ord(sign) - _VIOLET) + "*" if ord(sign) >= _VIOLET else sign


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
        self._start: _State = {"length": 0, "beginning": _Beginning("", 0, len(dictionary), None)}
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
        if sign not in state:
            state[sign] = self._next(state, _tile_of(sign)[0]) if ord(sign) >= _VIOLET else self._grown(state, sign)
        following: _State = state[sign]
        return following

    def _grown(self, state: _State, letter: str) -> _State:
        letters, first, stop, shorter = state["beginning"]
        letters += letter
        shorter = self._start if shorter is None else self._next(shorter, letter)
        first = bisect_left(self._sorted, letters, first, stop)
        if first == stop or not self._sorted[first].startswith(letters):
            return shorter
        stop = bisect_left(self._sorted, letters + chr(_VIOLET), first, stop)
        is_word = self._sorted[first] == letters and len(letters) >= SHORTEST
        length = len(letters) if is_word else shorter["length"]
        return {"length": length, "beginning": _Beginning(letters, first, stop, shorter)}


_READERS: dict[int, Reader] = {}
_shared_reader = lru_cache(maxsize=4)(Reader)  # the games of a vector environment have equal lists


def reader_of(dictionary: Dictionary) -> Reader:
    """It is kept by the dictionary's id, since comparing two long lists would take longer than a step."""
    if (key := id(dictionary)) not in _READERS:
        _READERS[key] = _shared_reader(dictionary)
        weakref.finalize(dictionary, _READERS.pop, key, None)
    return _READERS[key]
