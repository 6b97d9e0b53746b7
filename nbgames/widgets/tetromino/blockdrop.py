"""BlockDrop 3D: bright cubes in a nearly black space."""

from typing import Any

from nbgames.rules import BlockDropGame
from nbgames.widgets import traits
from nbgames.widgets.keys import COMMON_KEYS, FALLING_KEYS, SOUND_KEY
from nbgames.widgets.renderers.three import geometry, sun, three
from nbgames.widgets.tetromino.renderer import STYLES, WellRenderer
from nbgames.widgets.tetromino.solids import Ring, Triangles, block, slab, vertices
from nbgames.widgets.tetromino.widget import TetrominoWidget

HALF, BEVEL = 0.465, 0.085
CUBE = block(
    [
        Ring(HALF - BEVEL, 0, -HALF, (0.8, 0.9)),
        Ring(HALF, BEVEL, BEVEL - HALF, (0.8, 0.9)),
        Ring(HALF, BEVEL, HALF - BEVEL, (0.85, 1.1)),
        Ring(HALF - BEVEL, 0, HALF, (0.9, 1.06)),
    ]
)


def walls(rows: int, columns: int) -> list[Triangles]:
    """The backdrop and the frame."""
    inner, outer, top = columns / 2 + 0.03, columns / 2 + 0.3, rows + 0.3
    return [
        slab((-outer, outer), (-0.3, top), (-1.3, -1.15), "#222c44", "#151c2f"),
        slab((-outer, -inner), (-0.3, top), (-1.15, 0.55), "#303b55", "#252e44"),
        slab((inner, outer), (-0.3, top), (-1.15, 0.1), "#303b55", "#252e44"),
        slab((-outer, outer), (-0.33, -0.03), (-1.15, 0.56), "#273148"),
        slab((-inner, inner), (rows + 0.03, top), (-1.15, -0.55), "#252e44"),
    ]


class BlockDropRenderer(WellRenderer):
    script = "tetromino/blockdrop.js"
    styles = (*STYLES, "tetromino/blockdrop.css")

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        rows, columns = self.game.settings.rows, self.game.settings.columns
        middle = rows / 2
        well = three.Mesh(
            geometry(**vertices(*walls(rows, columns))),
            three.MeshPhongMaterial(vertexColors="VertexColors", specular="#000000"),  # Lambert's shadows are black
            receiveShadow=True,
        )
        self.stage(
            background="#080a12",
            camera=three.PerspectiveCamera(position=(10, middle + 10, 36), fov=40, near=5, far=200),
            lights={
                "sun": sun("#ffffff", 0.62, (-9, middle + 16, 24), (0, middle, 0), reach=13),
                "sky": three.HemisphereLight("#f2f6ff", "#2a3048", 0.8, position=(0, 1, 0.35)),
            },
            fixtures=[well],
            parts=self.block_parts(CUBE, specular="#555555", shininess=40),
        )


class BlockDrop3D(TetrominoWidget[BlockDropGame]):
    """BlockDrop 3D in a notebook cell. It takes `BlockDropGame`'s arguments, `clock`, and its settings by name."""

    repeat_delay = traits.repeat_delay(140)
    repeat_interval = traits.repeat_interval(35)
    soft_drop_interval = traits.milliseconds(22, "Milliseconds between the steps of a held Down.")

    _rules = BlockDropGame
    _renderer_class = BlockDropRenderer
    _standard_keys = FALLING_KEYS | {"rotate": ("arrowup", "x"), "rotate_ccw": ("z",)} | COMMON_KEYS | SOUND_KEY
