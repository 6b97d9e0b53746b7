"""How long a game has been played, whether or not it has a clock."""

from typing import Any

from nbgames.rules.engine import engine
from nbgames.session.clock import LATE
from nbgames.session.session import Jump, Listener, Session

LONGEST_THOUGHT = 180.0  # seconds; a game with no clock never pauses by itself, so a longer silence is taken as absence


class Stopwatch(Listener[Any]):
    """Real time in which the game is on screen and not paused. Undo takes none back, and a restart begins anew.

    Attributes:
        seconds: Up to the last change. It is `None` for a game that was saved without its time.
    """

    def __init__(self, session: Session[Any]) -> None:
        self._session, self._history = session, session.history
        self.seconds: float | None = 0.0
        self._before_restart: float | None = None
        self._span: tuple[float, float] | None = None  # while it runs: since when, and until when at the latest
        session.listen(self)

    @property
    def ms(self) -> int | None:
        return None if self.seconds is None else round(self.seconds * 1000)

    def _stop(self) -> None:
        if self._span is not None and self.seconds is not None:
            since, until = self._span
            self.seconds += max(0.0, min(self._session.now(), until) - since)
        self._span = None

    def jumped(self, cause: Jump) -> None:
        self._stop()
        if cause == "undone restart":
            self.seconds = self._before_restart
        elif self._session.history is not self._history:
            if not self._history.undoes_restart:
                self._before_restart = self.seconds
            self._history, self.seconds = self._session.history, 0.0

    def settled(self) -> None:
        self._stop()
        session, clock, due = self._session, self._session.clock, self._session.due_in
        is_begun = clock.touched or session.controller.is_agent
        waits = due is not None and engine(session.game).clock_waits_for_player and not is_begun
        if session.playing and clock.seen() and not waits:
            now = session.now()
            # Time that a game's own clock loses to a busy kernel is not counted here either.
            until = now + LONGEST_THOUGHT if due is None else max(now, clock.held_until) + due / 1000 + LATE
            self._span = now, until
