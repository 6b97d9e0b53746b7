"""Colours and labels as users write them, for marks and for the cells of their own games."""

from collections.abc import Iterable
from functools import lru_cache

_JOINER = "\u200d"  # it holds an emoji of several parts together


@lru_cache(maxsize=1024)
def read_color(text: str) -> str | None:
    """A colour such as `"red"` or `"#f80"` as `"#rrggbb"`, or `None` if the text is no colour."""
    from PIL import ImageColor

    try:
        return hex_color(ImageColor.getrgb(text.strip())[:3])
    except ValueError:
        return None


@lru_cache(maxsize=1024)
def color_name(color: str) -> str:
    """The name of a `"#rrggbb"`, or that code if it has none."""
    from PIL import ImageColor

    return next((name for name in ImageColor.colormap if read_color(name) == color), color)


def hex_color(rgb: Iterable[int]) -> str:
    return "#" + "".join(f"{max(0, min(255, part)):02x}" for part in rgb)


def one_line(text: str) -> str:
    return "".join(letter for letter in " ".join(text.split()) if letter.isprintable() or letter == _JOINER)


def number_label(number: float) -> str:
    return f"{number:.0f}" if 100 <= abs(number) < 100_000 else f"{number + 0.0:.{2 if abs(number) < 1 else 3}g}"
