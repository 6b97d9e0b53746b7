"""The picture of a user's own game."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

from nbgames.pictures.own import board
from nbgames.pictures.pen import Box
from nbgames.pictures.sprites import ease_out
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.events import Cell, Event, GameOver
from nbgames.rules.own.game import GridGame
from nbgames.rules.own.moves import is_cell, move_label
from nbgames.rules.own.text import author_help
from nbgames.running import author
from nbgames.session.session import Session
from nbgames.widgets.own.controls import CONTROL_STYLES, Controls
from nbgames.widgets.renderers.canvas import CanvasRenderer
from nbgames.widgets.renderers.sheets import Layers, Sheet

POP = 0.14  # seconds in which a changed cell grows to its size

ENDINGS = {
    "won": "You won!",
    "lost": "Game over",
    "no_moves": "No moves left",
    "goal_reached": "Goal reached!",
    "out_of_moves": "Out of moves",
}


class GridRenderer(CanvasRenderer[GridGame]):
    """Draws the board, and tells the page what stands beside it."""

    script = "own/own.js"
    styles: ClassVar[tuple[str, ...]] = ("core/key-line.css", *CONTROL_STYLES, "own/own.css")
    sheets: ClassVar[Mapping[str, Sheet]] = {"grid": Sheet(480, 480, layers=2, fluid=True, background=board.BACKGROUND)}

    def __init__(self, session: Session[GridGame], *arguments: Any) -> None:
        self._view = self._painted = author.muted(type(session.game), session.game.view)
        self._viewed, self._controls = session.game, Controls(self._view)
        self._shows_score = False
        super().__init__(session, *arguments)
        self.setup["help"] = author_help(type(self.game))

    @property
    def layout(self) -> board.Layout:
        return board.lay_out(Box(0, 0, *self.canvases.size("grid")), self.game.rows, self.game.columns)

    @property
    def controls(self) -> Controls:
        if self.game is not self._viewed:
            author.muted(type(self.game), self._look)
        return self._controls

    @property
    def shows_score(self) -> bool:
        """Once it has been other than 0, or if the goal names it."""
        goal = engine(self.game).goal
        self._shows_score |= self.game.score != 0 or bool(goal and goal.score)
        return self._shows_score

    def _look(self) -> None:
        if self.game is not self._viewed:  # a position never changes, so it is looked at once
            self._view, self._viewed = self.game.view(), self.game
            self._controls.see(self._view)

    def reset(self) -> None:
        self._moved_at = -math.inf
        self._popping: set[Cell] | None = set()  # `None` until a frame has found what the last move changed

    def animate(self, before: GridGame, events: list[Event]) -> None:
        if self.game.tick_ms is None:
            self._moved_at, self._popping = self.session.now(), None
        if not events:
            self.announce_quiet_move()

    def announce_quiet_move(self) -> None:
        self.say(f"Score {board.score_text(self.game.score)}.")

    def sprites(self, now: float) -> tuple[Mapping[str, Layers], bool]:
        self._look()
        last, self._painted = self._painted, self._view
        if self._popping is None:
            before = board.faces_of(last)
            self._popping = {cell for cell, face in board.faces_of(self._view).items() if face != before.get(cell)}
        grown = 1 if self.views.reduced_motion else ease_out((now - self._moved_at) / POP)
        self.settling = grown < 1
        scales = dict.fromkeys(self._popping, 0.72 + 0.28 * grown)
        return {"grid": board.layers(self._view, self.layout, self.marks, scales)}, grown < 1

    def picture(self) -> dict[str, Any]:
        game = self.game
        return (
            super().picture()
            | self.controls.picture(self.hinted)
            | {
                "score": board.score_text(game.score),
                "showsScore": self.shows_score,
                "caption": self._view.get("caption"),
                "ending": ENDINGS.get(game.end_reason or ""),
                "grid": list(self.layout.grid),
                "size": [game.rows, game.columns],
            }
        )

    def hint_words(self, action: Action) -> str:
        if action in self.controls.targets.shapes:
            return self.controls.targets.words(action)
        places = self.hint_labels(action) if self._is_cell(action) else {}
        return super().hint_words(action) if places and all(map(self._is_cell, places)) else f"{move_label(action)}."

    def announcement(self, event: Event) -> str | None:
        return (
            f"{ENDINGS[event.reason]} Score {board.score_text(self.game.score)}."
            if isinstance(event, GameOver)
            else None
        )

    def _is_cell(self, move: Any) -> bool:
        return is_cell(move, self.game.rows, self.game.columns)
