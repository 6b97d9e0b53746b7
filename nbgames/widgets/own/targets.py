"""The shapes that play a move: their outlines for the page, and their names for a screen reader."""

import math
from collections.abc import Mapping, Set
from functools import cached_property
from typing import Any

from nbgames.pictures.targets import bounds
from nbgames.rules.own.drawing import Target
from nbgames.rules.own.moves import is_cell, move_label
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

    def outlines(self, legal: Set[Any]) -> list[dict[str, Any]]:
        """The `Target`s of static/own/places.js, from the back to the front. An illegal one only covers others."""
        return [
            {"path": _path(target), "width": round(UNITS * target.size) if target.kind == "line" else None}
            | (self._offers[target.move] if target.move in legal else {})
            for target in self._view.get("targets", ())
        ]

    @cached_property
    def _offers(self) -> dict[Any, dict[str, Any]]:
        return {
            move: {"move": repr(move), "label": self.words(move), "box": [round(each, 3) for each in bounds(shapes)]}
            for move, shapes in self.shapes.items()
        }

    def words(self, move: Any) -> str:
        """A move that has a shape, and where that lies, for a screen reader."""
        if is_cell(move, *self._size):
            return f"Row {move[0] + 1}, column {move[1] + 1}."
        if any(map(str.isdigit, move_label(move))):  # its numbers may count from 0, and those of a place do not
            return f"Move {move_label(move)}."
        x, y = bounds(self.shapes[move][-1:]).centre
        return f"Move {move_label(move)}, at row {math.floor(y) + 1}, column {math.floor(x) + 1}."


def _path(target: Target) -> str:
    """As SVG writes it."""
    if target.kind != "box":
        steps = " ".join(f"{x * UNITS:.0f} {y * UNITS:.0f}" for x, y in target.points)
        return f"M{steps}" if target.kind == "line" else f"M{steps}Z"
    x, y, width, height = (round(length * UNITS) for length in bounds([target]))
    r = min(round(target.size * UNITS), width // 2, height // 2)
    across, down, arc = width - 2 * r, height - 2 * r, f"a{r} {r} 0 0 1"
    return f"M{x + r} {y}h{across}{arc} {r} {r}v{down}{arc} {-r} {r}h{-across}{arc} {-r} {-r}v{-down}{arc} {r} {-r}Z"
