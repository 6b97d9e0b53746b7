"""Which key does what."""

from collections.abc import Mapping
from typing import Any

from nbgames.rules.errors import short_repr

Keymap = dict[str, tuple[str, ...]]

COMMON_KEYS: Keymap = {"pause": ("p",), "restart": ("r",), "undo": ("u",), "hint": ("h",), "fullscreen": ("f",)}
SOUND_KEY: Keymap = {"sound": ("m",)}
ASSIST_KEYS = ("undo", "hint")
NOT_PLAYING = (*COMMON_KEYS, "resume", "next_puzzle", "settings", "boosters", "sound", "hide_words")
"""The actions of keys and buttons that are no game keys."""
ARROWS: Keymap = {way: (f"arrow{way}",) for way in ("left", "right", "up", "down")}
STEPS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
FALLING_KEYS: Keymap = {
    "left": ("arrowleft",),
    "right": ("arrowright",),
    "rotate": ("arrowup",),
    "soft_drop": ("arrowdown",),
    "hard_drop": ("space",),
}

_NAMED = ("arrowleft", "arrowright", "arrowup", "arrowdown", "space", "enter", "shift", "backspace", "delete")
_NAMED_TOO = ("insert", "home", "end", "pageup", "pagedown")
_SPELLINGS = {" ": "space", "left": "arrowleft", "right": "arrowright", "up": "arrowup", "down": "arrowdown"}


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
