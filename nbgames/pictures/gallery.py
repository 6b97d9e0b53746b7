"""Several pictures as one, each under its caption."""

from collections.abc import Sequence

from PIL import Image

from nbgames.pictures.pen import Box
from nbgames.pictures.pillow import stamp
from nbgames.pictures.sprites import text_sprite

_GAP, _CAPTION = 10, 36
_WIDEST = 1000  # pixels; about a notebook's width


def in_rows(pictures: Sequence[tuple[str, Image.Image]], per_row: int) -> Image.Image:
    """All are shrunk alike, so that the widest row fits a notebook."""
    rows = [pictures[first : first + per_row] for first in range(0, len(pictures), per_row)]
    fits = ((_WIDEST - _GAP * (len(row) + 1)) / sum(image.width for _, image in row) for row in rows)
    scale, above = min(0.85, *fits), _CAPTION if any(caption for caption, _ in pictures) else _GAP
    placed, width, top = [], 0, 0
    for row in rows:
        left, tallest = _GAP, 0
        for caption, image in row:
            small = image.resize((max(1, int(image.width * scale)), max(1, int(image.height * scale))))
            placed.append((caption, small, left, top))
            left, tallest = left + small.width + _GAP, max(tallest, small.height)
        width, top = max(width, left), top + above + tallest
    sheet = Image.new("RGB", (width, top + _GAP), "#f2f2f2")
    for caption, image, left, top in placed:
        words = " ".join(caption.split())
        stamp(sheet, [text_sprite(Box(left, top, image.width, _CAPTION), words, 16, "#202020", weight=400)])
        sheet.paste(image, (left, top + above))
    return sheet
