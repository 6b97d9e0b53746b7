"""Spelling practice: the words of a list are dealt one after another, each cut into jumbled pieces.

A seed's deal must never change, so neither may the way in which a word is cut.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import accumulate, pairwise, permutations
from typing import Any, NamedTuple

from nbgames.rules.chance import Rng
from nbgames.rules.events import Cell
from nbgames.rules.fields import Field
from nbgames.rules.letters.deal import MAX_PIECES, read_pieces
from nbgames.rules.letters.well import EMPTY, HEIGHT, WIDTH, LetterWell
from nbgames.rules.letters.wordlists import WordList, WordSource, read_list

MAX_WORDS = 1000
MAX_MISSES = 10  # in a row
TOO_MANY_MISSES = "too_many_misses"


def read_spelling(source: WordSource | None) -> WordList | None:
    if source is None:
        return None
    words = read_list(source, stacklevel=4)
    if len(words) > MAX_WORDS:
        raise ValueError(f"spell= takes at most {MAX_WORDS:,} words, not {len(words):,}; words= takes a dictionary")
    return words


def stands_up(word: str) -> bool:
    """A word that is wider than the well is built upwards, from its end."""
    return len(word) > WIDTH


def cut(word: str, chance: Rng) -> tuple[str, ...]:
    """A word's pieces as they are dealt. They have two or three letters, since four take too long to shuffle."""
    pairs = -len(word) % 3
    sizes = chance.shuffled([2] * pairs + [3] * ((len(word) - 2 * pairs) // 3))
    right = [word[start:stop] for start, stop in pairwise(accumulate(sizes, initial=0))]
    # A pair that was always the wrong way round would need no thought.
    pieces = [part if len(part) == 2 and chance.below(2) else _jumbled(part, chance) for part in right]
    if pieces == right:
        pieces = [_jumbled(part, chance) for part in right]
    return tuple(reversed(pieces) if stands_up(word) else pieces)


def _jumbled(letters: str, chance: Rng) -> str:
    return chance.choice(sorted(set(map("".join, permutations(letters))) - {letters}) or [letters])


class Practice(NamedTuple):
    """Where a spelling practice stands.

    Attributes:
        words: The list.
        open: Its words that are yet to be spelled.
        word: The one whose pieces are falling; empty while they are the game's given `pieces`.
        pieces: Its pieces after the falling one.
        next_word: The one after it, and `next_pieces` are its pieces. They are cut early, for the preview.
        misses: Words that went wrong since one was last spelled.
    """

    words: tuple[str, ...]
    open: tuple[str, ...]
    word: str
    pieces: tuple[str, ...]
    next_word: str
    next_pieces: tuple[str, ...]
    misses: int = 0

    @classmethod
    def begin(cls, words: tuple[str, ...], given: tuple[str, ...], chance: Rng) -> "Practice":
        return cls(words, words, "", given, words[0], cut(words[0], chance))

    @property
    def counting(self) -> frozenset[str]:
        """The words that clear now. Shorter ones wait, or FRIEND would go from under FRIENDLY."""
        return frozenset(word for word in self.open if len(word) >= len(self.word))

    @property
    def preview(self) -> str:
        return (self.pieces or self.next_pieces)[0]

    def ticked(self, spelled: str) -> "Practice":
        left = tuple(word for word in self.open if word != spelled)
        return self._replace(open=left, pieces=() if self.word == spelled else self.pieces, misses=0)

    def dealt(self, chance: Rng) -> tuple[str, "Practice"]:
        """The next piece, and what is left. Some word must be open."""
        if self.pieces:
            return self.pieces[0], self._replace(pieces=self.pieces[1:])
        word, pieces = self.next_word, self.next_pieces
        if word not in self.open:  # it was spelled with the letters of another
            pieces = cut(word := self._after(word), chance)
        following = self._after(word)
        return pieces[0], Practice(
            self.words, self.open, word, pieces[1:], following, cut(following, chance), self.misses
        )

    def recut(self, chance: Rng) -> "Practice":
        """With the next word cut anew, unless the preview has begun to show it."""
        return self._replace(next_pieces=cut(self.next_word, chance)) if self.pieces else self

    def goes_on(self, falling: str) -> bool:
        """Whether this can be the state of a game that is not over, with a piece of these letters in play."""
        fits = self.word in self.open and Counter(falling + "".join(self.pieces)) <= Counter(self.word)
        return bool(self.open) and self.misses < MAX_MISSES and (fits or not self.word)

    def _after(self, word: str) -> str:
        """The list's next open word. After the last come those that were missed."""
        start, left = self.words.index(word) + 1, set(self.open)
        return next(other for other in self.words[start:] + self.words[:start] if other in left)

    def slots(self, well: LetterWell, falling: int, right: bool) -> dict[Cell, str]:
        """Where the rest of the word goes, with a piece of so many letters in play: each empty cell's letter.

        They are in the order of filling, and there are none once the word has gone wrong. Unless the tiles that
        have been laid must be `right`, any will do, so that the slots give no mistake away.
        """
        letters = self.word[::-1] if stands_up(self.word) else self.word
        laid = len(letters) - falling - sum(map(len, self.pieces))
        floors = [HEIGHT - 1 - len(column.lstrip(EMPTY)) for column in well.columns()]
        for cells in self._lines() if self.word else ():
            row, column = cells[laid]
            rests = floors[column] == row if stands_up(self.word) else all(floors[c] == row for _, c in cells[laid:])
            there = "".join(well.rows[row][column] for row, column in cells[:laid])
            if rests and (there == letters[:laid] if right else EMPTY not in there):
                return dict(zip(cells[laid:], letters[laid:], strict=True))
        return {}

    def _lines(self) -> Iterator[list[Cell]]:
        """Every run of cells that could hold the word: low ones first, and then those under a new piece."""
        length = len(self.word)
        for row in reversed(range(HEIGHT)):
            if not stands_up(self.word):
                for left in sorted(range(WIDTH - length + 1), key=lambda left: abs(2 * left + length - WIDTH)):
                    yield [(row, left + step) for step in range(length)]
            elif row + 1 >= length:
                for column in sorted(range(WIDTH), key=lambda column: abs(2 * column + 1 - WIDTH)):
                    yield [(row - step, column) for step in range(length)]

    def saved(self) -> dict[str, Any]:
        return {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in self._asdict().items()
            if name != "open"
        }

    @classmethod
    def restore(cls, saved: Field, dictionary: Collection[str], spelled: Collection[str]) -> "Practice":
        words = tuple(word.text() for word in saved["words"].items(1, MAX_WORDS))
        if sorted(words) != sorted(dictionary):
            saved["words"].fail("these are not the words of this game's dictionary")
        word, next_word = saved["word"].text(), saved["next_word"].text()
        if not {word or next_word, next_word} <= set(words):
            saved.fail("its word or its next word is not on its list")
        pieces, next_pieces = _saved_pieces(saved["pieces"], 0), _saved_pieces(saved["next_pieces"], 1)
        if sorted("".join(next_pieces)) != sorted(next_word):
            saved["next_pieces"].fail(f"these are not the letters of {next_word}")
        left = tuple(each for each in words if each not in spelled)
        return cls(words, left, word, pieces, next_word, next_pieces, saved["misses"].integer(0, MAX_MISSES))


def _saved_pieces(saved: Field, least: int) -> tuple[str, ...]:
    with saved.blame():
        return read_pieces([piece.text() for piece in saved.items(least, MAX_PIECES)])
