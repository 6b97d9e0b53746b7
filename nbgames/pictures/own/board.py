"""The board of a user's own game, live and flat."""

import colorsys
import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from nbgames.pictures import targets
from nbgames.pictures.lettering import shortened
from nbgames.pictures.own.marks import spots
from nbgames.pictures.pen import Box, Fade, Pen
from nbgames.pictures.sprites import Sprite, blend, luminance
from nbgames.rules.events import Cell
from nbgames.rules.looks import hex_color
from nbgames.rules.marks import Mark
from nbgames.rules.own.cells import Face

BACKGROUND, PANEL, EMPTY, PLAIN, ACCENT = "#0e1220", "#182036", "#232d4a", "#414f7d", "#ffc933"
LARGEST_CELL = 240

# For 1, 2, 4 and so on, since a doubling game should warm up step by step.
_POWERS_OF_TWO = (
    *("#9fd8f5", "#f3ead6", "#f6d78b", "#f8ac5e", "#f58250", "#ee5b63", "#d94a9c"),
    *("#a562e6", "#6577f0", "#3ba5ec", "#27c3b5", "#5ad166", "#c3de3f"),
)
_GOLDEN_TURN = 0.381966  # of the colour wheel; no two nearby numbers come close


Point = tuple[float, float]


class Moment(NamedTuple):
    """What is on its way in an animation. An offset is how far a thing still is from its place, in cells.

    Attributes:
        scales: Those of the cells that are popping up.
        tiles: For each cell whose label slides in, its offset and what it is about to cover.
        shapes: The offset of each shape that slides, by its place among the view's.
    """

    scales: Mapping[Cell, float] = {}
    tiles: Mapping[Cell, tuple[Point, Face | None]] = {}
    shapes: Mapping[int, Point] = {}


AT_REST = Moment()


class Layout(NamedTuple):
    """Where the grid lies, and how large its cells are."""

    grid: Box
    cell: float

    def box(self, row: float, column: float) -> Box:
        return Box(self.grid.x + column * self.cell, self.grid.y + row * self.cell, self.cell, self.cell)

    @property
    def panel(self) -> Box:
        return self.grid.grown(self.rim)

    @property
    def rim(self) -> int:
        return round(min(8, max(3, self.cell / 12)))


def lay_out(room: Box, rows: int, columns: int) -> Layout:
    cell = max(1, math.floor(min((room.width - 16) / columns, (room.height - 16) / rows, LARGEST_CELL)))
    (x, y), width, height = room.centre, cell * columns, cell * rows
    return Layout(Box(round(x - width / 2), round(y - height / 2), width, height), cell)


def layers(view: dict[str, Any], at: Layout, marks: Sequence[Mark], moment: Moment = AT_REST) -> list[list[Sprite]]:
    """The panel, and what lies on it. What slides passes over what stands still."""
    usual = view["shapes"] == [("cells",)]
    under = [Sprite(_panel, at.panel, (at.rim, at.cell, usual))]
    over, sliding = list[Sprite](), list[Sprite]()
    for index, (kind, *details) in enumerate(view["shapes"]):
        if kind == "cells":
            over += [] if usual else [Sprite(_empty_cells, at.grid, (at.cell,))]
            over += _tiles(faces_of(view), at, moment)
        elif index in moment.shapes:
            sliding += _shape(at, moment.shapes[index], kind, *details)
        else:
            over += _shape(at, (0, 0), kind, *details)
    marked = [
        sprite for spot in spots(view, at.box(0, 0), marks) for sprite in targets.spot_sprites(spot, at.cell, at.panel)
    ]
    return [under, over + sliding + marked]


def _tiles(faces: Mapping[Cell, Face | None], at: Layout, moment: Moment) -> list[Sprite]:
    lying, sliding = dict(faces), []
    for (row, column), ((across, down), covered) in moment.tiles.items():
        face, lying[row, column] = faces[row, column], covered
        is_on_ground = face and covered and face.color and face.color == covered.color  # such as a chessboard's
        sliding.append(Sprite(_tile_label if is_on_ground else _tile, at.box(row + down, column + across), (face,)))
    scale = moment.scales.get
    return [
        Sprite(_tile, at.box(*cell), (face,), scale=scale(cell, 1)) for cell, face in lying.items() if face
    ] + sliding


def faces_of(view: dict[str, Any]) -> dict[Cell, Face | None]:
    return {(row, column): face for row, line in enumerate(view["cells"]) for column, face in enumerate(line)}


