"""The repeat of held keys."""

import math
from typing import NamedTuple

HOLD = 0.5  # seconds for which keys repeat after the page was last heard; it reports them several times as often

_SIDEWAYS = {"left": "right", "right": "left"}


class Repeat(NamedTuple):
    """A held key acts again after `delay` milliseconds, and then `every` so many."""

    delay: int
    every: int


class HeldKeys:
    """The repeating keys that are down. Of Left and Right, only the later one repeats."""

    def __init__(self) -> None:
        self._held: dict[str, Repeat] = {}
        self._next: dict[str, float] = {}
        self._until = -math.inf

    def confirm(self, at: float) -> None:
        """The page was there at this time. While it is silent, a release may be stuck on its way."""
        if at > self._until:
            self._next = {action: max(when, at) for action, when in self._next.items()}
        self._until = max(self._until, at + HOLD)

    def press(self, action: str, repeat: Repeat, now: float) -> None:
        self._held[action] = repeat
        self._next[action] = now + repeat.delay / 1000
        self._next.pop(_SIDEWAYS.get(action, ""), None)

    def release(self, action: str, now: float) -> None:
        self._held.pop(action, None)
        other = _SIDEWAYS.get(action, "")
        if self._next.pop(action, None) is not None and other in self._held:
            self._next[other] = now + self._held[other].every / 1000

    def clear(self) -> None:
        self._held.clear()
        self._next.clear()

    def next_at(self) -> float | None:
        return min((when for when in self._next.values() if when <= self._until), default=None)

    def take_due(self, now: float) -> list[str]:
        """The actions that repeat now, each once, however late it is."""
        due = [action for action, when in self._next.items() if when <= min(now, self._until)]
        for action in due:
            every = self._held[action].every / 1000
            self._next[action] = max(self._next[action] + every, now + every / 2)
        return due
