"""Where each part of Banana Merge's picture goes, on a stage of any size. All lengths are CSS pixels."""

import math
from functools import lru_cache
from typing import NamedTuple

from nbgames.pictures.pen import Box
from nbgames.rules.banana.board import HEIGHT, WIDTH
from nbgames.rules.banana.game import QUEUE_LENGTH
from nbgames.rules.events import Cell

FINGER = 44  # the least width and height of what can be pressed


class Layout(NamedTuple):
    """The boxes of one stage size. `unit` is 1 on a stage of about 400 x 700, and sizes all but the cells."""

    stage: Box
    unit: float
    cell: int
    title: Box
    settings: Box
    restart: Box
    prompt: Box
    tray: Box
    panel: Box
    grid: Box
    moves: Box
    hammer: Box
    shuffle: Box
    score: Box

    def box(self, row: float, column: float) -> Box:
        return Box(self.grid.x + column * self.cell, self.grid.y + row * self.cell, self.cell, self.cell)

    def cell_at(self, x: float, y: float) -> Cell | None:
        if not self.grid.holds(x, y):
            return None
        return math.floor((y - self.grid.y) / self.cell), math.floor((x - self.grid.x) / self.cell)

    def slot(self, piece: float) -> Box:
        """The third of the tray that holds a piece."""
        width = self.tray.width / QUEUE_LENGTH
        return Box(self.tray.x + piece * width, self.tray.y, width, self.tray.height)

    def handle(self, piece: int) -> Box:
        """Where a piece can be picked up: its slot, and what a finger needs more, away from the board."""
        slot = self.slot(piece)
        height = max(slot.height, FINGER)
        return Box(slot.x, max(0, slot.bottom - height), slot.width, height)

    def card(self, height: float) -> Box:
        """A dialog in the middle of the stage, `height` units high and 320 wide."""
        unit = min(max(self.unit, 0.9), (self.stage.width - 16) / 320, (self.stage.height - 16) / height)
        x, y = self.stage.centre
        return Box(x - 160 * unit, y - height / 2 * unit, 320 * unit, height * unit)


def _whole(x: float, y: float, width: float, height: float) -> Box:
    return Box(round(x), round(y), round(width), round(height))


@lru_cache(maxsize=8)
def lay_out(width: float, height: float) -> Layout:
    """A column in the middle of the stage. On a short, wide one the title and the buttons flank the tray."""
    short = height < 600 and width > 1.1 * height
    unit = max(0.3, min(width / 380, height / 600 if short else height / 700))
    edge, gap, rim = (round(length * unit) for length in ((6, 6, 6) if short else (12, 9, 7)))
    header, prompt, tray, footer = (round(length * unit) for length in ((0, 24, 84, 46) if short else (74, 26, 86, 54)))
    low = height < 360 and width > 480  # a phone on its side, where the boosters stand beside the board
    if low:
        footer = 0

    spare = height - 2 * (edge + gap + rim) - header - prompt - tray - footer
    cell = max(4, math.floor(min(spare / HEIGHT, (width - 2 * (edge + rim)) / WIDTH)))
    middle, slack = width / 2, max(0, spare - HEIGHT * cell)
    top = edge + header + prompt + slack / 2
    grid = _whole(middle - WIDTH * cell / 2, top + tray + gap + rim, WIDTH * cell, HEIGHT * cell)
    panel = grid.grown(rim)
    tray_width = max(panel.width, min(width - 28 * unit, max(340 * unit, QUEUE_LENGTH * FINGER)))

    big = max(unit, min(0.9, (width - tray_width) / 340)) if short else unit  # beside the tray there is room to spare
    column = min(width - 28 * unit, tray_width + (310 * big if short else 50 * unit))
    left, right = middle - column / 2, middle + column / 2
    crown, button = (edge + 6, 40 * big) if short else (edge, max(40 * big, min(36, header - 2)))
    floor, booster = panel.bottom + gap + slack / 4, 74 * unit
    figure = (column / 2 - booster - 12 * unit, footer)
    if short and (beside := (column - panel.width) / 2 - gap) >= 100 * big:
        figure = (beside, round(54 * big))
    boosters = [_whole(x, floor, booster, footer) for x in (middle - booster - 5 * unit, middle + 5 * unit)]
    if low:
        boosters = [_whole(right - x * big, height / 2 - 24 * big, 70 * big, 48 * big) for x in (148, 70)]
    return Layout(
        stage=Box(0, 0, width, height),
        unit=unit,
        cell=cell,
        title=_whole(left, crown, 140 * big, 74 * big),
        settings=_whole(right - 2 * button - 9 * big, crown + 2, button, button),
        restart=_whole(right - button, crown + 2, button, button),
        prompt=_whole(middle - tray_width / 2, top - prompt, tray_width, prompt),
        tray=_whole(middle - tray_width / 2, top, tray_width, tray),
        panel=panel,
        grid=grid,
        moves=_whole(left, floor + footer - figure[1], *figure),
        hammer=boosters[0],
        shuffle=boosters[1],
        score=_whole(right - figure[0], floor + footer - figure[1], *figure),
    )
