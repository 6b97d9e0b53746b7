"""The flat picture of BlockDrop 3D and Tetris: the well on the left, the counters on the right."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL.Image import Image

from nbgames.pictures.pen import Box, Fade, Pen
from nbgames.pictures.pillow import render
from nbgames.pictures.sprites import Sprite, blend, end_card, mark_sprite, text_sprite
from nbgames.rules.events import Cell
from nbgames.rules.marks import Mark
from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.rules.tetromino.well import HEIGHT, WIDTH

COLORS = {
    "I": "#19e3f5",
    "O": "#ffdd1f",
    "T": "#b249f8",
    "S": "#2fe056",
    "Z": "#ff3647",
    "J": "#2f6bff",
    "L": "#ff9019",
    "#": "#8b93a5",
}
"""The colour of each symbol of a board."""

CELL, MARGIN = 26, 20
WELL = Box(MARGIN, MARGIN, WIDTH * CELL, HEIGHT * CELL)
_COUNTERS, _PREVIEW = Box(WELL.right + MARGIN, 68, 160, 216), Box(WELL.right + MARGIN, 304, 160, 124)
SIZE = (_COUNTERS.right + MARGIN, WELL.bottom + MARGIN)
_LABELS = {"score": 91, "lines": 159, "level": 227}  # and their heights


class Look(NamedTuple):
    """All in which the two games' pictures differ."""

    title: str
    title_color: str
    label_color: str
    background: str
    well: str
    grid: str
    frame: str
    panel: str
    border: str


_NEON = Look("TETRIS", COLORS["I"], "#aab0c4", "#07071a", "#0a0a22", "#171740", "#1c2868", "#030309", "#4b4e5c")
_SPACE = Look("BlockDrop 3D", "#ffffff", "#9cc8ff", "#080a12", "#131a2a", "#1a2235", "#2a3349", "#0f1422", "#3a4763")


def draw(game: TetrominoGame, marks: Sequence[Mark], card: bool = True, scale: int = 1) -> Image:
    view, look = game.view(), _NEON if game.settings.preview else _SPACE
    blocks = {
        (row, column): kind for row, line in enumerate(view["rows"]) for column, kind in enumerate(line) if kind != "."
    }
    if view["piece"]:
        blocks |= dict.fromkeys(view["piece"]["cells"], view["piece"]["kind"])
    sprites = [Sprite(_backdrop, Box(0, 0, *SIZE), (look,))]
    sprites += [Sprite(_ghost, _box(*cell)) for cell in view["ghost"] if cell[0] >= 0]
    sprites += [Sprite(_block, _box(*cell), (kind, look is _NEON)) for cell, kind in blocks.items() if cell[0] >= 0]
    for name, y in _LABELS.items():
        sprites.append(text_sprite(Box(_COUNTERS.x + 16, y + 10, 128, 36), str(view[name]), 28, "#ffffff", "left"))
    if view["next"]:
        rows, columns = zip(*view["next"]["cells"], strict=True)
        x = _PREVIEW.centre[0] - MARGIN - (min(columns) + max(columns) + 1) * CELL / 2
        y = _PREVIEW.y + 74 - MARGIN - (min(rows) + max(rows) + 1) * CELL / 2
        sprites += [Sprite(_block, _box(*cell).moved(x, y), (game.next_piece, True)) for cell in view["next"]["cells"]]
    sprites += end_card(WELL, game, f"Final Score: {game.score}") * card
    return render(sprites + [mark_sprite(_box(*mark.place), mark) for mark in marks], SIZE, look.background, scale)


def places(game: TetrominoGame) -> dict[Cell, Box]:
    return {(row, column): _box(row, column) for row in range(HEIGHT) for column in range(WIDTH)}


def _box(row: int, column: int) -> Box:
    return Box(MARGIN + column * CELL, MARGIN + row * CELL, CELL, CELL)


def _backdrop(pen: Pen, width: float, height: float, look: Look) -> None:
    pen.box(WELL.grown(6), 6, look.frame)
    pen.box(WELL, fill=look.grid)
    for row in range(HEIGHT):
        for column in range(WIDTH):
            pen.box(_box(row, column).grown(-0.5).moved(0.5, 0.5), fill=look.well)
    pen.text(look.title, _COUNTERS.centre[0], 36, 30, look.title_color, room=_COUNTERS.width)
    for panel in (_COUNTERS, _PREVIEW) if look is _NEON else (_COUNTERS,):
        pen.box(panel, 10, look.panel, look.border)
    for label, y in (_LABELS | {"next": _PREVIEW.y + 23} if look is _NEON else _LABELS).items():
        pen.text(label.upper(), _COUNTERS.x + 16, y, 14, look.label_color, align="left", weight=400)


def _ghost(pen: Pen, size: float, _: float) -> None:
    pen.box(Box(0, 0, size, size).grown(-2.5), 2, "#b4d4ff38", "#b4d4ff")


def _block(pen: Pen, size: float, _: float, kind: str, glossy: bool) -> None:
    """One bevelled block, lit from the upper left, with a dark seam around it."""
    color, whole = COLORS[kind], Box(0, 0, size, size)
    pen.box(whole, fill=blend(color, "#000000", 0.85))
    pen.box(whole.grown(-1), fill=blend(color, "#000000", 0.36))
    pen.polygon([(1, 1), (size - 1, 1), (1, size - 1)], blend(color, "#ffffff", 0.42))
    gloss = Fade((blend(color, "#ffffff", 0.4), color, color), 0, size)
    pen.box(whole.grown(-3 if glossy else -5), fill=gloss if glossy else color)
