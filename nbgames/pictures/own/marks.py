"""Where the marks on a user's own game lie: on a cell or a shape, as an arrow, or as a choice in its cell."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from nbgames.pictures.pen import Box
from nbgames.pictures.targets import Spot, heart, scaled
from nbgames.rules.events import Cell
from nbgames.rules.marks import Mark
from nbgames.rules.own.drawing import Target
from nbgames.rules.own.moves import ARROWS, is_cell, is_choice, is_drag
from nbgames.rules.own.targets import by_move

ERASE = "⌫"
_WAYS = {"left": -1, "right": 1, "up": -1j, "down": 1j}
_TWO_LINES = 28  # units of height that a choice needs to show a label too


def erases(view: Mapping[str, Any], move: Any) -> bool:
    """Whether a choice is `""`, or a 0 in its stead. In an empty cell, or beside `""`, a 0 is a digit."""
    row, column, choice = move
    if choice != 0:
        return bool(choice == "")
    face = view["cells"][row][column]
    return bool(face) and face.label not in ("", "0") and (row, column, "") not in view["actions"]


def spots(view: Mapping[str, Any], first: Box, marks: Sequence[Mark]) -> list[Spot]:
    """Those of the marks that are on this board, from the back to the front. `first` is where its first cell lies."""
    size, shaped = (len(view["cells"]), len(view["cells"][0])), by_move(view)
    cell, grid = first.width, Box(first.x, first.y, first.width * size[1], first.height * size[0])

    def box(row: int, column: int) -> Box:
        return first.moved(column * cell, row * cell)

    under, over, choices = list[Spot](), list[Spot](), dict[Cell, dict[Any, Mark]]()
    drags = {mark.place for mark in marks if is_drag(mark.place, *size)}
    shared = {mark.place[:2] for mark in marks if is_choice(mark.place, *size) and mark.place not in shaped}
    for mark in marks:
        place, color, label = mark
        if place in shaped:
            shapes = tuple(scaled(target, grid.x, grid.y, cell) for target in shaped[place])
            under.append(Spot(heart(shapes[-1]), color, label, shapes))
        elif is_choice(place, *size) or (label and place in shared):
            choices.setdefault(place[:2], {})[place] = mark
        elif is_cell(place, *size):
            under.append(Spot(box(*place), color, label))
        elif place in drags:
            over.append(_drag(box(*place[0]), box(*place[1]), mark, place[::-1] in drags))
        elif place in ARROWS:
            over += _key(grid, mark)
    chips = [spot for place, each in choices.items() for spot in _choices(view, box(*place), [*each.values()])]
    return under + chips + over


def _choices(view: Mapping[str, Any], cell: Box, marks: Sequence[Mark]) -> list[Spot]:
    """The marked choices share their cell, in order, after any label of the cell itself."""
    across = math.ceil(math.sqrt(len(marks)))
    down, room = math.ceil(len(marks) / across), cell.grown(-cell.width * (0.1 if len(marks) == 1 else 0.04))
    width, height = room.width / across, room.height / down
    ordered = sorted(marks, key=lambda mark: [(isinstance(choice, str), choice) for choice in mark.place[2:]])
    found = []
    for number, (place, color, label) in enumerate(ordered):
        box = Box(room.x + number % across * width, room.y + number // across * height, width, height)
        words = (ERASE if erases(view, place) else str(place[2])) if place[2:] else label
        if place[2:] and label and height >= _TWO_LINES:
            found += [Spot(box._replace(height=height * 0.6), color, words, _chip(box), True), _beneath(box, label)]
        else:
            found.append(Spot(box, color, words, _chip(box), True))
    return found


def _key(grid: Box, mark: Mark) -> list[Spot]:
    """An arrow key, at the edge that it points to. A bare arrow would seem to mean the piece that it lies on."""
    way, side = complex(_WAYS[mark.place]), min(max(min(grid.width, grid.height) * 0.11, 28), 52)
    middle = complex(*grid.centre) + complex(way.real * (grid.width - side), way.imag * (grid.height - side)) / 2
    box = Box(middle.real - side / 2, middle.imag - side / 2, side, side)
    middle, reach = (middle - side * 0.2j, side * 0.23) if mark.label else (middle, side * 0.34)
    arrow = _arrow(middle - way * reach, middle + way * reach, reach * 1.7)
    label = [_beneath(box, mark.label)] if mark.label else []
    return [Spot(box, mark.color, "", _chip(box), True), Spot(box, "#ffffff", "", arrow, True), *label]


def _drag(start: Box, end: Box, mark: Mark, has_opposite: bool) -> Spot:
    """It starts beside the middle of a cell, so that the arrows of one piece stay apart. Its label is near its tail."""
    tail, tip, head = complex(*start.centre), complex(*end.centre), min(max(start.width * 0.48, 14), 52)
    tail = tail if tail != tip else tail - start.height * 0.7j
    way = (tip - tail) / abs(tip - tail)
    aside = way * 1j * head * 0.4 if has_opposite else 0
    tail, tip = tail + aside + way * start.width * 0.15, tip + aside
    at = tail + way * head * 0.6
    room = Box(at.real - head * 0.7, at.imag - head * 0.35, head * 1.4, head * 0.7)
    return Spot(room, mark.color, mark.label, _arrow(tail, tip, head), True)


def _beneath(box: Box, label: str) -> Spot:
    return Spot(Box(box.x, box.y + box.height * 0.52, box.width, box.height * 0.45), "#ffffff", label, (), True)


def _chip(box: Box) -> tuple[Target]:
    return (Target(None, "box", ((box.x, box.y), (box.right, box.bottom)), min(box.width, box.height) / 6),)


def _arrow(tail: complex, tip: complex, head: float) -> tuple[Target]:
    """Points are complex numbers, and `head` is the head's width."""
    way = (tip - tail) / abs(tip - tail)
    neck, side = tip - way * min(head * 0.7, abs(tip - tail) * 0.6), way * 1j * head
    edge = [(tail, 0.19), (neck, 0.19), (neck, 0.5)]
    corners = [*(at + side * out for at, out in edge), tip, *(at - side * out for at, out in reversed(edge))]
    return (Target(None, "polygon", tuple((corner.real, corner.imag) for corner in corners), 0),)
