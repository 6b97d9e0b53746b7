"""What an author's `cell` returns, checked and in one form."""

import math
import re
from numbers import Real
from typing import Any, NamedTuple

from nbgames.rules.errors import short_repr
from nbgames.rules.looks import hex_color, number_label, one_line, read_color
from nbgames.rules.plain import unwrapped

MAX_LABEL_CHARACTERS = 100
LIT = "#ffc933"  # the colour of `True`

_MEANT_AS_COLOR = re.compile(r"#\w{3,8}|(rgba?|hsl|hsv)\(.*", re.IGNORECASE)


class Face(NamedTuple):
    """What a cell shows: a colour as `"#rrggbb"` or `None`, a label or `""`, and the label's number, if it is one."""

    color: str | None = None
    label: str = ""
    number: float | None = None


def read_face(value: Any) -> Face | None:
    """`None` for an empty cell. A value that is nothing to show raises `ValueError`."""
    value = unwrapped(value)
    if value is None or value is False:
        return None
    if value is True:
        return Face(LIT)
    if isinstance(value, tuple | list) and len(value) == 2:
        color, label = value
        face = Face() if label is None else _labelled(unwrapped(label))
        return face._replace(color=None if color is None else require_color(color))
    if isinstance(value, tuple | list) and len(value) == 3:
        return Face(require_color(value))
    if isinstance(value, str) and (read_color(value.replace(" ", "")) or _MEANT_AS_COLOR.fullmatch(value.strip())):
        return Face(require_color(value))
    face = _labelled(value)
    return face if face.label else None


def require_color(value: Any) -> str:
    """A colour's name or code, or its red, green and blue from 0 to 255, as `"#rrggbb"`."""
    if isinstance(value, str) and (color := read_color(value.replace(" ", ""))):
        return color
    if isinstance(value, tuple | list) and len(value) == 3:
        parts = list(map(unwrapped, value))
        if all(type(part) is int and 0 <= part <= 255 for part in parts):
            return hex_color(parts)
    raise ValueError(f'{short_repr(value)} is not a colour such as "red", "#f80" or (255, 136, 0)')


def read_label(value: Any) -> str:
    return _labelled(unwrapped(value)).label


def _labelled(value: Any) -> Face:
    if isinstance(value, str):
        if len(value) > MAX_LABEL_CHARACTERS:
            raise ValueError(f"a label may have at most {MAX_LABEL_CHARACTERS} characters, not {len(value):,}")
        return Face(None, one_line(value))
    if isinstance(value, int):
        return Face(None, str(value), value) if value.bit_length() < 256 else Face(None, short_repr(value))
    if not isinstance(value, Real):
        raise ValueError(f"{short_repr(value)} is not None, a colour, a label, a number or a (colour, label) pair")
    number = float(value)
    return Face(None, number_label(number), number if math.isfinite(number) else None)
