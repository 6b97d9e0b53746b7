"""A set of keys for each of the people who share a keyboard."""

from collections.abc import Iterable
from typing import NamedTuple

from nbgames.widgets.keys import ARROWS, ASSIST_KEYS, COMMON_KEYS, NOT_PLAYING, Keymap


class KeySet(NamedTuple):
    """`ways` stand for the arrows, `main` for Space, `digits` for 1 and on, and `spare` for any further keys."""

    ways: Iterable[str]
    main: str
    spare: Iterable[str]
    digits: Iterable[str] = ""


# From the left of the keyboard to its right, as the boards stand.
_LEFT = KeySet("adws", "space", "qec", "12345")
_MIDDLE = KeySet("jlik", "n", "uob")
_RIGHT = KeySet([key for (key,) in ARROWS.values()], "enter", ".,m", "67890")
_FAR_RIGHT = KeySet(("delete", "pagedown", "home", "end"), "pageup", ("insert", "backspace", "shift"))
_SETS = {2: (_LEFT, _RIGHT), 3: (_LEFT, _MIDDLE, _RIGHT), 4: (_LEFT, _MIDDLE, _RIGHT, _FAR_RIGHT)}


def keymaps(own: Keymap, people: int) -> list[Keymap]:
    """One for each person. One who plays alone keeps the game's `own` keys."""
    alone = own | dict.fromkeys((*ASSIST_KEYS, "restart"), ())
    return [_with_keys(alone, keys) for keys in _SETS[people]] if people > 1 else [alone] * people


def _with_keys(own: Keymap, keys: KeySet) -> Keymap:
    instead = {arrow: way for (arrow,), way in zip(ARROWS.values(), keys.ways, strict=True)}
    instead |= {"space": keys.main, "enter": keys.main} | dict(zip("123456789", keys.digits, strict=False))
    spare, keymap = iter(keys.spare), Keymap()
    for action, usual in own.items():
        if action in NOT_PLAYING or not usual:
            keymap[action] = usual if action in COMMON_KEYS else ()
        elif key := instead.get(usual[0]) or (None if usual[0].isdigit() else next(spare, None)):
            keymap[action] = (key,)
        else:
            keymap[action] = ()
    return keymap
