"""Drawing that all the pictures share. Glyphs and rounded shapes are cached, since a replay repeats them."""

import unicodedata
from functools import cache, lru_cache

from PIL import Image, ImageColor, ImageDraw, ImageFont

from nbgames.pictures.marks import Mark

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels. The right and bottom edges lie just outside."""

ENDINGS = {
    "topped_out": "GAME OVER",
    "board_full": "BOARD FULL",
    "out_of_moves": "OUT OF MOVES",
    "tray_full": "TRAY FULL",
    "time_out": "TIME RAN OUT",
    "cleared": "LEVEL CLEAR",
}
TIMELINE = "#5aa9ff"
_OVERSAMPLE = 4  # Pillow's shapes have jagged edges, so they are drawn large and scaled down
_SMALLEST_TYPE = 8
_STAND_INS = str.maketrans("←→↑↓×−★✓", "<>^vx-*v")


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """The font that ships inside Pillow, so that no picture depends on the machine's own."""
    return ImageFont.load_default(size)


def blend(color: str, other: str, share: float) -> str:
    """`color` moved `share` of the way, from 0 to 1, towards `other`."""
    pairs = zip(ImageColor.getrgb(color)[:3], ImageColor.getrgb(other)[:3], strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


@lru_cache(maxsize=2048)
def _lettering(words: str, size: int, anchor: str, bold: bool, outline: int) -> tuple[Image.Image, int, int]:
    """A text's mask, and where its top left corner lies from the anchor."""
    left, top, right, bottom = map(int, font(size).getbbox(words, anchor=anchor, stroke_width=outline))
    mask = Image.new("L", (right - left + 2, bottom - top + 1))
    for shift in (0, 1) if bold else (0,):
        ImageDraw.Draw(mask).text((shift - left, -top), words, 255, font(size), anchor, stroke_width=outline)
    return mask, left, top


def text(
    image: Image.Image,
    xy: tuple[float, float],
    words: str,
    size: int,
    color: str,
    *,
    anchor: str = "mm",
    bold: bool = False,
    outline: str | None = None,
    width: int | None = None,
) -> None:
    """Write one line. `anchor` is Pillow's: `"mm"` centres it on `xy`, `"lm"` starts there, `"rm"` ends there.

    With a `width`, the line shrinks until it fits, and at the smallest legible size it is cut short.
    """
    if width is not None:
        words, size = _fitted(words, size, width)
    for ink, stroke in ((outline, 1), (color, 0)):
        if ink is not None:
            mask, left, top = _lettering(words, size, anchor, bold, stroke)
            image.paste(ink, (round(xy[0]) + left, round(xy[1]) + top), mask)


@lru_cache(maxsize=2048)
def _fitted(words: str, size: int, width: int) -> tuple[str, int]:
    while size > _SMALLEST_TYPE and font(size).getlength(words) > width:
        size -= 1
    shown = words
    while len(words) > 1 and font(size).getlength(shown) > width:
        words = words[:-1]
        shown = words + ".."
    return shown, size


@lru_cache(maxsize=256)
def _rounded_mask(width: int, height: int, radius: int, line: int, opacity: float) -> Image.Image:
    mask = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    ink = round(255 * opacity)
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * _OVERSAMPLE, None if line else ink, ink, line * _OVERSAMPLE)
    return mask.reduce(_OVERSAMPLE)


def rounded(
    image: Image.Image,
    box: Box,
    radius: int,
    fill: str | None = None,
    *,
    outline: str | None = None,
    line: int = 1,
    opacity: float = 1.0,
) -> None:
    """Draw a smooth rounded rectangle. `opacity` is that of its fill."""
    left, top, right, bottom = map(round, box)
    if fill is not None:
        image.paste(fill, (left, top), _rounded_mask(right - left, bottom - top, radius, 0, opacity))
    if outline is not None:
        image.paste(outline, (left, top), _rounded_mask(right - left, bottom - top, radius, line, 1.0))


def _plain(label: str) -> str:
    """The label without accents and common symbols, which Pillow's font would draw as boxes."""
    decomposed = unicodedata.normalize("NFKD", label).translate(_STAND_INS)
    return "".join(character for character in decomposed if not unicodedata.combining(character))


def mark(image: Image.Image, box: Box, shown: Mark, radius: int = 3) -> None:
    """Draw a mark on a cell or tile: a veil and a frame in its colour, and its label."""
    left, top, right, bottom = map(round, box)
    rounded(image, box, radius, shown.color, outline=shown.color, line=2, opacity=0.55)
    if shown.label:
        size = max(_SMALLEST_TYPE, min(18, (bottom - top) * 3 // 5))
        centre = ((left + right) / 2, (top + bottom) / 2)
        text(image, centre, _plain(shown.label), size, "#ffffff", outline="#10131c", width=right - left - 3)


def banner(image: Image.Image, box: Box, end_reason: str | None, detail: str = "") -> None:
    """Say in the middle of `box` how the game ended, with `detail` under it. While it is on, draw nothing."""
    if end_reason is None:
        return
    left, top, right, bottom = box
    x, y = (left + right) // 2, (top + bottom) // 2
    half_width, half_height = min(130, (right - left) // 2 - 8), 42 if detail else 30
    accent = "#5fe08a" if end_reason == "cleared" else "#ff5a64"
    panel = (x - half_width, y - half_height, x + half_width, y + half_height)
    rounded(image, panel, 10, "#0b0d16", outline=accent, line=2, opacity=0.9)
    room = 2 * half_width - 20
    text(image, (x, y - 12 if detail else y), ENDINGS[end_reason], 28, accent, bold=True, width=room)
    if detail:
        text(image, (x, y + 20), detail, 16, "#ffffff", width=room)
