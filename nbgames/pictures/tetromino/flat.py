"""The picture that BlockDrop 3D and Tetris share: the well on the left, the figures on the right."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from PIL import Image, ImageDraw

from nbgames.pictures import paint
from nbgames.pictures.marks import Mark

COLORS = {
    "I": "#19e3f5",
    "O": "#ffdd1f",
    "T": "#b249f8",
    "S": "#2fe056",
    "Z": "#ff3647",
    "J": "#2f6bff",
    "L": "#ff9019",
    "#": "#8b93a5",
}
"""The colour of each symbol of a board."""

GHOST = "#b4d4ff"

COLUMNS, ROWS = 10, 20
CELL, MARGIN, SIDE = 26, 20, 160
WELL = (MARGIN, MARGIN, MARGIN + COLUMNS * CELL, MARGIN + ROWS * CELL)
SIZE = (WELL[2] + SIDE + 2 * MARGIN, WELL[3] + MARGIN)

_LEFT, _RIGHT = WELL[2] + MARGIN, SIZE[0] - MARGIN
_FIGURES = ("score", "lines", "level")
_FIGURES_TOP, _FIGURE_HEIGHT = MARGIN + 48, 68
_PREVIEW_TOP = _FIGURES_TOP + len(_FIGURES) * _FIGURE_HEIGHT + 32


class Look(NamedTuple):
    """All in which the two games' pictures differ."""

    title: str
    title_color: str
    label_color: str
    background: str
    well: str
    grid: str
    frame: str
    panel: str
    border: str
    glossy: bool


def draw(look: Look, view: dict[str, Any], marks: Sequence[Mark]) -> Image.Image:
    image = _backdrop(look, view["next"] is not None).copy()
    for row, symbols in enumerate(view["rows"]):
        for column, symbol in enumerate(symbols):
            if symbol != ".":
                image.paste(_block(symbol, look.glossy), _box(row, column))
    for row, column in view["ghost"]:
        if row >= 0:
            left, top, right, bottom = _box(row, column)
            paint.rounded(image, (left + 2, top + 2, right - 2, bottom - 2), 2, GHOST, outline=GHOST, opacity=0.22)
    for row, column in view["piece"]["cells"] if view["piece"] else ():
        if row >= 0:
            image.paste(_block(view["piece"]["kind"], look.glossy), _box(row, column))
    for number, figure in enumerate(_FIGURES):
        at = (_LEFT + 16, _FIGURES_TOP + number * _FIGURE_HEIGHT + 51)
        paint.text(image, at, str(view[figure]), 28, "#ffffff", anchor="lm", bold=True, width=SIDE - 32)
    if view["next"]:
        _preview(image, look, **view["next"])
    paint.banner(image, WELL, view["end_reason"], f"Final Score: {view['score']}")
    for mark in marks:
        paint.mark(image, _box(*mark.place), mark)
    return image


def _box(row: int, column: int) -> paint.Box:
    left, top = MARGIN + column * CELL, MARGIN + row * CELL
    return left, top, left + CELL, top + CELL


def _preview(image: Image.Image, look: Look, kind: str, cells: Sequence[Sequence[int]]) -> None:
    rows, columns = zip(*cells, strict=True)
    left = _LEFT + (SIDE - (min(columns) + max(columns) + 1) * CELL) // 2
    top = _PREVIEW_TOP + 74 - (min(rows) + max(rows) + 1) * CELL // 2
    for row, column in cells:
        image.paste(_block(kind, look.glossy), (left + column * CELL, top + row * CELL))


@cache
def _backdrop(look: Look, preview: bool) -> Image.Image:
    """All that never changes."""
    image = Image.new("RGB", SIZE, look.background)
    left, top, right, bottom = WELL
    paint.rounded(image, (left - 6, top - 6, right + 6, bottom + 6), 6, look.frame)
    image.paste(look.well, WELL)
    for x in range(left + CELL, right, CELL):
        image.paste(look.grid, (x, top, x + 1, bottom))
    for y in range(top + CELL, bottom, CELL):
        image.paste(look.grid, (left, y, right, y + 1))

    paint.text(image, (_LEFT + SIDE / 2, top + 16), look.title, 32, look.title_color, bold=True, width=SIDE)
    paint.rounded(image, (_LEFT, _FIGURES_TOP, _RIGHT, _PREVIEW_TOP - 20), 10, look.panel, outline=look.border)
    labels = {figure: _FIGURES_TOP + number * _FIGURE_HEIGHT for number, figure in enumerate(_FIGURES)}
    if preview:
        labels["next"] = _PREVIEW_TOP
        paint.rounded(image, (_LEFT, _PREVIEW_TOP, _RIGHT, _PREVIEW_TOP + 124), 10, look.panel, outline=look.border)
    for label, y in labels.items():
        paint.text(image, (_LEFT + 16, y + 23), label.upper(), 14, look.label_color, anchor="lm")
    return image


@cache
def _block(symbol: str, glossy: bool) -> Image.Image:
    """One bevelled block, lit from the upper left, with a dark seam around it."""
    color = COLORS[symbol]
    image = Image.new("RGB", (CELL, CELL), paint.blend(color, "#000000", 0.85))
    pen = ImageDraw.Draw(image)
    near, far, bevel = 1, CELL - 2, 2 if glossy else 4
    inner, outer = near + bevel, far - bevel
    pen.rectangle((near, near, far, far), paint.blend(color, "#000000", 0.42))
    pen.polygon([(far, near), (far, far), (outer, outer), (outer, inner)], paint.blend(color, "#000000", 0.26))
    pen.polygon([(near, near), (inner, inner), (inner, outer), (near, far)], paint.blend(color, "#ffffff", 0.22))
    pen.polygon([(near, near), (far, near), (outer, inner), (inner, inner)], paint.blend(color, "#ffffff", 0.5))
    pen.rectangle((inner, inner, outer, outer), color)
    if glossy:
        for down in range(8):
            pen.line((inner, inner + down, outer, inner + down), paint.blend(color, "#ffffff", 0.36 - 0.04 * down))
    return image
