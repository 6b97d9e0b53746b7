"""Finding words in a line of tiles, and what they score."""

import re
from collections.abc import Container, Sequence

from nbgames.rules.letters.wordlists import SHORTEST

LETTER_VALUES = {
    letter: value
    for value, letters in {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}.items()
    for letter in letters
}

_RUN = re.compile(rf"[^.]{{{SHORTEST},}}")


def letter_value(letter: str) -> int:
    """What a letter is worth; 1 if it is outside the table."""
    return LETTER_VALUES.get(letter, 1)


def word_score(tiles: Sequence[str], chain: int = 1) -> int:
    """The points for a word's tiles, such as `("L", "E*", "D")`, in round number `chain`."""
    violets = sum(tile.endswith("*") for tile in tiles)
    return sum(letter_value(tile[0]) for tile in tiles) * (len(tiles) - 2) * chain << violets


def find_words(line: str, dictionary: Container[str]) -> list[tuple[int, int]]:
    """The start and stop of each word that counts in a row or column such as `"..DATES.OX"`, in reading order."""
    return [span for run in _RUN.finditer(line) for span in _words_in(line, *run.span(), dictionary)]


def _words_in(line: str, start: int, stop: int, dictionary: Container[str]) -> list[tuple[int, int]]:
    """The longest word of a run, the first on a tie, and then the same on either side of it."""
    for length in range(stop - start, SHORTEST - 1, -1):
        for first in range(start, stop - length + 1):
            if line[first : first + length] in dictionary:
                before = _words_in(line, start, first, dictionary)
                after = _words_in(line, first + length, stop, dictionary)
                return [*before, (first, first + length), *after]
    return []
