"""A replay in its game's widget. The page runs the slider and the play button, so no timer of the kernel is needed."""

from typing import Any

from nbgames import pictures
from nbgames.history.replay import Replay, record_of
from nbgames.rules.errors import require_int
from nbgames.session.session import Session

# How long playback rests on a position, in milliseconds. A script's steps took no time, and a player may ponder.
KEY_MS = 120
MOVE_MS = 600
LONGEST_MS = 1000


class Playback:
    def __init__(self, replay: Replay) -> None:
        self.position = 0
        self._replay, self._record = replay, record_of(replay)

    def seek(self, session: Session[Any], position: Any, animate: bool = False) -> None:
        position = require_int(position, "position", 0, len(self._replay) - 1)
        if position != self.position:
            events = self._record.events(self.position) if animate and position == self.position + 1 else None
            session.show(self._replay[position], events)
            self.position = position

    def describe(self, session: Session[Any]) -> dict[str, int]:
        """Where the slider stands, and the milliseconds until it should move on."""
        rest, steps = 0.0, self._record.steps
        if self.position < len(steps):
            ms, change = steps[self.position]
            rest = min(ms, LONGEST_MS) or (KEY_MS if isinstance(change, str) and change != "hard_drop" else MOVE_MS)
            rest = max(rest, 1000 * (session.clock.held_until - session.now()))
        return {"position": self.position, "last": len(steps), "rest": int(rest)}

    def still(self) -> dict[str, Any]:
        final = self._replay.final
        return {"text/plain": f"{self._replay!r}\n{final}", "image/png": pictures.png(final.to_image())}

    def __str__(self) -> str:
        return f"at position {self.position:,} of {self._replay!r}"
