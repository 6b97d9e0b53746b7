"""Solids as triangles. Each is a skin over a stack of rectangles whose corners are cut off or rounded."""

from base64 import b64encode
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ImageColor

Numbers = NDArray[Any]


def outline(half: ArrayLike, radius: float, steps: int) -> tuple[Numbers, Numbers]:
    """The points round a rectangle, anticlockwise with `steps` of them to a corner, and which way is out at each."""
    angles = np.radians([90 * corner + step for corner in range(4) for step in np.linspace(0, 90, steps)])
    outward = np.stack([np.cos(angles), np.sin(angles)], 1)
    corners = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], steps, axis=0)
    return corners * np.maximum(0, np.subtract(half, radius)) + outward * radius, outward


def skin(loops: ArrayLike) -> Numbers:
    """The triangles between each loop of points and the next. A point is a row of any numbers, such as its place."""
    first, second = np.asarray(loops)[:-1], np.asarray(loops)[1:]
    first_on, second_on = np.roll(first, -1, 1), np.roll(second, -1, 1)
    return np.stack([first, first_on, second_on, first, second_on, second], 2).reshape(-1, 3, first.shape[-1])


def packed(**attributes: ArrayLike) -> dict[str, Any]:
    """Triangles for the wire, from one row a vertex for each attribute. A vertex that they share is sent once."""
    columns = {name: np.asarray(rows, "<f4") for name, rows in attributes.items()}
    distinct, index = np.unique(np.hstack([*columns.values()]), axis=0, return_inverse=True)
    parts = np.hsplit(distinct, np.cumsum([rows.shape[1] for rows in columns.values()])[:-1])
    return {
        "attributes": {name: [part.shape[1], _text(part)] for name, part in zip(columns, parts, strict=True)},
        "index": _text(index.astype("<u2")),
    }


def _text(numbers: Numbers) -> str:
    # JupyterLab would drop raw bytes when it saves the widgets' state.
    return b64encode(numbers.tobytes()).decode()


def rgb(color: str) -> Numbers:
    return np.divide(ImageColor.getrgb(color), 255)
