"""Which key does what, and the repeat of held keys."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from nbgames.rules.errors import short_repr

Keymap = dict[str, tuple[str, ...]]

HOLD = 0.5  # seconds for which keys repeat after the page was last heard; it reports them several times as often

COMMON_KEYS: Keymap = {"pause": ("p",), "restart": ("r",), "undo": ("u",), "hint": ("h",), "fullscreen": ("f",)}
ARROWS: Keymap = {
    "left": ("arrowleft",),
    "right": ("arrowright",),
    "rotate": ("arrowup",),
    "soft_drop": ("arrowdown",),
    "hard_drop": ("space",),
}

_NAMED = ("arrowleft", "arrowright", "arrowup", "arrowdown", "space", "enter", "shift", "backspace", "delete")
_NAMED_TOO = ("insert", "home", "end", "pageup", "pagedown")
_SPELLINGS = {" ": "space", "left": "arrowleft", "right": "arrowright", "up": "arrowup", "down": "arrowdown"}
_SIDEWAYS = {"left": "right", "right": "left"}


def _read_key(key: Any) -> str:
    name = _SPELLINGS.get(key.lower(), key.lower()) if isinstance(key, str) else ""
    if len(name) != 1 and name not in _NAMED + _NAMED_TOO:
        raise ValueError(
            f"{short_repr(key)} is not a key; use one character or one of {', '.join(_NAMED + _NAMED_TOO)}"
        )
    return name


def read_keymap(changes: Any, defaults: Keymap) -> Keymap:
    """The defaults, with the actions in `changes` given other keys. A key that moves leaves its old action."""
    if not isinstance(changes, Mapping):
        raise TypeError(f'keymap must map actions to keys, as {{"left": "a"}} does, not {short_repr(changes)}')
    chosen: Keymap = {}
    owner: dict[str, str] = {}
    for action, keys in changes.items():
        if action not in defaults:
            raise ValueError(f"keymap: {short_repr(action)} is not an action; use one of {', '.join(defaults)}")
        chosen[action] = tuple(map(_read_key, keys if isinstance(keys, list | tuple) else [keys]))
        for key in chosen[action]:
            if owner.setdefault(key, action) != action:
                raise ValueError(f"keymap: {key!r} cannot be both {owner[key]} and {action}")
    return {
        action: chosen.get(action, tuple(key for key in keys if key not in owner)) for action, keys in defaults.items()
    }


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
