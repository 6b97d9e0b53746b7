"""Falling Letters as text. A placement names its letters in reading order, where the action has their numbers."""

from typing import Any

from nbgames.rules.actions import TilePlacement, TileTuck
from nbgames.rules.errors import IllegalActionError
from nbgames.rules.events import Cell
from nbgames.rules.letters.game import LettersGame
from nbgames.rules.letters.pieces import POSES, LetterPiece, Order, arrangements
from nbgames.rules.letters.practice import MAX_MISSES
from nbgames.rules.letters.well import HEIGHT, WIDTH
from nbgames.rules.letters.wordlists import capitals
from nbgames.rules.text.base import ending, sketch
from nbgames.rules.text.falling import FallingText
from nbgames.rules.text.verbs import Form, number

LISTED = 30

_LETTERS = {"type": "string", "description": "The piece's letters, in the order in which they fill its shape."}


class LettersText(FallingText[LettersGame]):
    def rules(self) -> str:
        if self.game._practice is not None:
            return (
                "Letter tiles fall into a well. Each word of a list comes in jumbled pieces, from its start: lay them "
                f"side by side so that they spell it. A word of over {WIDTH} letters comes from its end: stack its "
                "pieces upright, to read downwards. A word that goes wrong is swept away and comes again later, but "
                f"{MAX_MISSES} in a row lose."
            )
        words = "English words" if self.game.dictionary.built_in else "Words from a list"
        return (
            f"Letter tiles fall into a well. {words} of 3 or more letters, read across or down, clear and score. "
            "Long words and rare letters score more, and a tile with * doubles. You lose when a new piece has no room."
        )

    def notation(self) -> str:
        return (
            "Write a move as [place TURNS COLUMN LETTERS], such as [place 0 3 CAT]. COLUMN is the piece's leftmost. "
            f"LETTERS are its own, in the order you choose; they fill its shape row by row. {self.keys()}"
        )

    def position(self) -> str:
        game = self.game
        lines = [f"Score {game.score}.", self.well(game.well.tiles(), game.piece.cells)]
        if (practice := game._practice) is not None and game.end_reason is None:
            now = f" These pieces are of {practice.word}." if practice.word else ""
            lines.append(f"To spell: {' '.join(practice.open[:LISTED])}{' ...' * (len(practice.open) > LISTED)}.{now}")
        piece = [f"Next: {_drawn(game.next_piece)}. Falling: {_drawn(game.piece)}, with / between its rows:"]
        return "\n".join(lines + (ending(game.end_reason) or piece + self.poses()))

    def placing(self) -> Form:
        return Form("place", {"turns": number(4), "column": number(WIDTH), "letters": _LETTERS}, self._placement)

    def tucking(self) -> Form:
        fields = {"turns": number(4), "column": number(WIDTH), "row": number(HEIGHT), "letters": _LETTERS}
        return Form("tuck", fields, self._tuck)

    def words_of(self, action: Any) -> tuple[Any, ...]:
        *place, order = action
        return "tuck" if isinstance(action, TileTuck) else "place", *place, self._read_off(action.turns, order)

    def cells_after(self, turns: int) -> tuple[Cell, ...]:
        return POSES[self.game.piece.position.shape][turns].cells

    def places(self) -> list[tuple[int, int]]:
        return list(self.game.offered())

    def _read_off(self, turns: int, order: Order) -> str:
        return "".join(
            self.game.piece.dealt[tile] for _, tile in sorted(zip(self.cells_after(turns), order, strict=True))
        )

    def _placement(self, turns: int, column: int, letters: str) -> TilePlacement:
        turns = self.offered_turns(turns, column)
        return TilePlacement(turns, column, self._order(turns, letters))

    def _tuck(self, turns: int, column: int, row: int, letters: str) -> TileTuck:
        turns = self.alike_turns(turns)[0]
        return TileTuck(turns, column, row, self._order(turns, letters))

    def _order(self, turns: int, letters: str) -> Order:
        dotted = letters.replace("i", "İ") if "İ" in self.game.piece.letters else letters
        wanted = "".join(sign for sign in capitals(dotted) if sign.isalpha() or sign == "*")
        orders = {self._read_off(turns, order): order for order in arrangements(self.game.piece.dealt)}
        # A star matters only where a letter comes both plain and violet; a model often drops it, or adds Markdown's.
        alike = [text for text in orders if text.replace("*", "") == wanted.replace("*", "")]
        if not alike:
            raise IllegalActionError(f"the piece has the letters {self.game.piece.letters}, not {letters}")
        return orders[next((text for text in alike if wanted.startswith(text)), alike[0])]


def _drawn(piece: LetterPiece) -> str:
    return sketch(dict(zip(piece.cells, piece.tiles, strict=True)))
