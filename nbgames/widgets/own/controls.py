"""The controls that the moves of a user's own game call for."""

from typing import Any

from nbgames.pictures.own.board import faces_of
from nbgames.rules.marks import Mark
from nbgames.rules.own.moves import ARROWS, is_cell, move_label
from nbgames.widgets.own.targets import Targets

CONTROL_STYLES = ("own/controls.css", "own/targets.css")
KEPT_BUTTONS = 30  # up to so many, a button stays in its place while its move is not legal
MAX_BUTTONS = 1000
CURSOR = "#6cb6ff"
CURSOR_ON_SHAPES = "#4dffd2"  # in blue, a shape would look like a piece of that player's
DIGITS = tuple("1234567890")


class Controls:
    """Learns from the legal moves which controls the game needs.

    Attributes:
        buttons: The moves that have a button.
        has_arrows, has_cells: Whether such a move has been legal. A move that has a shape is no cell.
        cursor: The cell, or the move with a shape, that the keys last pointed at.
        cursor_point: Where that lay, as the pen measures.
    """

    def __init__(self, view: dict[str, Any]) -> None:
        self.buttons: list[Any] = []
        self.has_arrows = self.has_cells = False
        self.cursor_point = (0.0, 0.0)
        self.reset()
        self.see(view)

    def reset(self) -> None:
        self.cursor: Any = None

    def see(self, view: dict[str, Any]) -> None:
        """Take up a new position."""
        self._view, self.targets = view, Targets(view)
        self._rows, self._columns = len(view["cells"]), len(view["cells"][0])

    @property
    def under_cursor(self) -> Any:
        """Among shapes the cursor is only ever on a legal move."""
        if self.cursor is None or not self.targets.shapes:
            return self.cursor if self._is_cell(self.cursor) else None
        return self.cursor if self.targets.is_stop(self.cursor) else self.targets.nearest(self.cursor_point)

    def marks(self) -> list[Mark]:
        color = CURSOR_ON_SHAPES if self.targets.shapes else CURSOR
        return [] if (place := self.under_cursor) is None else [Mark(place, color, "")]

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

    def picture(self, hinted: Any) -> dict[str, Any]:
        self.learn_controls(self._view["actions"])
        legal = set(self._view["actions"])
        keys = {move: key for key, move in self.keyed_buttons().items()}
        shaped = self.targets.shapes
        moves = [*(arrow for arrow in ARROWS if self.has_arrows and arrow not in shaped), *self.buttons]
        cells = [move for move in legal if self._is_cell(move) and move not in shaped]
        return {
            "clickable": sorted(row * self._columns + column for row, column in cells),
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
        face = faces_of(self._view).get(cell)
        return f"Row {cell[0] + 1}, column {cell[1] + 1}, {(face.label or 'filled') if face else 'empty'}."

    def _is_cell(self, move: Any) -> bool:
        return is_cell(move, self._rows, self._columns)
