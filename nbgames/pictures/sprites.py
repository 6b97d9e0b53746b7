"""A 2D picture is a list of sprites, which any pen can draw."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from nbgames.pictures.marks import Mark
from nbgames.pictures.pen import Box, Pen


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


def mark_sprite(box: Box, mark: Mark, radius: float = 3) -> Sprite:
    """A mark on one cell: a veil and a frame in its colour, and its label."""
    return Sprite(_mark, box, (mark.color, mark.label, radius))


def _mark(pen: Pen, width: float, height: float, color: str, label: str, radius: float) -> None:
    line = max(1.5, height / 16)
    pen.box(Box(0, 0, width, height).grown(-line / 2), radius, color + "70", color, line)
    if label:
        size = height * max(0.26, min(0.42, 1.4 / len(label)))
        shown = label if len(label) <= 9 else label[:8] + "…"
        with pen.inside(Box(0, 0, width, height)):  # a label may hold letters of any height
            pen.text(shown, width / 2, height / 2, size, "#ffffff", "#10131c", size / 4, room=width - 3 * line)
