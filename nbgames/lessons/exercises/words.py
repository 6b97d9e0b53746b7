"""Lesson 6: finding words."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from nbgames.lessons.exercises import Case, equals, same_members
from nbgames.rules import LettersGame
from nbgames.rules.letters.spelling import find_words
from nbgames.rules.letters.well import HEIGHT, WIDTH

_WORDS = "ANT ART CAR CARD CARE CARES CART CAT COT CUT DATE EAR EAT RAT STAR START TAR TART TEA"


def _trie(words: Iterable[str]) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node["$"] = word
    return root


def _case(line: str, arguments: tuple[Any, ...], judge: Any, words: str = _WORDS) -> Case:
    game = LettersGame(0, board=line.ljust(WIDTH, "."), words=words.split())
    marks = [(HEIGHT - 1, column) for column in range(len(line))]
    return Case(arguments, judge, game, marks, f"on {line!r}, with a list of only these words: {words}")


def longest_word() -> Iterator[Case]:
    lines = ("XCATX", "TEA", "XYZ", "QCARESQ", "CATXSTART", "CUTXRAT", "RATXCUT", "CA.T", "EAR..DATE", "CUTART")
    for line in lines:
        found = [line[start:stop] for start, stop in find_words(line, _WORDS.split())]
        yield _case(line, (line, set(_WORDS.split())), equals(max(found, key=len, default="")))
    yield _case("STARXTEA", ("STARXTEA", {"TEA"}), equals("TEA"), words="TEA")


def completions() -> Iterator[Case]:
    for prefix in ("DA", "CA", "CAR", "STAR", "TEA", "CX", "CARDS"):
        expected = {word for word in _WORDS.split() if word.startswith(prefix)}
        yield _case(prefix, (_trie(_WORDS.split()), prefix), same_members(expected))


def matches() -> Iterator[Case]:
    for pattern in ("C.T", "CAR.", ".AR", "CAT", "..T", "X..", "S...", "CAR..", "..."):
        expected = {word for word in _WORDS.split() if re.fullmatch(pattern, word)}
        yield _case(pattern, (_trie(_WORDS.split()), pattern), same_members(expected))


EXERCISES = {cases.__name__: cases for cases in (longest_word, completions, matches)}
