"""The picture of a user's own game."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

from nbgames.pictures.own import board, flat
from nbgames.pictures.own.motion import Ids, Motion
from nbgames.pictures.pen import Box
from nbgames.rules.actions import Action
from nbgames.rules.events import Event, GameOver
from nbgames.rules.marks import HIGHLIGHT
from nbgames.rules.own import playing
from nbgames.rules.own.drawing import ShapeList
from nbgames.rules.own.game import GridGame
from nbgames.rules.own.moves import ARROWS, is_cell, move_label
from nbgames.rules.own.text import author_help
from nbgames.running import author
from nbgames.session.session import Jump, Session
from nbgames.widgets.own.controls import CONTROL_STYLES, Controls
from nbgames.widgets.renderers.canvas import CanvasRenderer
from nbgames.widgets.renderers.sheets import Layers, Sheet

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
    hint_color = HIGHLIGHT  # white would be lost on a light board
    styles: ClassVar[tuple[str, ...]] = ("core/key-line.css", *CONTROL_STYLES, "own/own.css", "own/standing.css")
    sheets: ClassVar[Mapping[str, Sheet]] = {"grid": Sheet(480, 480, layers=2, fluid=True, background=board.BACKGROUND)}

    def __init__(self, session: Session[GridGame], *arguments: Any) -> None:
        self._view, self._ids = author.muted(type(session.game), partial(_seen, session.game))
        self._viewed, self._controls = session.game, Controls(self._view)
        self._painted, self._motion = session.game, Motion(self._view, self._ids)
        self._has_score = False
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
        self._has_score |= flat.has_score(self.game)
        return self._has_score

    @property
    def offers_moves(self) -> bool:
        """Whether the page is told the legal moves."""
        return True

    def flat_size(self, name: str) -> tuple[float, float]:
        width, height = flat.size_of(self.game)
        return width, height - 56  # the page has the heading

    def _look(self) -> None:
        if self.game is not self._viewed:  # a position never changes, so it is looked at once
            (self._view, self._ids), self._viewed = _seen(self.game), self.game
            self._controls.see(self._view)

    def reset(self) -> None:
        self._has_moved = False  # since the last frame; after a jump things slide, but nothing pops up

    def jumped(self, cause: Jump) -> None:
        super().jumped(cause)
        self.effect("jump")  # the page puts back a piece that is picked up

    def animate(self, before: GridGame, events: list[Event]) -> None:
        self._has_moved = True
        if not events:
            self.announce_quiet_move()

    def announce_quiet_move(self) -> None:
        if words := self.standing_words():
            self.say(words)

    def sprites(self, now: float) -> tuple[Mapping[str, Layers], bool]:
        self._look()
        self._follow(now)
        moment = self._motion.at(now)
        self.settling = any(moment)
        return {"grid": board.layers(self._view, self.layout, self.marks, moment)}, self.settling

    def _follow(self, now: float) -> None:
        """Set out for the position that is shown. Nothing slides to another deal, or on a board of another size."""
        last, game = self._painted, self.game
        if self.views.reduced_motion or (last.seed, last.rows, last.columns) != (game.seed, game.rows, game.columns):
            self._motion = Motion(self._view, self._ids)
        elif game is not last:
            tick = math.inf if game.tick_ms is None else game.tick_ms / 1000
            self._motion.go_to(self._view, self._ids, now, self._has_moved and game.tick_ms is None, tick)
        self._painted, self._has_moved = game, False

    def picture(self) -> dict[str, Any]:
        game = self.game
        return (
            super().picture()
            | self.controls.picture(self.hinted, not self.offers_moves)
            | {
                "score": board.score_text(game.score),
                "showsScore": self.shows_score,
                "caption": self._view.get("caption") if self.levels is None else self.levels.caption(),
                "ending": ENDINGS.get(game.end_reason or ""),
                "grid": list(self.layout.grid),
                "size": [game.rows, game.columns],
            }
        )

    def aimed(self, action: Action, by_hint: bool) -> None:
        super().aimed(action, by_hint)
        if action in ARROWS and not by_hint and self.session.highlights.pointed is None:
            self._hint_marks = tuple(
                mark for mark in self._hint_marks if mark.place not in ARROWS
            )  # they would flicker

    def hint_words(self, action: Any) -> str:
        if action in self.controls.targets.shapes:
            return self.controls.targets.words(action)
        if self.controls.form(action) in ("drag", "choice"):
            return f"{self.controls.words(action)}."
        places = self.hint_labels(action) if self._is_cell(action) else {}
        return super().hint_words(action) if places and all(map(self._is_cell, places)) else f"{move_label(action)}."

    def standing_words(self) -> str:
        return f"Score {board.score_text(self.game.score)}." if self.shows_score else ""

    def announcement(self, event: Event) -> str | None:
        return f"{ENDINGS[event.reason]} {self.standing_words()}".rstrip() if isinstance(event, GameOver) else None

    def _is_cell(self, move: Any) -> bool:
        return is_cell(move, self.game.rows, self.game.columns)


def _seen(game: GridGame) -> tuple[dict[str, Any], Ids]:
    """The game's view, and the ids that are left out of it."""
    pen = ShapeList()
    return playing.view(game, pen), pen.ids
