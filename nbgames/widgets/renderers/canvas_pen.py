"""Shapes and text, written down as ipycanvas's drawing commands.

`Canvas`'s own methods check each value through traitlets and keep no record. A pen's commands are plain lists,
so a block that has been drawn once can be sent again without being drawn again.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ipycanvas.canvas import COMMANDS, Canvas

from nbgames.pictures.pen import Box, Fade, Fill

SANS = 'system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif'

_PATH_STEP = re.compile(r"([MLQCZ])([^MLQCZ]*)")
_PATH_COMMANDS = {"M": "moveTo", "L": "lineTo", "Q": "quadraticCurveTo", "C": "bezierCurveTo", "Z": "closePath"}


class CanvasPen:
    """Collects commands. Each shape takes a `fill`, a `stroke` and the stroke's `line` width; colours are CSS."""

    def __init__(self, scale: float, gradient: Callable[[tuple[str, ...]], str]) -> None:
        self.commands: list[list[Any]] = []
        self.scale = scale  # device pixels to a unit
        self._gradient = gradient

    def do(self, command: str, *values: Any) -> None:
        """Any of ipycanvas's commands that takes plain values, such as `do("lineTo", 3, 4)`."""
        self.commands.append([COMMANDS[command], [round(v, 3) if isinstance(v, float) else v for v in values]])

    def set(self, **attributes: Any) -> None:
        """Any of `Canvas`'s drawing attributes, such as `set(line_cap="butt")`."""
        for name, value in attributes.items():
            self.do("set", Canvas.ATTRS[name], value)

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
        place = (words, x, y + 0.355 * size, *([] if room is None else [room]))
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
            # A gradient is a widget. One that runs from 0 to 1, stretched as needed, serves every size.
            with self.saved():
                self.do("transform", 1, 0, 0, fill.bottom - fill.top, 0, fill.top)
                self.set(fill_style=self._gradient(fill.colors))
                self.do("fill")
        elif fill is not None:
            self.set(fill_style=fill)
            self.do("fill")
        if stroke is not None:
            self.set(stroke_style=stroke, line_width=line)
            self.do("stroke")
