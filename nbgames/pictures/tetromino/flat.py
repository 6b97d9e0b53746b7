"""The flat picture of BlockDrop 3D and Tetris: the well on the left, the counters and the other pieces on the right."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PIL.Image import Image

from nbgames import registry
from nbgames.pictures.pen import Box, Fade, Pen
from nbgames.pictures.pillow import render
from nbgames.pictures.sprites import Sprite, blend, end_card, mark_sprite, text_sprite
from nbgames.rules.events import Cell
from nbgames.rules.marks import Mark
from nbgames.rules.tetromino.game import TetrominoGame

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

CELL, MARGIN, HEIGHT = 26, 20, 560
_SIDE = 160  # the panels' width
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


class Layout(NamedTuple):
    """Where things lie under a game's house rules. A lower well has larger cells."""

    cell: int
    well: Box
    counters: Box
    coming: Box | None
    held: Box | None

    @classmethod
    def of(cls, game: TetrominoGame) -> "Layout":
        settings = game.settings
        cell = min(2 * CELL, (HEIGHT - 2 * MARGIN) // settings.rows)
        well = Box(MARGIN, (HEIGHT - settings.rows * cell) // 2, settings.columns * cell, settings.rows * cell)
        x = well.right + MARGIN
        coming = Box(x, 304, _SIDE, 124 if settings.preview == 1 else 136) if settings.preview else None
        held = Box(x, coming.bottom + 10 if coming else 304, _SIDE, 90) if settings.hold else None
        return cls(cell, well, Box(x, 68, _SIDE, 216), coming, held)

    @property
    def size(self) -> tuple[int, int]:
        return int(self.counters.right) + MARGIN, HEIGHT

    def box(self, row: int, column: int) -> Box:
        return Box(self.well.x + column * self.cell, self.well.y + row * self.cell, self.cell, self.cell)


def draw(
    game: TetrominoGame,
    marks: Sequence[Mark],
    card: bool = True,
    scale: int = 1,
    *,
    hint: Sequence[Cell] = (),
    hints_hold: bool = False,
) -> Image:
    """`hint` has the cells that a hint points at, and with `hints_hold` it points at the held piece's panel."""
    view, layout = game.view(), Layout.of(game)
    look, color = _NEON if registry.find(type(game)).base == "tetris" else _SPACE, COLORS[game.piece.kind]
    blocks = {
        (row, column): kind for row, line in enumerate(view["rows"]) for column, kind in enumerate(line) if kind != "."
    }
    if view["piece"]:
        blocks |= dict.fromkeys(view["piece"]["cells"], view["piece"]["kind"])
    sprites = [Sprite(_backdrop, Box(0, 0, *layout.size), (look, layout))]
    sprites += [Sprite(_ghost, layout.box(*cell)) for cell in view["ghost"] if cell[0] >= 0]
    sprites += [Sprite(_block, layout.box(*at), (kind, look is _NEON)) for at, kind in blocks.items() if at[0] >= 0]
    for name, y in _LABELS.items():
        box = Box(layout.counters.x + 16, y + 10, 128, 36)
        sprites.append(text_sprite(box, str(view[name]), 28, "#ffffff", "left"))
    if layout.coming:
        sprites += _coming(view["coming"], layout.coming, look)
    if layout.held:
        held, middle = view["held"], (layout.held.centre[0], layout.held.y + 58)
        sprites += [each._replace(alpha=1 if held["can"] else 0.5) for each in _piece(held, middle, 20, look)]
        if hints_hold:
            sprites.append(Sprite(_hinted_panel, layout.held, (color,)))
    card_area = layout.well if layout.well.width >= 200 else Box(0, layout.counters.bottom, layout.size[0], 100)
    sprites += end_card(card_area, game, f"Final Score: {game.score}") * card
    sprites += [mark_sprite(layout.box(*mark.place), mark) for mark in marks]
    sprites += [Sprite(_hint, layout.box(*cell), (color,)) for cell in hint]
    return render(sprites, layout.size, look.background, scale)


def places(game: TetrominoGame) -> dict[Cell, Box]:
    layout, rows, columns = Layout.of(game), game.settings.rows, game.settings.columns
    return {(row, column): layout.box(row, column) for row in range(rows) for column in range(columns)}


def _coming(pieces: Sequence[dict[str, Any]], panel: Box, look: Look) -> list[Sprite]:
    """The next piece at full size, and those after it in a small row below."""
    first, *later = pieces
    sprites = _piece(first, (panel.centre[0], panel.y + (68 if later else 74)), CELL, look)
    for index, piece in enumerate(later):
        x = panel.centre[0] + 37 * (index - (len(later) - 1) / 2)
        sprites += _piece(piece, (x, panel.bottom - 20), 8, look)
    return sprites


def _piece(piece: dict[str, Any], middle: tuple[float, float], side: int, look: Look) -> list[Sprite]:
    cells = piece["cells"]
    rows, columns = (1 + max((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    x, y = round(middle[0] - columns * side / 2), round(middle[1] - rows * side / 2)
    details = piece["kind"], look is _NEON
    return [Sprite(_block, Box(x + column * side, y + row * side, side, side), details) for row, column in cells]


def _backdrop(pen: Pen, width: float, height: float, look: Look, layout: Layout) -> None:
    well, counters = layout.well, layout.counters
    pen.box(well.grown(6), 6, look.frame)
    pen.box(well, fill=look.grid)
    for row in range(int(well.height) // layout.cell):
        for column in range(int(well.width) // layout.cell):
            pen.box(layout.box(row, column).grown(-0.5).moved(0.5, 0.5), fill=look.well)
    pen.text(look.title, counters.centre[0], 36, 30, look.title_color, room=counters.width)
    panels = {name: panel for name, panel in (("next", layout.coming), ("hold", layout.held)) if panel}
    for panel in (counters, *panels.values()):
        pen.box(panel, 10, look.panel, look.border)
    for label, y in (_LABELS | {name: panel.y + 23 for name, panel in panels.items()}).items():
        pen.text(label.upper(), counters.x + 16, y, 14, look.label_color, align="left", weight=400)


def _ghost(pen: Pen, size: float, _: float) -> None:
    pen.box(Box(0, 0, size, size).grown(-2.5), 2, "#b4d4ff38", "#b4d4ff")


def _hint(pen: Pen, size: float, _: float, color: str) -> None:
    """Hollow with a dot, so that it cannot be taken for a block of its colour, nor for the ghost."""
    whole = Box(0, 0, size, size)
    pen.box(whole.grown(-size / 13), 2, color + "33", blend(color, "#ffffff", 0.2), size / 10)
    pen.box(whole.grown(-0.38 * size), fill=color)


def _hinted_panel(pen: Pen, width: float, height: float, color: str) -> None:
    pen.box(Box(0, 0, width, height).grown(-1.5), 9, color + "26", color, 3)
    pen.text("HINT", width - 16, 23, 14, "#ffffff", align="right")


def _block(pen: Pen, size: float, _: float, kind: str, glossy: bool) -> None:
    """One bevelled block, lit from the upper left, with a dark seam around it."""
    color, whole, unit = COLORS[kind], Box(0, 0, size, size), size / CELL
    pen.box(whole, fill=blend(color, "#000000", 0.85))
    pen.box(whole.grown(-unit), fill=blend(color, "#000000", 0.36))
    pen.polygon([(unit, unit), (size - unit, unit), (unit, size - unit)], blend(color, "#ffffff", 0.42))
    gloss = Fade((blend(color, "#ffffff", 0.4), color, color), 0, size)
    pen.box(whole.grown(unit * (-3 if glossy else -5)), fill=gloss if glossy else color)
