"""What stands beside the board: the note of an agent's last decision, and what has been printed.

No cell is running when an agent, a game or an observer prints during play, so a notebook would lose the text or put
it under the wrong cell.
"""

import itertools
import re
from typing import Any

from nbgames.rules.notes import Note, encodable

MAX_PRINTED = 4000  # characters; the last ones are kept

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|^.*\r(?=.)", re.MULTILINE)  # colours, and overwritten lines
_numbers = itertools.count()


class Commentary:
    """It is made anew for each game and for each run of an agent."""

    def __init__(self, of_agent: bool = False) -> None:
        self.note: Note | None = None
        self._number, self._of_agent, self._has_notes, self._printed = next(_numbers), of_agent, False, ""

    def show(self, note: Note | None) -> None:
        self.note = note
        self._has_notes = self._has_notes or bool(note and note.text)

    def clear_marks(self) -> None:
        if self.note is not None:
            self.note = Note(self.note.text)

    def expect_notes(self) -> None:
        self._has_notes = True

    def print(self, text: str) -> None:
        self._printed = (self._printed + text[-MAX_PRINTED:])[-MAX_PRINTED:]

    def panel(self) -> dict[str, Any] | None:
        """What the page shows beside the board. Once open it stays so, or the board would jump with each move."""
        if not self._has_notes and not self._printed:
            return None
        printed = encodable(_TERMINAL_CODES.sub("", self._printed))
        note = (self.note.text if self.note else "") if self._has_notes else None
        of_agent = self._of_agent or self._has_notes
        return {"number": self._number, "ofAgent": of_agent, "note": note, "printed": printed}
