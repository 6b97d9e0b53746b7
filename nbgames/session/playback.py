"""A replay at the controls. The page runs the slider and the play button, so no timer of the kernel is needed."""

from typing import Any

from nbgames import pictures
from nbgames.history.replay import Replay, record_of
from nbgames.rules.engine import engine
from nbgames.rules.errors import require_int
from nbgames.rules.notes import Note
from nbgames.running import author
from nbgames.session.seats import Controller
from nbgames.session.session import Session

# How long playback rests on a position, in milliseconds. A script's steps took no time, and a player may ponder.
KEY_MS = 120
MOVE_MS = 600
LONGEST_MS = 1000


class Playback(Controller):
    """It has the seat of a replay's widget, and moves only when the slider does."""

    def __init__(self, replay: Replay) -> None:
        self.position = 0
        self._replay, self._record = replay, record_of(replay)
        self._has_notes = any(step.note for step in self._record.steps)
        self._has_words = any(step.note and step.note.text for step in self._record.steps)

    def seek(self, session: Session[Any], position: Any, animate: bool = False) -> None:
        position = require_int(position, "position", 0, len(self._replay) - 1)
        if position != self.position:
            is_step = animate and position == self.position + 1

            def show() -> None:
                session.show(self._replay[position], self._record.events(self.position) if is_step else None)

            author.muted(type(session.game), show)
            self.position = position
            self.show_note(session)

    def show_note(self, session: Session[Any]) -> None:
        """The decision that was made in this position. Until the next one, only the words of the last stand."""
        steps, note = self._record.steps, None
        if self._has_notes:
            index = min(self.position, len(steps) - 1)
            while index > 0 and steps[index].change is None:
                index -= 1
            if (note := steps[index].note) and index != self.position:
                note = Note(note.text)
        if self._has_words:
            session.commentary.expect_notes()
        session.commentary.show(note)

    def describe(self, session: Session[Any]) -> dict[str, int]:
        """Where the slider stands, and the milliseconds until it should move on."""
        rest, steps = 0.0, self._record.steps
        if self.position < len(steps):
            ms, change, _ = steps[self.position]
            rest = min(ms, LONGEST_MS) or (KEY_MS if isinstance(change, str) and change != "hard_drop" else MOVE_MS)
            rest = max(rest, 1000 * (session.clock.held_until - session.now()))
        return {"position": self.position, "last": len(steps), "rest": int(rest)}

    def still(self) -> dict[str, Any]:
        final = self._replay.final
        text = f"{self._replay!r}\n{engine(final).seen_text()}"
        return {"text/plain": text, "image/png": pictures.png(final.to_image())}

    def __str__(self) -> str:
        return f"at position {self.position:,} of {self._replay!r}"
