"""BlockDrop 3D and Tetris as text."""

from typing import Any

from nbgames.rules.actions import Placement, Tuck
from nbgames.rules.events import Cell
from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.rules.tetromino.well import POSES, Piece
from nbgames.rules.text.base import ending
from nbgames.rules.text.falling import FallingText
from nbgames.rules.text.verbs import Form, number


class TetrominoText(FallingText[TetrominoGame]):
    def rules(self) -> str:
        settings = self.game.settings
        told = [
            "Pieces fall into a well. Full rows clear: 1 to 4 at once score 100, 300, 500 or 800, times the "
            "level. You lose when a new piece has no room, so avoid holes."
        ]
        if settings.bag:
            told.append("Each bag of seven has all kinds.")
        if settings.hold:
            told.append("Once a piece, [hold] swaps it with the held one, or with the next if none is held.")
        return " ".join(told)

    def notation(self) -> str:
        return (
            "Write a move as [place TURNS COLUMN], such as [place 0 3]: the piece turns clockwise, its leftmost cell "
            f"goes to COLUMN, and it drops. {self.keys()}"
        )

    def position(self) -> str:
        game = self.game
        settled = [["." if cell == "." else "#" for cell in row] for row in game.board.splitlines()]
        lines = [f"Score {game.score}, lines {game.lines}, level {game.level}.", self.well(settled, game.piece.cells)]
        coming = f"Next: {', '.join(game.coming)}. " if game.settings.preview else ""
        used = "" if game.can_hold else " (no hold until this piece locks)"
        held = f"Held: {game.held or 'none'}{used}. " if game.settings.hold else ""
        piece = [f"{held}{coming}Falling: {game.piece.kind}, with / between its rows:", *self.poses()]
        return "\n".join(lines + (ending(game.end_reason) or piece))

    def placing(self) -> Form:
        def make(turns: int, column: int) -> Placement:
            return Placement(self.offered_turns(turns, column), column)

        return Form("place", {"turns": number(4), "column": number(self.game.settings.columns)}, make)

    def tucking(self) -> Form:
        def make(turns: int, column: int, row: int) -> Tuck:
            return Tuck(self.alike_turns(turns)[0], column, row)

        settings = self.game.settings
        return Form(
            "tuck", {"turns": number(4), "column": number(settings.columns), "row": number(settings.rows)}, make
        )

    def words_of(self, action: Any) -> tuple[Any, ...]:
        return ("tuck" if isinstance(action, Tuck) else "place", *action)

    def cells_after(self, turns: int) -> tuple[Cell, ...]:
        kind = self.game.piece.kind
        return Piece(kind, turns % len(POSES[kind])).cells

    def places(self) -> list[tuple[int, int]]:
        return [(placement.turns, placement.column) for placement in self.game.offered()]
