"""Flat Pillow pictures of positions. They are drawn from plain data, and know nothing of the rules."""

import io
from collections.abc import Sequence
from typing import Any

from PIL.Image import Image

from nbgames import registry
from nbgames.pictures.marks import Mark

__all__ = ["draw", "png"]


def draw(name: str, view: dict[str, Any], marks: Sequence[Mark] = ()) -> Image:
    """The RGB picture of what a player of the game `name` sees. All pictures of one game have one size."""
    image: Image = registry.load(registry.find(name).picture)(view, marks)
    return image


def png(image: Image) -> bytes:
    """The picture as the bytes of a PNG file."""
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()
