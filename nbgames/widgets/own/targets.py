"""The shapes that play a move: their outlines for the page, and the way of the keys' cursor among them."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from nbgames.pictures.pen import Box
from nbgames.pictures.targets import bounds
from nbgames.rules.own.drawing import Target
from nbgames.rules.own.moves import ARROWS, is_cell, move_label
from nbgames.rules.own.targets import by_move

UNITS = 1000  # of an outline, to a cell


class Targets:
    """Those of one position.

    Attributes:
        shapes: The shapes of each move that has any.
    """

    def __init__(self, view: Mapping[str, Any]) -> None:
        self.shapes, self._view = by_move(view), view
        self._size = len(view["cells"]), len(view["cells"][0])

    @cached_property
    def outlines(self) -> list[dict[str, Any]]:
        """The `Target`s of static/own/targets.js, from the back to the front. An illegal one only covers others."""
        legal = set(self._view["actions"])
        return [
            {"path": _path(target), "width": round(UNITS * target.size) if target.kind == "line" else None}
            | (self._offer(target) if target.move in legal else {})
            for target in self._view.get("targets", ())
        ]

    def _offer(self, target: Target) -> dict[str, Any]:
        return {"move": repr(target.move), "label": self.words(target.move), "arrow": target.move in ARROWS}

    def words(self, move: Any) -> str:
        """A move that has a shape, and where that lies, for a screen reader."""
        if is_cell(move, *self._size):
            return f"Row {move[0] + 1}, column {move[1] + 1}."
        if any(map(str.isdigit, move_label(move))):  # its numbers may count from 0, and those of a place do not
            return f"Move {move_label(move)}."
        x, y = bounds(self.shapes[move][-1:]).centre
        return f"Move {move_label(move)}, at row {math.floor(y) + 1}, column {math.floor(x) + 1}."

    # The cursor

    @cached_property
    def _stops(self) -> dict[Any, Box]:
        """Where each legal move lies that has a shape or a cell."""
        return {
            move: bounds(self.shapes[move]) if move in self.shapes else Box(move[1], move[0], 1, 1)
            for move in self._view["actions"]
            if move in self.shapes or is_cell(move, *self._size)
        }

    @cached_property
    def _rows(self) -> list[list[Any]]:
        """Those moves as one would read them. A row takes in all whose middle is at the height of its first."""
        rows: list[list[Any]] = []
        floor = -math.inf
        for move, box in sorted(self._stops.items(), key=lambda stop: stop[1].centre[::-1]):
            if box.centre[1] > floor:
                rows.append([])
                floor = box.centre[1] + min(box.height, box.width) / 3 + 1 / UNITS
            rows[-1].append(move)
        return [sorted(row, key=lambda move: self._stops[move].centre) for row in rows]

    def nearest(self, point: tuple[float, float]) -> Any:
        """The legal move that lies nearest, or `None`."""
        return min(self._stops, key=lambda move: math.dist(self.point(move), point), default=None)

    def point(self, move: Any) -> tuple[float, float]:
        return self._stops[move].centre

    def is_stop(self, move: Any) -> bool:
        return move in self._stops

    def step(self, move: Any, down: int, across: int) -> Any:
        """Left and right go through all the legal moves in turn, so none is out of reach. Up and down change rows."""
        if across:
            order = [each for row in self._rows for each in row]
            return order[(order.index(move) + across) % len(order)]
        if len(self._rows) == 1:
            return move
        number = next(number for number, row in enumerate(self._rows) if move in row)
        x = self.point(move)[0] + down / UNITS  # between two that are as near, up takes back what down did
        return min(self._rows[(number + down) % len(self._rows)], key=lambda each: abs(self.point(each)[0] - x))


def _path(target: Target) -> str:
    """As SVG writes it."""
    if target.kind != "box":
        steps = " ".join(f"{x * UNITS:.0f} {y * UNITS:.0f}" for x, y in target.points)
        return f"M{steps}" if target.kind == "line" else f"M{steps}Z"
    x, y, width, height = (round(length * UNITS) for length in bounds([target]))
    r = min(round(target.size * UNITS), width // 2, height // 2)
    across, down, arc = width - 2 * r, height - 2 * r, f"a{r} {r} 0 0 1"
    return f"M{x + r} {y}h{across}{arc} {r} {r}v{down}{arc} {-r} {r}h{-across}{arc} {-r} {-r}v{-down}{arc} {r} {-r}Z"
