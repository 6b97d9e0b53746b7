"""The controls that the moves of a user's own game call for. The page has the cursor, and is told what is legal."""

from collections import defaultdict
from typing import Any

from nbgames.pictures.own.marks import erases
from nbgames.rules.own.moves import ARROWS, is_cell, is_choice, is_drag, move_label
from nbgames.widgets.own.targets import Targets

CONTROL_STYLES = ("own/controls.css", "own/targets.css")
KEPT_BUTTONS = 30  # up to so many, a button stays in its place while its move is not legal
KEPT_CHOICES = 60  # the same for the keys of the pad
MAX_BUTTONS = 1000
DIGITS = tuple("1234567890")
ERASERS = ("", 0)  # the choices that Backspace plays, the better one first


class Controls:
    """Learns from the legal moves which controls the game needs.

    Attributes:
        buttons: The moves that have a button.
        choices: What the keys of the pad show.
        forms: Those that a legal move has had.
    """

    def __init__(self, view: dict[str, Any]) -> None:
        self.buttons: list[Any] = []
        self.choices: list[str] = []
        self.forms: set[str] = set()
        self.see(view)

    def see(self, view: dict[str, Any]) -> None:
        """Take up a new position."""
        self._view, self.targets = view, Targets(view)
        self._size = len(view["cells"]), len(view["cells"][0])

    def form(self, move: Any) -> str:
        """How a move is played: as a "shape", "cell", "drag", "choice", "arrow" or "button"."""
        if move in self.targets.shapes:
            return "shape"
        for name, has_form in ("cell", is_cell), ("choice", is_choice), ("drag", is_drag):
            if has_form(move, *self._size):
                return name
        return "arrow" if move in ARROWS else "button"

    def learn(self, legal: list[Any]) -> dict[str, list[Any]]:
        """Make room for these moves, and return them by their forms."""
        moves = defaultdict(list)
        for move in legal:
            moves[self.form(move)].append(move)
        self.forms |= {*moves, *("arrow" for arrow in ARROWS if arrow in legal)}  # also an arrow that has a shape
        choices = {str(choice) for *_, choice in moves["choice"]}
        known = choices.union(self.choices)
        self.choices = sorted(known if len(known) <= KEPT_CHOICES else choices, key=_place_on_pad)
        buttons = [move for move in dict.fromkeys(self.buttons + moves["button"]) if move not in self.targets.shapes]
        self.buttons = buttons if len(buttons) <= KEPT_BUTTONS else moves["button"][:MAX_BUTTONS]
        return moves

    def keyed_buttons(self) -> dict[str, Any]:
        """The move of each digit's key: the one that shows that digit, or if none shows any, the one in that place."""
        if any(choice.startswith(DIGITS) for choice in self.choices):  # the digits are for typing
            return {}
        labelled = {move_label(move): move for move in self.buttons if move_label(move) in DIGITS}
        return {f"button_{digit}": move for digit, move in labelled.items() or zip(DIGITS, self.buttons, strict=False)}

    def picture(self, hinted: Any, is_agents_turn: bool = False) -> dict[str, Any]:
        """The `Controls` of static/own/places.js. An agent's moves are left out, since they may tell what it holds."""
        offered = [] if is_agents_turn else self._view["actions"]
        moves, legal = self.learn(offered), set(offered)
        keys = {move: key for key, move in self.keyed_buttons().items()}
        arrows = [arrow for arrow in ARROWS if "arrow" in self.forms and arrow not in self.targets.shapes]
        numbers = {choice: number for number, choice in enumerate(self.choices)}
        drags, choices = defaultdict(list), defaultdict(list)
        for start, end in moves["drag"]:
            drags[self._number(start)].append(self._number(end))
        for *cell, choice in moves["choice"]:
            choices[self._number(cell)].append(numbers[str(choice)])
        has_cells = not self.forms.isdisjoint(("cell", "drag", "choice"))
        return {
            "forms": sorted(self.forms),
            "faces": [_face_words(face) for row in self._view["cells"] for face in row] if has_cells else [],
            "clickable": sorted(map(self._number, moves["cell"])),
            "drags": dict(drags),
            "pad": self.choices,
            "choices": dict(choices),
            "hintedChoice": [self._number(hinted), str(hinted[2])] if self.form(hinted) == "choice" else None,
            "targets": self.targets.outlines(legal),
            "buttons": [
                {
                    "move": repr(move),
                    "label": move_label(move),
                    "arrow": move in ARROWS,
                    "key": keys.get(move),
                    "legal": move in legal,
                    "hinted": move == hinted,
                }
                for move in arrows + self.buttons
            ],
        }

    def words(self, move: Any, before: dict[str, Any] | None = None) -> str:
        """A move as part of a sentence for a screen reader, which counts rows and columns from 1.

        A choice that has been played needs the view `before` it, to tell whether it erased.
        """
        if is_drag(move, *self._size):
            return " to ".join(map(self.words, move))
        if is_choice(move, *self._size):
            return f"{'erase' if erases(before or self._view, move) else move[2]} at {self.words(move[:2])}"
        return f"row {move[0] + 1}, column {move[1] + 1}" if is_cell(move, *self._size) else move_label(move)

    def _number(self, cell: Any) -> int:
        return int(cell[0] * self._size[1] + cell[1])


def _place_on_pad(choice: str) -> tuple[bool, bool, int, str]:
    """Numbers by size and then text, with the erasers last, so that no key moves when one of those becomes legal."""
    is_number = choice.isdecimal()
    return choice in map(str, ERASERS), not is_number, len(choice) if is_number else 0, choice


def _face_words(face: Any) -> str:
    return (face.label or "filled") if face else ""
