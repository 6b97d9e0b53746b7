"""The pen that an author's `draw` gets. It only lists the shapes, so any picture can be made from them."""

from collections.abc import Iterable
from numbers import Real
from typing import Any, NamedTuple

from nbgames.rules.arguments import at_most
from nbgames.rules.errors import short_repr
from nbgames.rules.own.cells import read_label, require_color
from nbgames.rules.own.moves import read_move

MAX_SHAPES = 10_000
MAX_POINTS = 10_000
MAX_LENGTH = 100  # cells
LETTER_WIDTH = 0.65  # of a text's size; the page and Pillow have different fonts, so it is only a guess

Points = Iterable[tuple[float, float]]
Outline = tuple[tuple[float, float], ...]

_NOT_GIVEN: Any = object()


class Target(NamedTuple):
    """A shape that plays a move.

    Attributes:
        kind: `"box"`, `"line"` or `"polygon"`. A circle is a box with round corners, and a text is the box around it.
        points: Of a box, two opposite corners.
        size: A box's radius, or a line's width.
    """

    move: Any
    kind: str
    points: Outline
    size: float


class ShapeList:
    """Lengths are in cells: x runs from 0 at the left to `columns`, and y from 0 at the top to `rows`.

    A shape that is given a `move` is also listed in `targets`. Only such a shape may have the colour `None`.

    Attributes:
        ids: For each `id`, where its shapes are in `shapes`. No view has them, since one may name a face-down card.
    """

    def __init__(self) -> None:
        self.shapes: list[tuple[Any, ...]] = []
        self.targets: list[Target] = []
        self.ids: dict[Any, list[int]] = {}
        self._count = 0

    def cells(self) -> None:
        """The usual picture of the grid, to draw on top of."""
        self._count_one()
        self.shapes.append(("cells",))

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: Any,
        radius: float = 0,
        *,
        move: Any = _NOT_GIVEN,
        id: Any = None,
    ) -> None:
        corners = _points([(x, y), (_length(x) + _length(width), _length(y) + _length(height))])
        self._add("box", corners, color, abs(_length(radius)), move, id)

    def circle(self, x: float, y: float, radius: float, color: Any, *, move: Any = _NOT_GIVEN, id: Any = None) -> None:
        radius = abs(_length(radius))
        self.box(_length(x) - radius, _length(y) - radius, 2 * radius, 2 * radius, color, radius, move=move, id=id)

    def line(self, points: Points, color: Any, width: float = 0.1, *, move: Any = _NOT_GIVEN, id: Any = None) -> None:
        self._add("line", _points(points), color, abs(_length(width)), move, id)

    def polygon(self, points: Points, color: Any, *, move: Any = _NOT_GIVEN, id: Any = None) -> None:
        self._add("polygon", _points(points), color, 0, move, id)

    def text(
        self,
        x: float,
        y: float,
        text: Any,
        color: Any = "white",
        size: float = 0.5,
        *,
        move: Any = _NOT_GIVEN,
        id: Any = None,
    ) -> None:
        self._add("text", _points([(x, y)]), color, abs(_length(size)), move, id, read_label(text))

    def _add(self, kind: str, points: Outline, color: Any, size: float, move: Any, id: Any, *words: str) -> None:
        self._count_one()
        if color is not None or move is _NOT_GIVEN:
            if id is not None:
                self.ids.setdefault(_id(id), []).append(len(self.shapes))
            self.shapes.append((kind, points, require_color(color), size, *words))
        if move is None or move is _NOT_GIVEN:
            return
        if kind == "text":
            [(x, y)], across, down = points, size * (LETTER_WIDTH * len(words[0]) + 0.5) / 2, size * 0.6
            kind, points, size = "box", ((x - across, y - down), (x + across, y + down)), size / 4
        self.targets.append(_target(move, kind, points, size))

    def _count_one(self) -> None:
        if self._count == MAX_SHAPES:
            raise ValueError(f"a picture may have at most {MAX_SHAPES:,} shapes")
        self._count += 1


def _target(move: Any, kind: str, points: Outline, size: float) -> Target:
    try:
        move = read_move(move)
    except TypeError as error:
        raise TypeError(f"a shape's move= must be a move as actions() gives it: {error}") from None
    if len(points) < (fewest := 3 if kind == "polygon" else 2):
        raise ValueError(f"the {kind} with move={short_repr(move)} cannot be clicked; give it {fewest} points or more")
    return Target(move, kind, points, size)


def _id(id: Any) -> Any:
    """Plain data, since each position is a copy, in which an object would be another one."""
    try:
        return read_move(id)
    except TypeError:
        raise TypeError(f"a shape's id= is text, a whole number or a tuple of those, not {short_repr(id)}") from None


def _length(value: Any) -> float:
    if not isinstance(value, (float, int, Real)) or not -MAX_LENGTH <= float(value) <= MAX_LENGTH:  # `Real` is slow
        raise ValueError(f"the pen measures in cells, from {-MAX_LENGTH} to {MAX_LENGTH}, not {short_repr(value)}")
    return float(value)


def _points(points: Points) -> Outline:
    try:
        pairs = [(x, y) for x, y in at_most(MAX_POINTS, points, "points")]
    except TypeError:
        raise TypeError(f"points are a list of (x, y) pairs, not {short_repr(points)}") from None
    return tuple((_length(x), _length(y)) for x, y in pairs)
