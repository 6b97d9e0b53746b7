"""The flat picture of Banana Merge, and the colours and symbols that its widget shares."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from nbgames.pictures import paint
from nbgames.pictures.marks import Mark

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
WOOD_TOP, WOOD_BOTTOM = "#d9832b", "#6b3412"
CREAM, PANEL, BROWN = "#fff1b8", "#2e1405", "#5a2d0c"

SIZE = (320, 560)
CELL, LEFT, TOP = 38, 27, 136
_BOARD = (LEFT - 7, TOP - 7, LEFT + 7 * CELL + 7, TOP + 10 * CELL + 7)
TRAY = (_BOARD[0], 48, _BOARD[2], 122)


def short_value(value: int) -> str:
    """A block's value in at most five characters."""
    for limit, suffix in ((10**12, "T"), (10**9, "G"), (10**6, "M"), (10**3, "k")):
        if value >= max(10_000, limit):
            return f"{value // limit}{suffix}"
    return str(value)


def draw(view: dict[str, Any], marks: Sequence[Mark] = ()) -> Image.Image:
    """The tray, the board and the figures."""
    image = _table().copy()
    paint.text(image, (_BOARD[2], 25), f"LEVEL {view['level']}", 20, "#ffffff", anchor="rm", bold=True)
    for slot, piece in enumerate(view["queue"]):
        _piece(image, piece, TRAY[0] + (TRAY[2] - TRAY[0]) * (2 * slot + 1) // 6, (TRAY[1] + TRAY[3]) // 2)
    for row, cells in enumerate(view["rows"]):
        for column, cell in enumerate(cells):
            if cell:
                block = _block(cell[0], cell[1], CELL)
                image.paste(block, (LEFT + column * CELL, TOP + row * CELL), block)
    for mark in marks:
        paint.mark(image, _box(*mark.place), mark, 7)
    for x, anchor, words in ((_BOARD[0], "lm", f"MOVES {view['moves']}"), (_BOARD[2], "rm", f"SCORE {view['score']}")):
        paint.text(image, (x, 541), words, 19, CREAM, anchor=anchor, bold=True, width=138)
    paint.banner(image, _BOARD, view["end_reason"], f"Score {view['score']}")
    return image


def _box(row: int, column: int) -> paint.Box:
    left, top = LEFT + column * CELL, TOP + row * CELL
    return left + 1, top + 1, left + CELL - 1, top + CELL - 1


@cache
def _table() -> Image.Image:
    """All that never changes."""
    width, height = SIZE
    image = Image.new("RGB", SIZE)
    pen = ImageDraw.Draw(image, "RGBA")
    for y in range(height):
        pen.line((0, y, width, y), paint.blend(WOOD_TOP, WOOD_BOTTOM, y / height))
    for y in range(20, height, 43):
        pen.line([(x, y + 3 * math.sin(x / 45 + y)) for x in range(0, width + 1, 8)], "#3a180520", 2)
    paint.text(image, (_BOARD[0], 25), "BANANA MERGE", 20, CREAM, anchor="lm", bold=True, outline=BROWN)
    paint.rounded(image, TRAY, 12, PANEL, opacity=0.55)
    paint.rounded(image, _BOARD, 12, PANEL, outline="#f3c77e", line=2, opacity=0.62)
    for row in range(10):
        for column in range(7):
            left, top, right, bottom = _box(row, column)
            paint.rounded(image, (left + 1, top + 1, right - 1, bottom - 1), 6, CREAM, opacity=0.13)
    return image


def _piece(image: Image.Image, piece: dict[str, Any], x: int, y: int) -> None:
    size = 23
    rows, columns = (max(along) + 1 for along in zip(*piece["cells"], strict=True))
    block = _block(piece["color"], piece["value"], size)
    for row, column in piece["cells"]:
        image.paste(block, (x + (2 * column - columns) * size // 2, y + (2 * row - rows) * size // 2), block)


@lru_cache(maxsize=256)
def _block(color: str, value: int, size: int) -> Image.Image:
    peel, big = BLOCK_STYLES[color], 4 * size  # drawn large and scaled down, for smooth edges
    image = Image.new("RGBA", (big, big), peel.border + "00")
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((4, 4, big - 5, big - 5), big * 0.2, peel.face, peel.border, max(5, big // 20))
    gloss = paint.blend(peel.face, "#ffffff", 0.5)
    pen.rounded_rectangle((big * 0.4, big * 0.14, big * 0.84, big * 0.25), big * 0.06, gloss)
    pen.polygon([(big * (0.25 + 0.1 * x), big * (0.24 + 0.1 * y)) for x, y in peel.symbol], peel.border)
    image = image.reduce(4)
    words, ink = short_value(value), paint.blend(peel.border, "#000000", 0.35)
    paint.text(image, (size / 2, size * 0.58), words, size * 9 // 20 + 1, "#ffffff", outline=ink, width=size - 6)
    return image
