"""What tells Banana Merge's blocks apart: a colour, a symbol and a value."""

import math
from typing import NamedTuple

Outline = tuple[tuple[float, float], ...]


class BlockStyle(NamedTuple):
    """How one colour looks: its face, its darker border, and its symbol as points from -1 to 1."""

    name: str
    face: str
    border: str
    symbol_name: str
    symbol: Outline


def _ring(corners: int, *radii: float) -> Outline:
    """A regular shape that points up. Two radii take turns, which makes a star."""
    angles = [2 * math.pi * corner / corners for corner in range(corners)]
    return tuple(
        (radii[i % len(radii)] * math.sin(a), -radii[i % len(radii)] * math.cos(a)) for i, a in enumerate(angles)
    )


_HEART = tuple(
    (math.sin(t) ** 3, -(13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)) / 15 - 0.15)
    for t in (math.pi * step / 10 for step in range(20))
)
_PLUS = tuple(
    (x * cos - y * sin, x * sin + y * cos)
    for cos, sin in ((1, 0), (0, 1), (-1, 0), (0, -1))
    for x, y in ((-0.34, -1), (0.34, -1), (0.34, -0.34))
)

BLOCK_STYLES = {
    "a": BlockStyle("lemon", "#fff238", "#9c8400", "dot", _ring(16, 0.85)),
    "b": BlockStyle("amber", "#ff9214", "#964300", "triangle", ((0, -0.95), (1.05, 0.85), (-1.05, 0.85))),
    "c": BlockStyle("cream", "#fff5bd", "#97793a", "diamond", _ring(4, 1.1)),
    "d": BlockStyle("lime", "#c8dc28", "#5d6e05", "plus", _PLUS),
    "e": BlockStyle("gold", "#ffc600", "#8f5c00", "star", _ring(10, 1.2, 0.55)),
    "f": BlockStyle("bronze", "#d2a232", "#7d5308", "square", ((-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8))),
    "g": BlockStyle("peach", "#ffc285", "#a5562a", "heart", _HEART),
}


def short_value(value: int) -> str:
    """A block's value in at most five characters."""
    for limit, suffix in ((10**12, "T"), (10**9, "G"), (10**6, "M"), (10**3, "k")):
        if value >= max(10_000, limit):
            return f"{value // limit}{suffix}"
    return str(value)
