"""Tetris: a restrained neon arcade, seen straight on."""

from typing import Any

from nbgames.rules import TetrisGame
from nbgames.widgets import traits
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.input import PlayerInput
from nbgames.widgets.keys import COMMON_KEYS, FALLING_KEYS, SOUND_KEY
from nbgames.widgets.renderers.three import geometry, sun, three
from nbgames.widgets.tetromino.renderer import STYLES, WellRenderer
from nbgames.widgets.tetromino.solids import Ring, Triangles, block, slab, vertices
from nbgames.widgets.tetromino.widget import TetrominoWidget

OUTLINE = (0.22, 0.22)
TILE = block(
    [
        Ring(0.485, 0, -0.15, OUTLINE),
        Ring(0.485, 0, 0.05, OUTLINE),
        Ring(0.445, 0, 0.05, OUTLINE),
        Ring(0.445, 0, 0.05, (0.9, 1.0)),
        Ring(0.32, 0, 0.16, (0.9, 1.0)),
        Ring(0.32, 0, 0.16, (0.88, 1.15)),
    ]
)

WALL, BACK, LINE, BEHIND = "#1b2a78", "#080c29", "#302c78", (-0.6, -0.5)
GRID = ("#282567", "#201e56", "#171844", "#0f1133")  # the lines at the floor, which fade upwards


def walls(rows: int, columns: int) -> list[Triangles]:
    """The back, the walls, the floor and its grid."""
    half = columns / 2
    inner, outer = half + 0.02, half + 0.24
    return [
        slab((-half, half), (0, rows), (-0.8, -0.7), BACK),
        slab((-outer, -inner), (-0.02, rows), BEHIND, WALL, "#162163"),
        slab((inner, outer), (-0.02, rows), BEHIND, WALL, "#162163"),
        slab((-outer, outer), (-0.24, -0.02), BEHIND, WALL),
        *(slab((x - half - 0.02, x - half + 0.02), (0, 5), BEHIND, LINE, BACK) for x in range(1, columns)),
        *(slab((-half, half), (y - 0.02, y + 0.02), BEHIND, color) for y, color in enumerate(GRID, start=1)),
    ]


class TetrisRenderer(WellRenderer):
    script = "tetromino/tetris.js"
    styles = (*STYLES, "tetromino/tetris.css")

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        parts = self.block_parts(TILE, specular="#808080", shininess=14)
        rows, columns = self.game.settings.rows, self.game.settings.columns
        well = geometry(**vertices(*walls(rows, columns)))
        self.stage(
            background="#05071a",
            camera=three.OrthographicCamera(-12, 12, 12, -12, 1, 100, position=(0, rows / 2, 50)),
            lights={"sun": sun("#ffffff", 0.6, (-5, 9, 7)), "ambient": three.AmbientLight("#ffffff", 0.56)},
            fixtures=[three.Mesh(well, three.MeshBasicMaterial(vertexColors="VertexColors"))],
            parts=parts,
        )


class TetrisInput(PlayerInput[TetrisGame]):
    def press(self, action: str, message: Message) -> Command | None:
        too_early = action == "restart" and self.session.game.end_reason is None
        return None if too_early else super().press(action, message)


class Tetris(TetrominoWidget[TetrisGame]):
    """Tetris in a notebook cell. It takes `TetrisGame`'s arguments, `clock`, and its settings by name."""

    next_piece = traits.live("The kind that comes next.")

    _rules = TetrisGame
    _renderer_class = TetrisRenderer
    _input_class = TetrisInput
    _standard_keys = FALLING_KEYS | COMMON_KEYS | SOUND_KEY
