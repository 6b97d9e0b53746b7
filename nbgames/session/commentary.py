"""What stands beside the board: the note and the values of an agent's last decision, and what has been printed.

No cell is running when an agent, a game or an observer prints during play, so a notebook would lose the text or put
it under the wrong cell.
"""

import itertools
import re
from typing import Any

from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.notes import Note, encodable
from nbgames.rules.values import value_rows
from nbgames.session.highlights import Considered

MAX_PRINTED = 4000  # characters; the last ones are kept

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|^.*\r(?=.)", re.MULTILINE)  # colours, and overwritten lines
_numbers = itertools.count()


class Commentary:
    """It is made anew for each game and for each run of an agent."""

    def __init__(self, of_agent: bool = False) -> None:
        self.note: Note | None = None
        self._number, self._of_agent, self._has_notes, self._printed = next(_numbers), of_agent, False, ""
        self._has_values = False
        self._game: Game | None = None
        self._decision = next(_numbers)
        self._rows: list[dict[str, Any]] | None = None

    def show(self, note: Note | None, game: Game | None = None) -> None:
        """`game` is the position in which the decision was made. The later keys of a placement keep the first's."""
        if note is self.note:
            return
        self.note, self._game, self._rows, self._decision = note, game, None, next(_numbers)
        if note is not None:
            self._has_notes, self._has_values = (
                self._has_notes or bool(note.text),
                self._has_values or bool(note.values),
            )

    def considered(self, decision: Any, line: Any) -> Considered | None:
        """That line of the values, unless the page has asked about an earlier decision."""
        if decision != self._decision or self.note is None or self._game is None:
            return None
        return Considered(self._game, self.note.values[line].action) if line in range(len(self.note.values)) else None

    def clear_marks(self) -> None:
        if self.note is not None:
            self.note = self.note._replace(marks=())

    def expect_notes(self) -> None:
        self._has_notes = True

    def expect_values(self) -> None:
        self._has_values = True

    def print(self, text: str) -> None:
        self._printed = (self._printed + text[-MAX_PRINTED:])[-MAX_PRINTED:]

    def panel(self) -> dict[str, Any] | None:
        """What the page shows beside the board. Once open it stays so, or the board would jump with each move."""
        if not (self._has_notes or self._has_values or self._printed):
            return None
        printed = encodable(_TERMINAL_CODES.sub("", self._printed))
        note = (self.note.text if self.note else "") if self._has_notes else None
        of_agent = self._of_agent or self._has_notes or self._has_values
        panel = {"number": self._number, "ofAgent": of_agent, "note": note, "printed": printed}
        if self.note is not None and self._game is not None and (player := engine(self._game).player):
            panel["player"] = player
        return panel | ({"values": self._value_rows(), "decision": self._decision} if self._has_values else {})

    def _value_rows(self) -> list[dict[str, Any]]:
        if self._rows is None:
            self._rows = value_rows(self.note.values, self._game) if self.note and self._game is not None else []
        return self._rows
