"""Which pieces Falling Letters deals. A seed's deal must never change, so neither may these tables."""

import math
import unicodedata
from collections.abc import Iterable

from nbgames.rules.arguments import at_most
from nbgames.rules.chance import Rng
from nbgames.rules.errors import short_repr
from nbgames.rules.grid import text_lines, words
from nbgames.rules.letters.pieces import POSES, LetterPiece
from nbgames.rules.letters.well import read_tile, split_tiles
from nbgames.rules.letters.wordlists import Dictionary

MAX_PIECES = 20_000
VIOLET_ONE_IN = 12
# Under this chance, the built-in agent spells a few words at most before the well is full. No list is called too short
# if it has so many words, since they could not be practised.
LEAST_WORD_CHANCE, LONG_LIST = 0.002, 200

# Mostly small pieces, which are easy to read and to fit. With them plain English frequencies keep the well alive for
# a player who looks at only 20 placements a piece, as `python -m benchmarks letters` shows.
SHAPES = {"I2": 30, "I3": 25, "L3": 20, "I4": 7, "O": 6, "T": 4, "J": 3, "L": 3, "S": 1, "Z": 1}

# Letters in a thousand of English text.
ENGLISH = {
    "A": 82, "B": 15, "C": 28, "D": 43, "E": 127, "F": 22, "G": 20, "H": 61, "I": 70, "J": 2, "K": 8, "L": 40, "M": 24,
    "N": 67, "O": 75, "P": 19, "Q": 1, "R": 60, "S": 63, "T": 91, "U": 28, "V": 10, "W": 24, "X": 2, "Y": 20, "Z": 1,
}  # fmt: skip

_VOWELS = "AEIOUÆØŒ" + "ΑΕΗΙΟΥΩ" + "АЕИІОУЫЭЮЯЄ"  # Latin, Greek and Cyrillic


def is_vowel(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter)[0] in _VOWELS and letter not in "ЙЎ"


def deal(chance: Rng, dictionary: Dictionary) -> LetterPiece:
    """The next piece of the seeded order."""
    weights = ENGLISH if dictionary.built_in else dictionary.letter_counts
    shape = _draw(chance, SHAPES)
    letters = [_draw(chance, weights) for _ in POSES[shape][0].cells]
    if len(letters) >= 3 and not any(map(is_vowel, letters)):
        vowels = {letter: weight for letter, weight in weights.items() if is_vowel(letter)}
        if vowels:
            place = chance.below(len(letters))
            letters[place] = _draw(chance, vowels)
    return LetterPiece.spawn(
        shape, tuple(letter + ("*" if chance.below(VIOLET_ONE_IN) == 0 else "") for letter in letters)
    )


def is_playable(dictionary: Dictionary) -> bool:
    """Whether letters that are dealt by a list's frequencies make its words often enough."""
    return len(dictionary) >= LONG_LIST or _word_chance(dictionary) >= LEAST_WORD_CHANCE


def _word_chance(dictionary: Dictionary) -> float:
    """How many of a list's words a run of dealt letters starts with, on average."""
    counts = dictionary.letter_counts
    total = sum(counts.values())
    return sum(math.prod(counts[letter] / total for letter in word) for word in dictionary)


def _draw(chance: Rng, weights: dict[str, int]) -> str:
    return chance.weighted(list(weights), list(weights.values()))


def bar(text: str) -> LetterPiece:
    """The horizontal piece that a text such as `"LE*D"` stands for."""
    tiles = tuple(map(read_tile, split_tiles("".join(text_lines(text[:100])))))
    if not 2 <= len(tiles) <= 4 or len(text) > 100:
        raise ValueError(f"{short_repr(text)} is not a piece; a piece has 2, 3 or 4 letters")
    return LetterPiece.spawn(f"I{len(tiles)}", tiles)


def read_pieces(pieces: Iterable[str] | None) -> tuple[str, ...]:
    """Bars such as `["DATE", "le*d"]` or `"DATE, LE*D"`, each in its clean spelling."""
    if pieces is None:
        return ()
    if not isinstance(pieces, Iterable):
        raise TypeError(f'pieces must be a list such as ["DATE", "LE*D"], not {short_repr(pieces)}')
    bars: list[str] = []
    given = words(" ".join(text_lines(pieces))) if isinstance(pieces, str) else pieces
    for text in at_most(MAX_PIECES, given, "pieces"):
        if not isinstance(text, str):
            raise ValueError(f'pieces[{len(bars)}]: {short_repr(text)} is not a piece; use text such as "LE*D"')
        try:
            bars.append(str(bar(text)))
        except ValueError as error:
            raise ValueError(f"pieces[{len(bars)}]: {error}") from None
    return tuple(bars)