def score_text(score: float) -> str:
    return f"{score:,}" if isinstance(score, int) else f"{round(score, 2) + 0:,.12g}"


def number_color(number: float) -> str:
    if number == 0:
        return EMPTY
    if number != int(number):  # fractions are mostly values to compare, so their colours run smoothly
        return blend(PLAIN, "#3fd67c" if number > 0 else "#f2555a", 0.25 + 0.75 * math.tanh(abs(number)))
    power = int(number).bit_length() - 1
    if number == 2**power and power < len(_POWERS_OF_TWO):
        return _POWERS_OF_TWO[power]
    turn = (0.25 + _GOLDEN_TURN * (number % 1009)) % 1
    return hex_color(round(255 * part) for part in colorsys.hls_to_rgb(turn, 0.6 if number > 0 else 0.4, 0.6))


def ink_on(color: str) -> str:
    """Black or white, whichever stands out more."""
    return "#000000" if luminance(color) > 0.179 else "#ffffff"


def _face_of(size: float) -> Box:
    return Box(0, 0, size, size).grown(-max(0.5, round(size * 0.045)))


def _panel(pen: Pen, width: float, height: float, rim: int, cell: float, with_cells: bool) -> None:
    pen.box(Box(0, 0, width, height), rim + cell * 0.14, PANEL)
    if with_cells:
        with pen.at(rim, rim):
            _empty_cells(pen, width - 2 * rim, height - 2 * rim, cell)


def _empty_cells(pen: Pen, width: float, height: float, cell: float) -> None:
    for row in range(round(height / cell)):
        for column in range(round(width / cell)):
            pen.box(_face_of(cell).moved(column * cell, row * cell), cell * 0.14 if cell > 12 else 0, EMPTY)


def _color_of(face: Face) -> str:
    return face.color or (PLAIN if face.number is None else number_color(face.number))


def _tile(pen: Pen, size: float, _: float, face: Face) -> None:
    box, radius, color = _face_of(size), size * 0.14, _color_of(face)
    if size <= 12:
        pen.box(box, 0, color)
    elif color != EMPTY:
        pen.box(box, radius, blend(color, "#000000", 0.28))
        top = box._replace(height=box.height - max(1, round(size * 0.05)))
        pen.box(top, radius, color)
        pen.box(top.grown(-0.5), radius, Fade(("#ffffff26", "#ffffff00", "#ffffff00"), top.y, top.bottom), "#ffffff24")
    if face.label:
        _tile_label(pen, size, size, face)


def _tile_label(pen: Pen, size: float, _: float, face: Face) -> None:
    box, color = _face_of(size), _color_of(face)
    shown, count = shortened(face.label, 12)
    type_size = size * min(0.5 if size > 30 else 0.7, max(0.18, 1.25 / count))
    with pen.inside(box):
        ink = ink_on(color) if color != EMPTY else "#9aa7cc"
        pen.text(shown, size / 2, size * 0.48, type_size, ink, room=box.width * 0.88)


@lru_cache(maxsize=4096)  # while one shape slides, all others are listed again for each frame
def _shape(
    at: Layout, offset: Point, kind: str, points: Sequence[Point], color: str, size: float, words: str = ""
) -> list[Sprite]:
    """One of the author's shapes, cut to the panel."""
    if not points:
        return []
    across, down = (round(length * at.cell) for length in offset)  # by whole units, so that its art is made once
    places = [at.box(y, x).moved(across, down)[:2] for x, y in points]
    reach = size * at.cell * {"text": max(1, len(words)), "line": 0.5}.get(kind, 0) + 1
    xs, ys = zip(*places, strict=True)
    box = targets.cut(Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).grown(reach), at.panel)
    if box is None:
        return []
    return [Sprite(_drawn, box, (kind, tuple((x - box.x, y - box.y) for x, y in places), color, size * at.cell, words))]


def _drawn(pen: Pen, width: float, height: float, kind: str, points: Any, color: str, size: float, words: str) -> None:
    with pen.inside(Box(0, 0, width, height)):
        if kind == "box":
            (left, right), (top, bottom) = (sorted(along) for along in zip(*points, strict=True))
            pen.box(Box(left, top, right - left, bottom - top), size, color)
        elif kind == "line":
            targets.round_line(pen, points, color, max(0.5, size))
        elif kind == "polygon":
            pen.polygon(points, color)
        else:
            pen.text(words, points[0][0], points[0][1], min(size, height), color)
