"""The flat picture of Falling Letters, and the colours that its widget shares."""

import io
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from nbgames.pictures import paint
from nbgames.pictures.marks import Mark

WELL, DOT, GHOST = "#182422", "#2e3b38", "#7fc79a"
BACKGROUND, PANEL, CARD, BORDER = "#e7e4df", "#d8d6d0", "#e0ded9", "#cdccc7"
IVORY, VIOLET = "#f6f3ec", "#6f5ce6"
INK, GREY, VIOLET_TEXT = "#182422", "#555955", "#5340c8"

SERIF, MONO = "libre-caslon-text", "ibm-plex-mono"
CELL, SMALL_CELL = 28, 16
SIZE = (496, 512)
WELL_BOX = (16, 48, 296, 496)
NEXT_BOX = (320, 56, 400, 136)
_WORDS_BOX = (320, 144, 472, 488)
_ROW = 28


def tile_colors(violet: bool) -> tuple[str, str, str]:
    """A tile's face, its bottom edge and its ink."""
    return (VIOLET, "#4d3cb8", "#ffffff") if violet else (IVORY, "#c4bfb1", INK)


def draw(view: dict[str, Any], marks: Sequence[Mark] = ()) -> Image.Image:
    """The picture of a `LettersGame`'s view."""
    image = _backdrop().copy()
    for cell in view["ghost"]:
        image.paste(GHOST, _cell_box(*cell)[:2], _dashes())
    for row, column, *tile in view["tiles"] + view["piece"]:
        picture = _tile(CELL - 2, *tile)
        image.paste(picture, _cell_box(row, column)[:2], picture)
    for mark in marks:
        paint.mark(image, _cell_box(*mark.place), mark)
    _next(image, view["next"])
    for x, figure in ((296, view["level"]), (360, "{}/{}".format(*view["progress"])), (436, view["score"])):
        _text(image, (x, 37), str(figure), SERIF, 14, INK, "ms")
    _words(image, view["words"])
    paint.banner(image, WELL_BOX, view["end_reason"], f"Score {view['score']}")
    return image


def _cell_box(row: int, column: int) -> paint.Box:
    left, top = WELL_BOX[0] + CELL * column + 1, WELL_BOX[1] + CELL * row + 1
    return left, top, left + CELL - 2, top + CELL - 2


def _next(image: Image.Image, tiles: list[list[Any]]) -> None:
    left = NEXT_BOX[0] + 40 - SMALL_CELL * (1 + max(tile[1] for tile in tiles)) // 2
    top = NEXT_BOX[1] + 46 - SMALL_CELL * (1 + max(tile[0] for tile in tiles)) // 2
    for row, column, letter, _, violet in tiles:
        picture = _tile(SMALL_CELL - 1, letter, None, violet)
        image.paste(picture, (left + SMALL_CELL * column, top + SMALL_CELL * row), picture)


def _words(image: Image.Image, words: list[list[Any]]) -> None:
    left, top, right, bottom = _WORDS_BOX
    for y, (word, score) in zip(range(top + 22, bottom - _ROW, _ROW), reversed(words), strict=False):
        image.paste(BORDER, (left + 8, y, right - 8, y + 1))
        _text(image, (left + 8, y + 20), word, SERIF, min(15, 130 // len(word)), INK, "ls")
        _text(image, (right - 8, y + 19), f"+{score}", MONO, 10, VIOLET_TEXT, "rs")


@cache
def _backdrop() -> Image.Image:
    image = Image.new("RGB", SIZE, BACKGROUND)
    paint.rounded(image, (16, 13, 40, 37), 12, WELL)
    _text(image, (28, 30), "F", SERIF, 13, IVORY, "ms")
    _text(image, (48, 32), "Falling Letters", SERIF, 20, INK, "ls")
    paint.rounded(image, (266, 8, 480, 42), 4, outline=BORDER)
    for left, x, label in ((None, 296, "LEVEL"), (326, 360, "WORDS"), (394, 436, "SCORE")):
        _text(image, (x, 20), label, MONO, 9, GREY, "ms")
        if left is not None:
            image.paste(BORDER, (left, 8, left + 1, 42))
    paint.rounded(image, WELL_BOX, 6, WELL)
    for y in range(WELL_BOX[1] + CELL // 2, WELL_BOX[3], CELL):
        for x in range(WELL_BOX[0] + CELL // 2, WELL_BOX[2], CELL):
            image.paste(DOT, (x - 1, y - 1, x + 1, y + 1))
    paint.rounded(image, (312, 48, 480, 496), 6, PANEL)
    paint.rounded(image, NEXT_BOX, 6, WELL)
    _text(image, (328, 70), "NEXT", MONO, 9, "#b6b6b3", "ls")
    paint.rounded(image, (406, 56, 472, 136), 6, CARD, outline=BORDER)
    _text(image, (439, 94), "3+", SERIF, 18, VIOLET_TEXT, "ms")
    _text(image, (439, 112), "letters", SERIF, 14, VIOLET_TEXT, "ms")
    paint.rounded(image, _WORDS_BOX, 6, CARD, outline=BORDER)
    _text(image, (328, 159), "WORDS SPELLED", MONO, 9, GREY, "ls")
    return image


@lru_cache(maxsize=512)
def _tile(side: int, letter: str, value: int | None, violet: bool) -> Image.Image:
    face, edge, ink = tile_colors(violet)
    size = 3 * side  # drawn large and scaled down, for smooth corners
    image = Image.new("RGBA", (size, size))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, size - 1, size - 1), 7, edge)
    pen.rounded_rectangle((0, 0, size - 1, size * 0.94 - 1), 7, face)
    pen.text((size / 2, size * 0.69), letter, ink, _font(SERIF, round(size * 0.6)), "ms")
    if value is not None:
        pen.text((size * 0.95, size * 0.88), str(value), ink, _font(MONO, size // 4), "rs")
    return image.reduce(3)


@cache
def _dashes() -> Image.Image:
    side = CELL - 2
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, side - 1, side - 1), 2, outline=255)
    for gap in range(5, side - 5, 6):
        mask.paste(0, (gap, 0, gap + 3, side))
        mask.paste(0, (0, gap, side, gap + 3))
    return mask


@cache
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(files("nbgames").joinpath(f"static/fonts/{name}.woff").read_bytes()), size)


@lru_cache(maxsize=512)
def _lettering(words: str, font: str, size: int, anchor: str) -> tuple[Image.Image, int, int]:
    left, top, right, bottom = map(int, _font(font, size).getbbox(words, anchor=anchor))
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((-left, -top), words, 255, _font(font, size), anchor)
    return mask, left, top


def _text(image: Image.Image, xy: tuple[int, int], words: str, font: str, size: int, color: str, anchor: str) -> None:
    mask, left, top = _lettering(words, font, size, anchor)
    image.paste(color, (xy[0] + left, xy[1] + top), mask)
