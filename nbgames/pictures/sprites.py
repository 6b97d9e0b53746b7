"""A 2D picture is a list of sprites, which any pen can draw."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from PIL import ImageColor

from nbgames.pictures.lettering import shortened
from nbgames.pictures.pen import Box, Pen
from nbgames.rules.game import Game
from nbgames.rules.looks import hex_color
from nbgames.rules.marks import Mark

ENDINGS = {
    "topped_out": "GAME OVER",
    "board_full": "BOARD FULL",
    "out_of_moves": "OUT OF MOVES",
    "tray_full": "TRAY FULL",
    "time_out": "TIME RAN OUT",
    "cleared": "LEVEL CLEAR",
    "goal_reached": "GOAL REACHED",
    "too_many_misses": "TOO MANY MISSES",
    "won": "YOU WON",
    "lost": "GAME OVER",
    "tied": "A TIE",
    "no_moves": "NO MOVES LEFT",
}


class Sprite(NamedTuple):
    """One thing in the picture. Two equal sprites look the same, which is how a frame finds what changed.

    Attributes:
        art: A plain function `art(pen, width, height, *details)`. It draws from (0, 0), and from nothing else
            than its arguments, since what it draws is remembered.
        box: Where it goes.
        details: Its other arguments, which must be hashable.
        alpha: Its opacity.
        scale: Its size, around the centre of the box.
        bleed: How far it draws outside the box. Anything beyond that leaves a trail.
    """

    art: Callable[..., None]
    box: Box
    details: tuple[Hashable, ...] = ()
    alpha: float = 1.0
    scale: float = 1.0
    bleed: float = 0.0


def ease_out(progress: float) -> float:
    """From 0 to 1, quickly and then slowly, as `progress` goes from 0 to 1. It stays there on either side."""
    return 1 - (1 - min(1, max(0, progress))) ** 3


def blend(color: str, other: str, share: float) -> str:
    """`color` moved `share` of the way, from 0 to 1, towards `other`."""
    pairs = zip(ImageColor.getrgb(color)[:3], ImageColor.getrgb(other)[:3], strict=True)
    return hex_color(round(a + (b - a) * share) for a, b in pairs)


def luminance(color: str) -> float:
    """The relative luminance of WCAG, from 0 to 1."""
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in ImageColor.getrgb(color)[:3])
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def text_sprite(box: Box, words: str, size: float, color: str, align: str = "center", weight: int = 800) -> Sprite:
    """One line in a box, squeezed if it is too long."""
    return Sprite(_text, box, (words, size, color, align, weight))


def _text(pen: Pen, width: float, height: float, words: str, size: float, color: str, align: str, weight: int) -> None:
    x = {"left": 0, "center": width / 2, "right": width}[align]
    pen.text(words, x, height / 2, size, color, align=align, weight=weight, room=width)


def end_card(area: Box, game: Game, detail: str) -> list[Sprite]:
    """A flat picture's card in the middle of `area`, which says how the game ended, if it has."""
    if game.end_reason is None:
        return []
    (x, y), width = area.centre, min(260, area.width - 16)
    details = (ENDINGS[game.end_reason], detail, "#5fe08a" if game.status == "won" else "#ff5a64")
    return [Sprite(_end_card, Box(x - width / 2, y - 42, width, 84), details)]


def _end_card(pen: Pen, width: float, height: float, words: str, detail: str, accent: str) -> None:
    pen.box(Box(0, 0, width, height).grown(-1), 10, "#0b0d16e6", accent, 2)
    pen.text(words, width / 2, 30, 28, accent, room=width - 20)
    pen.text(detail, width / 2, 62, 16, "#ffffff", weight=400, room=width - 20)


def mark_sprite(box: Box, mark: Mark, radius: float = 3) -> Sprite:
    """A mark on one cell: a veil and a frame in its colour, and its label."""
    return Sprite(_mark, box, (mark.color, mark.label, radius))


def _mark(pen: Pen, width: float, height: float, color: str, label: str, radius: float) -> None:
    line = max(1.5, height / 16)
    pen.box(Box(0, 0, width, height).grown(-line / 2), radius, color + "70", color, line)
    if label:
        shown, count = shortened(label, 9)
        size = height * max(0.26, min(0.42, 1.4 / count))
        with pen.inside(Box(0, 0, width, height)):  # a label may hold letters of any height
            pen.text(shown, width / 2, height / 2, size, "#ffffff", "#10131c", size / 4, room=width - 3 * line)
