"""Turning real time into game time. The clock owns no timer: each call is told the time, in seconds."""

import math
from collections.abc import Callable

from nbgames.rules.errors import short_repr

IDLE = 10.0  # seconds for which a game that nobody has touched runs
LATE = 0.1  # a timer that is later than this has lost its time, and does not catch up


def is_manual(clock: object) -> bool:
    """Read the option `clock`."""
    if not isinstance(clock, str) or clock not in ("auto", "manual"):
        raise ValueError(f'clock must be "auto" or "manual", not {short_repr(clock)}')
    return clock == "manual"


class Clock:
    """When game time runs, and how much of it is owed.

    Attributes:
        manual: Game time passes only by `advance`.
        seen: Says whether anybody can see the game now.
        touched: Somebody has been here since the game began.
    """

    def __init__(self, manual: bool, seen: Callable[[], bool]) -> None:
        self.manual, self.seen = manual, seen
        self.begin()

    def begin(self) -> None:
        """A game starts, or comes back to life: it pauses soon, unless somebody touches it."""
        self.touched = False
        self.held_until = -math.inf
        self.stop()

    def touch(self) -> None:
        """Somebody is here. Setting a game up before it is seen does not count, or Run All would lose it."""
        self.touched = self.touched or self.seen()

    def stop(self) -> None:
        self._counted: float | None = None  # game time has been passed up to here, while the clock runs
        self._idle_at: float | None = None

    def restart_interval(self) -> None:
        """The game has a fresh interval, to which time that went before does not belong."""
        self._counted = None

    def hold(self, until: float) -> None:
        """Keep game time and an agent waiting while an animation plays."""
        self.held_until = until

    def run(self, now: float, due: int, attended: bool) -> float:
        """Keep running, and return when to look again. The game's next step is `due` milliseconds away."""
        self._counted = max(now if self._counted is None else self._counted, self.held_until)
        self._idle_at = None if self.touched or attended else self._idle_at or now + IDLE
        return min(self._counted + (due + 0.5) / 1000, self._idle_at or math.inf)

    def is_idle(self, now: float) -> bool:
        return self._idle_at is not None and now >= self._idle_at and not self.touched

    def take(self, now: float, due: int | None) -> int:
        """The milliseconds that have gone by, but never more than the game's next step."""
        if self._counted is None or due is None or now <= self._counted:
            return 0
        ms = min(int((now - self._counted) * 1000), due)
        self._counted += ms / 1000
        if now - self._counted > LATE:
            self._counted = now
        return ms
