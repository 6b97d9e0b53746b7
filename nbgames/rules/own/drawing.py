"""The pen that an author's `draw` gets. It only lists the shapes, so any picture can be made from them."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

from nbgames.rules.arguments import at_most
from nbgames.rules.errors import short_repr
from nbgames.rules.own.cells import read_label, require_color

MAX_SHAPES = 10_000
MAX_POINTS = 10_000
MAX_LENGTH = 100  # cells

Points = Iterable[tuple[float, float]]


class ShapeList:
    """Lengths are in cells: x runs from 0 at the left to `columns`, and y from 0 at the top to `rows`."""

    def __init__(self) -> None:
        self.shapes: list[tuple[Any, ...]] = []

    def cells(self) -> None:
        """The usual picture of the grid, to draw on top of."""
        self._add("cells")

    def box(self, x: float, y: float, width: float, height: float, color: Any, radius: float = 0) -> None:
        corners = _points([(x, y), (_length(x) + _length(width), _length(y) + _length(height))])
        self._add("box", corners, require_color(color), abs(_length(radius)))

    def circle(self, x: float, y: float, radius: float, color: Any) -> None:
        radius = abs(_length(radius))
        self.box(_length(x) - radius, _length(y) - radius, 2 * radius, 2 * radius, color, radius)

    def line(self, points: Points, color: Any, width: float = 0.1) -> None:
        self._add("line", _points(points), require_color(color), abs(_length(width)))

    def polygon(self, points: Points, color: Any) -> None:
        self._add("polygon", _points(points), require_color(color), 0)

    def text(self, x: float, y: float, text: Any, color: Any = "white", size: float = 0.5) -> None:
        self._add("text", _points([(x, y)]), require_color(color), abs(_length(size)), read_label(text))

    def _add(self, *shape: Any) -> None:
        if len(self.shapes) == MAX_SHAPES:
            raise ValueError(f"a picture may have at most {MAX_SHAPES:,} shapes")
        self.shapes.append(shape)


def _length(value: Any) -> float:
    if not isinstance(value, Real) or not -MAX_LENGTH <= float(value) <= MAX_LENGTH:
        raise ValueError(f"the pen measures in cells, from {-MAX_LENGTH} to {MAX_LENGTH}, not {short_repr(value)}")
    return float(value)


def _points(points: Points) -> tuple[tuple[float, float], ...]:
    try:
        pairs = [(x, y) for x, y in at_most(MAX_POINTS, points, "points")]
    except TypeError:
        raise TypeError(f"points are a list of (x, y) pairs, not {short_repr(points)}") from None
    return tuple((_length(x), _length(y)) for x, y in pairs)
