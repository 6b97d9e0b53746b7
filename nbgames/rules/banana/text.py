"""Banana Merge as text."""

from typing import Any

from nbgames.rules.actions import Drop, Smash
from nbgames.rules.banana.board import HEIGHT, WIDTH, rows_of
from nbgames.rules.banana.game import BananaGame
from nbgames.rules.text.base import ending, grid, sketch
from nbgames.rules.text.verbs import Form, VerbText, number


class BananaText(VerbText[BananaGame]):
    def rules(self) -> str:
        return (
            "Put one of three pieces on empty cells; pieces never turn. Each block scores 2. Neighbours of the same "
            "colour and value merge into one of twice the value, which you score. Then blocks fall, and each full row "
            "clears for 100. The game ends when no piece fits or no move is left."
        )

    def notation(self) -> str:
        drop = "Write a move as [drop PIECE ROW COLUMN], such as [drop 0 5 2]: the piece's top left block goes there."
        boosters = " [smash ROW COLUMN] removes a block and [shuffle] deals new pieces; they cost no move."
        return drop + boosters * self.game.working_boosters

    def position(self) -> str:
        game = self.game
        boosters = f", smashes {game.hammers}, shuffles {game.shuffles}" if game.working_boosters else ""
        pieces = [
            f"PIECE {index}: {sketch(dict.fromkeys(bunch.cells(), '@'))} of {bunch.color}{bunch.value}"
            for index, bunch in enumerate(game.queue)
        ]
        lines = [
            f"Score {game.score}, moves left {game.moves}{boosters}.",
            f"A block is a colour and a value. Empty rows are left out; 0 is the top and {HEIGHT - 1} the lowest.",
            grid([[str(cell or ".") for cell in row] for row in rows_of(game.cells)]),
        ]
        return "\n".join(lines + (ending(game.end_reason) or ["The pieces, with / between their rows:", *pieces]))

    def forms(self) -> list[Form]:
        cell = {"row": number(HEIGHT), "column": number(WIDTH)}
        drop = Form("drop", {"piece": number(len(self.game.queue)), **cell}, Drop)
        return [drop, Form("smash", cell, Smash), Form("shuffle")] if self.game.working_boosters else [drop]

    def words_of(self, action: Any) -> tuple[Any, ...]:
        return ("drop" if isinstance(action, Drop) else "smash", *action)
