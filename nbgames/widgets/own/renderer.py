"""The picture of a user's own game, and the controls that its moves call for."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

from nbgames.pictures import own
from nbgames.pictures.pen import Box
from nbgames.pictures.sprites import ease_out
from nbgames.rules.actions import Action
from nbgames.rules.events import Cell, Event, GameOver
from nbgames.rules.marks import Mark
from nbgames.rules.own.game import GridGame
from nbgames.rules.own.moves import ARROWS, is_cell, move_label
from nbgames.rules.own.text import author_help
from nbgames.running import author
from nbgames.session.session import Session
from nbgames.widgets.own.targets import Targets
from nbgames.widgets.renderers.canvas import CanvasRenderer
from nbgames.widgets.renderers.sheets import Layers, Sheet

POP = 0.14  # seconds in which a changed cell grows to its size
KEPT_BUTTONS = 30  # up to so many, a button stays in its place while its move is not legal
MAX_BUTTONS = 1000
CURSOR = "#6cb6ff"
CURSOR_ON_SHAPES = "#4dffd2"  # in blue, a shape would look like a piece of that player's
DIGITS = tuple("1234567890")

ENDINGS = {
    "won": "You won!",
    "lost": "Game over",
    "no_moves": "No moves left",
    "goal_reached": "Goal reached!",
    "out_of_moves": "Out of moves",
}


class GridRenderer(CanvasRenderer[GridGame]):
    """Learns from the legal moves which controls the game needs.

    Attributes:
        buttons: The moves that have a button.
        has_arrows, has_cells: Whether such a move has been legal. A move that has a shape is no cell.
        cursor: The cell, or the move with a shape, that the keys last pointed at.
        cursor_point: Where that lay, as the pen measures.
    """

    script = "own/own.js"
    styles: ClassVar[tuple[str, ...]] = ("core/key-line.css", "own/own.css", "own/targets.css")
    sheets: ClassVar[Mapping[str, Sheet]] = {"grid": Sheet(480, 480, layers=2, fluid=True, background=own.BACKGROUND)}

    def __init__(self, session: Session[GridGame], *arguments: Any) -> None:
        self._view = self._painted = author.muted(type(session.game), session.game.view)
        self._viewed, self._targets = session.game, Targets(self._view)
        self.cursor_point = (0.0, 0.0)
        self.buttons: list[Any] = []
        self.has_arrows = self.has_cells = False
        super().__init__(session, *arguments)
        self.setup["help"] = author_help(type(self.game))

    @property
    def layout(self) -> own.Layout:
        return own.lay_out(Box(0, 0, *self.canvases.size("grid")), self.game.rows, self.game.columns)

    @property
    def targets(self) -> Targets:
        if self.game is not self._viewed:
            author.muted(type(self.game), self._look)
        return self._targets

    def _look(self) -> None:
        if self.game is not self._viewed:  # a position never changes, so it is looked at once
            self._view, self._viewed = self.game.view(), self.game
            self._targets = Targets(self._view)

    @property
    def under_cursor(self) -> Any:
        """Among shapes the cursor is only ever on a legal move."""
        if self.cursor is None or not self.targets.shapes:
            return self.cursor if self._is_cell(self.cursor) else None
        return self.cursor if self.targets.is_stop(self.cursor) else self.targets.nearest(self.cursor_point)

    def reset(self) -> None:
        self.cursor: Any = None
        self._moved_at = -math.inf
        self._popping: set[Cell] | None = set()  # `None` until a frame has found what the last move changed

    def animate(self, before: GridGame, events: list[Event]) -> None:
        if self.game.tick_ms is None:
            self._moved_at, self._popping = self.session.now(), None
        if not events:
            self.announce_quiet_move()

    def announce_quiet_move(self) -> None:
        self.say(f"Score {own.score_text(self.game.score)}.")

    def sprites(self, now: float) -> tuple[Mapping[str, Layers], bool]:
        self._look()
        last, self._painted = self._painted, self._view
        if self._popping is None:
            before = own.faces_of(last)
            self._popping = {cell for cell, face in own.faces_of(self._view).items() if face != before.get(cell)}
        grown = 1 if self.views.reduced_motion else ease_out((now - self._moved_at) / POP)
        self.settling = grown < 1
        color = CURSOR_ON_SHAPES if self.targets.shapes else CURSOR
        cursor = [] if (place := self.under_cursor) is None or self.card else [Mark(place, color, "")]
        scales = dict.fromkeys(self._popping, 0.72 + 0.28 * grown)
        return {"grid": own.layers(self._view, self.layout, [*self.marks, *cursor], scales)}, grown < 1

    def learn_controls(self, legal: list[Any]) -> None:
        shaped = self.targets.shapes
        cells = {move for move in legal if self._is_cell(move) and move not in shaped}
        self.has_cells |= bool(cells)
        self.has_arrows |= any(arrow in legal for arrow in ARROWS)
        others = [move for move in legal if move not in cells and move not in ARROWS and move not in shaped]
        known = [move for move in dict.fromkeys(self.buttons + others) if move not in shaped]
        self.buttons = known if len(known) <= KEPT_BUTTONS else others[:MAX_BUTTONS]

    def keyed_buttons(self) -> dict[str, Any]:
        """The move of each digit's key: the one that shows that digit, or if none shows any, the one in that place."""
        labelled = {move_label(move): move for move in self.buttons if move_label(move) in DIGITS}
        return {f"button_{digit}": move for digit, move in labelled.items() or zip(DIGITS, self.buttons, strict=False)}

    def picture(self) -> dict[str, Any]:
        self.learn_controls(self._view["actions"])
        game, legal, hinted = self.game, set(self._view["actions"]), self.hinted
        keys = {move: key for key, move in self.keyed_buttons().items()}
        shaped = self.targets.shapes
        moves = [*(arrow for arrow in ARROWS if self.has_arrows and arrow not in shaped), *self.buttons]
        cells = [move for move in legal if self._is_cell(move) and move not in shaped]
        return super().picture() | {
            "score": own.score_text(game.score),
            "ending": ENDINGS.get(game.end_reason or ""),
            "grid": list(self.layout.grid),
            "size": [game.rows, game.columns],
            "clickable": sorted(row * game.columns + column for row, column in cells),
            "targets": self.targets.outlines,
            "hasArrows": self.has_arrows,
            "hasCells": self.has_cells,
            "buttons": [
                {
                    "move": repr(move),
                    "label": move_label(move),
                    "arrow": move in ARROWS,
                    "key": keys.get(move),
                    "legal": move in legal,
                    "hinted": move == hinted,
                }
                for move in moves
            ],
        }

    def describe(self, cell: Any) -> str:
        """A cell, or a move that has a shape, for a screen reader."""
        if cell in self.targets.shapes:
            return self.targets.words(cell)
        face = own.faces_of(self._view).get(cell)
        return f"Row {cell[0] + 1}, column {cell[1] + 1}, {(face.label or 'filled') if face else 'empty'}."

    def hint_words(self, action: Action) -> str:
        if action in self.targets.shapes:
            return self.targets.words(action)
        places = self.hint_labels(action) if self._is_cell(action) else {}
        return super().hint_words(action) if places and all(map(self._is_cell, places)) else f"{move_label(action)}."

    def announcement(self, event: Event) -> str | None:
        return (
            f"{ENDINGS[event.reason]} Score {own.score_text(self.game.score)}." if isinstance(event, GameOver) else None
        )

    def _is_cell(self, move: Any) -> bool:
        return is_cell(move, self.game.rows, self.game.columns)
