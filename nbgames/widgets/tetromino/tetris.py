"""Tetris: a restrained neon arcade, seen straight on."""

from typing import Any

from nbgames.rules import TetrisGame
from nbgames.widgets import traits
from nbgames.widgets.connection.page import Command, Message
from nbgames.widgets.input import PlayerInput
from nbgames.widgets.keys import COMMON_KEYS, FALLING_KEYS
from nbgames.widgets.renderers.three import geometry, sun, three
from nbgames.widgets.tetromino.renderer import WellRenderer
from nbgames.widgets.tetromino.solids import Ring, block, slab, vertices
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

WALL, BACK, LINE, BEHIND = "#1b2a78", "#070a22", "#302c78", (-0.6, -0.5)
WELL = (
    slab((-5, 5), (0, 20), (-0.8, -0.7), BACK),
    slab((-5.24, -5.02), (-0.02, 20), BEHIND, WALL, "#111a4d"),
    slab((5.02, 5.24), (-0.02, 20), BEHIND, WALL, "#111a4d"),
    slab((-5.24, 5.24), (-0.24, -0.02), BEHIND, WALL),
    # The grid at the floor fades upwards.
    *(slab((x - 0.02, x + 0.02), (0, 5), BEHIND, LINE, BACK) for x in range(-4, 5)),
    *(
        slab((-5, 5), (y - 0.02, y + 0.02), BEHIND, color)
        for y, color in enumerate(("#282567", "#201e56", "#171844", "#0f1133"), start=1)
    ),
)


class TetrisRenderer(WellRenderer):
    script = "tetromino/tetris.js"
    styles = ("core/pad.css", "tetromino/tetris.css")

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        parts = self.block_parts(TILE, specular="#808080", shininess=14)
        for material in self.materials.values():
            material.observe(lambda change: self.connection.publish(), "color")  # the preview is not in the scene
        self.stage(
            background="#05071a",
            camera=three.OrthographicCamera(-12, 12, 12, -12, 1, 100, position=(0, 10, 50)),
            lights={"sun": sun("#ffffff", 0.6, (-5, 9, 7)), "ambient": three.AmbientLight("#ffffff", 0.56)},
            fixtures=[three.Mesh(geometry(**vertices(*WELL)), three.MeshBasicMaterial(vertexColors="VertexColors"))],
            parts=parts,
        )

    def picture(self) -> dict[str, Any]:
        return super().picture() | {"next_color": self.materials[self.game.next_piece].color}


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
    _standard_keys = FALLING_KEYS | COMMON_KEYS
