"""Banana Merge's keys, and the named, unseen buttons that the page lays over its picture."""

from typing import Any

from nbgames.pictures.banana.blocks import BLOCK_STYLES
from nbgames.pictures.banana.layout import FINGER, Layout
from nbgames.pictures.banana.scene import SETTINGS_CARD, Card, Scene, dialog_button, settings_switch
from nbgames.pictures.pen import Box
from nbgames.rules import BananaGame
from nbgames.widgets.keys import ARROWS, ASSIST_KEYS, COMMON_KEYS, SOUND_KEY, Keymap

PIECE_KEYS = ("piece_1", "piece_2", "piece_3")
KEYS: Keymap = {
    **{action: (action[-1],) for action in PIECE_KEYS},
    "next_piece": ("n",),
    **ARROWS,
    "place": ("enter", "space"),
    "hammer": ("x",),
    "shuffle": ("s",),
    "settings": ("g",),
    **SOUND_KEY,
    **COMMON_KEYS,
}

_HELP = (
    dict.fromkeys((*PIECE_KEYS, "next_piece"), "pick a piece"),
    dict.fromkeys(ARROWS, "move it"),
    {"place": "put it down"},
    {"hammer": "hammer", "shuffle": "shuffle", "sound": "sound"},
)
_CARD_BUTTONS = {
    "RESUME": ("resume", "Resume", "resume"),
    "RESTART": ("again", "Restart", "restart"),
    "NEXT": ("next", "Next puzzle", "next_puzzle"),
}


def key_help(keymap: Keymap, assists: bool) -> tuple[tuple[str, str], ...]:
    """The lines of the gear's panel: some keys, and what they do. An action with no key is left out."""
    lines, others = [], (*ASSIST_KEYS, "restart") if assists else ("restart",)
    for meanings in (*_HELP, {action: action for action in others}):
        keyed = {keymap[action][0]: meaning for action, meaning in meanings.items() if keymap[action]}
        keys = "  ".join(key.removeprefix("arrow").title() for key in keyed)
        if keys:
            lines.append((keys.replace("Left  Right  Up  Down", "Arrows"), ", ".join(dict.fromkeys(keyed.values()))))
    return tuple(lines) if assists else (*lines, ("The switch", "is locked"))


def _control(name: str, label: str, box: Box, action: str = "", **more: Any) -> dict[str, Any]:
    return {"name": name, "label": label, "box": list(box), "action": action or name, **more}


def _finger_sized(box: Box, leftwards: bool = False) -> Box:
    """A button's box, grown for a finger. It grows away from the button beside it."""
    width, height = max(box.width, FINGER), max(box.height, FINGER)
    left = box.right + 2 - width if leftwards else box.x - 2
    return Box(left if width > box.width else box.x, max(0, box.centre[1] - height / 2), width, height)


def controls(game: BananaGame, scene: Scene, at: Layout, card: Card | None, has_menu: bool) -> list[dict[str, Any]]:
    """What can be pressed now: a name, words for a screen reader, a box and an action. Enter presses the default."""
    labels = [f"{shape}, {spoken(color, value)}" for shape, color, value in game.queue]
    pieces = [
        _control(PIECE_KEYS[i], f"Piece {i + 1}: {label}", at.handle(i), piece=i) for i, label in enumerate(labels)
    ]
    if scene.in_settings:
        box = at.card(SETTINGS_CARD)
        return [
            _control(
                "boosters", "Working boosters", _finger_sized(settings_switch(box)), pressed=game.working_boosters
            ),
            _control("done", "Done", _finger_sized(dialog_button(box)), "settings"),
        ]
    if card is not None:
        name, label, action = _CARD_BUTTONS[card.button]
        return [_control(name, label, _finger_sized(dialog_button(at.card(card.height))), action, default=True)]
    menu = [
        _control("settings", "Settings", _finger_sized(at.settings, leftwards=True)),
        _control("restart", "Restart", _finger_sized(at.restart)),
    ]
    return [
        *(menu if has_menu else ()),
        *pieces,
        _control(
            "hammer", f"Hammer, {game.hammers - scene.armed} left", _finger_sized(at.hammer, True), pressed=scene.armed
        ),
        _control("shuffle", f"Shuffle, {game.shuffles} left", _finger_sized(at.shuffle)),
    ]


def spoken(color: str, value: int) -> str:
    """A block as a screen reader names it."""
    return f"{BLOCK_STYLES[color].name} {value}"


def describe(game: BananaGame) -> str:
    """The figures, and each column's top block, for a screen reader."""
    tops: dict[int, str] = {}
    for (row, column), block in game.blocks.items():
        tops.setdefault(column, f"Column {column + 1}: {spoken(*block)} in row {row + 1}.")
    figures = f"Board. Level {game.level}, score {game.score}, {game.moves} moves left."
    return " ".join([figures, *(tops[column] for column in sorted(tops))])
