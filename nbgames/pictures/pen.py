"""The pen with which 2D art is drawn, once, for ipycanvas and for Pillow."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

SANS = 'system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif'
SERIF = '"Libre Caslon Text", Georgia, serif'
MONO = '"IBM Plex Mono", ui-monospace, monospace'
BASELINE = 0.355  # of the type's size, below the middle of its capitals

_PATH_STEP = re.compile(r"([MLQCZ])([^MLQCZ]*)")
_PATH_COMMANDS = {"M": "moveTo", "L": "lineTo", "Q": "quadraticCurveTo", "C": "bezierCurveTo", "Z": "closePath"}


class Box(NamedTuple):
    """A rectangle, from its top left corner."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.x + x, self.y + y, self.width, self.height)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Fade(NamedTuple):
    """A fill that runs through evenly spaced `colors` from the height `top` down to `bottom`."""

    colors: tuple[str, ...]
    top: float
    bottom: float


Fill = str | Fade | None


class Pen(ABC):
    """Turns shapes into the commands of an HTML canvas, which a subclass carries out.

    Each shape takes a `fill`, a `stroke` and the stroke's `line` width. Colours are `"#rrggbb"` or `"#rrggbbaa"`.

    Attributes:
        scale: Device pixels to a unit.
    """

    scale: float

    @abstractmethod
    def do(self, command: str, *values: Any) -> None:
        """A canvas command, such as `do("lineTo", 3, 4)`."""

    @abstractmethod
    def set(self, **attributes: Any) -> None:
        """Drawing attributes, by ipycanvas's names, such as `set(line_cap="butt")`."""

    @contextmanager
    def saved(self) -> Iterator[None]:
        """Undo, after the block, whatever it sets, moves or clips."""
        self.do("save")
        yield
        self.do("restore")

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        """Draw around the origin (x, y), enlarged, and turned clockwise by `turn` radians."""
        with self.saved():
            cos, sin = scale * math.cos(turn), scale * math.sin(turn)
            self.do("transform", cos, sin, -sin, cos, x, y)
            yield

    @contextmanager
    def shadow(self, color: str, blur: float, down: float = 0) -> Iterator[None]:
        """Give what is drawn a soft shadow. Blurring is slow: keep it to what seldom changes."""
        with self.saved():
            self.set(shadow_color=color, shadow_blur=blur * self.scale, shadow_offset_y=down * self.scale)
            yield

    @contextmanager
    def dashed(self, *lengths: float) -> Iterator[None]:
        with self.saved():
            self.set(line_cap="butt")
            self.do("setLineDash", list(lengths))
            yield

    @contextmanager
    def inside(self, box: Box, radius: float = 0) -> Iterator[None]:
        """Draw only within a rounded rectangle."""
        with self.saved():
            self.box(box, radius)
            self.do("clip")
            yield

    def box(self, box: Box, radius: float = 0, fill: Fill = None, stroke: str | None = None, line: float = 1) -> None:
        x, y, right, bottom = box.x, box.y, box.right, box.bottom
        radius = min(radius, box.width / 2, box.height / 2)
        self.do("beginPath")
        if radius <= 0:
            self.do("rect", *box)
        else:
            self.do("moveTo", x + radius, y)
            self.do("arcTo", right, y, right, bottom, radius)
            self.do("arcTo", right, bottom, x, bottom, radius)
            self.do("arcTo", x, bottom, x, y, radius)
            self.do("arcTo", x, y, right, y, radius)
            self.do("closePath")
        self._ink(fill, stroke, line)

    def circle(
        self, x: float, y: float, radius: float, fill: Fill = None, stroke: str | None = None, line: float = 1
    ) -> None:
        self.do("beginPath")
        self.do("arc", x, y, max(0, radius), 0, 6.284)
        self._ink(fill, stroke, line)

    def polygon(
        self, points: Iterable[tuple[float, float]], fill: Fill = None, stroke: str | None = None, line: float = 1
    ) -> None:
        self._through(points)
        self.do("closePath")
        self._ink(fill, stroke, line)

    def line(self, points: Iterable[tuple[float, float]], stroke: str, line: float = 1) -> None:
        self._through(points)
        self._ink(None, stroke, line)

    def path(self, steps: str, fill: Fill = None, stroke: str | None = None, line: float = 1) -> None:
        """An SVG path of the absolute steps M, L, Q, C and Z, each with its letter and spaces between numbers."""
        self.do("beginPath")
        for letter, numbers in _PATH_STEP.findall(steps):
            self.do(_PATH_COMMANDS[letter], *map(float, numbers.split()))
        self._ink(fill, stroke, line)

    def text(
        self,
        words: str,
        x: float,
        y: float,
        size: float,
        fill: str,
        stroke: str | None = None,
        line: float = 1,
        *,
        align: str = "center",
        family: str = SANS,
        weight: int = 800,
        room: float | None = None,
    ) -> None:
        """One line whose capitals are centred on the height `y`, squeezed to the width `room` if it is wider."""
        # Browsers disagree on where a font's middle is; they agree on its baseline.
        place = (words, x, y + BASELINE * size, *([] if room is None else [room]))
        self.set(font=f"{weight} {size:.2f}px {family}", text_align=align, fill_style=fill)
        if stroke is not None:
            self.set(stroke_style=stroke, line_width=line)
            self.do("strokeText", *place)
        self.do("fillText", *place)

    def _through(self, points: Iterable[tuple[float, float]]) -> None:
        self.do("beginPath")
        for point in points:
            self.do("lineTo", *point)

    def _ink(self, fill: Fill, stroke: str | None, line: float) -> None:
        if isinstance(fill, Fade):
            with self.saved():  # one gradient from 0 to 1, stretched as needed, serves every size
                self.do("transform", 1, 0, 0, fill.bottom - fill.top, 0, fill.top)
                self.set(fill_style=fill.colors)
                self.do("fill")
        elif fill is not None:
            self.set(fill_style=fill)
            self.do("fill")
        if stroke is not None:
            self.set(stroke_style=stroke, line_width=line)
            self.do("stroke")
