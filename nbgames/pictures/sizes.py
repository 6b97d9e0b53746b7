"""One size for all pictures of a GIF or a page, though an own game's grid may change its shape in play."""

from collections.abc import Iterable
from typing import Any

from PIL import Image

from nbgames.pictures.pen import Box


def common_size(pictures: Iterable[Image.Image]) -> tuple[int, int]:
    widths, heights = zip(*(picture.size for picture in pictures), strict=True)
    return max(widths), max(heights)


def _place_in(size: tuple[int, int], picture: Image.Image) -> Box:
    """Where a picture lies in one of this size: in the middle at the top, and shrunk if it has to be."""
    scale = min(1, size[0] / picture.width, size[1] / picture.height)
    width, height = round(picture.width * scale), round(picture.height * scale)
    return Box((size[0] - width) // 2, 0, width, height)


def fitted(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """The picture at that place, on the colour of its own bottom corner."""
    if picture.size == size:
        return picture
    x, y, width, height = map(int, _place_in(size, picture))
    sheet = Image.new("RGB", size, picture.getpixel((0, picture.height - 1)))
    sheet.paste(picture.resize((width, height), Image.Resampling.LANCZOS), (x, y))
    return sheet


def fitted_places(places: dict[Any, Box], picture: Image.Image, size: tuple[int, int], scale: int) -> dict[Any, Box]:
    """Where the picture's places lie once it is `fitted`. They are in units of `scale` pixels."""
    if picture.size == size:
        return places
    at = _place_in(size, picture)
    shrink = at.width / picture.width
    return {key: Box(*(length * shrink for length in box)).moved(at.x / scale, 0) for key, box in places.items()}
