"""BlockDrop 3D: bright cubes in a nearly black space."""

from typing import Any

from nbgames.rules import BlockDropGame
from nbgames.widgets.keys import ARROWS, COMMON_KEYS, Repeat
from nbgames.widgets.renderers.three import geometry, sun, three
from nbgames.widgets.tetromino.solids import Ring, block, slab, vertices
from nbgames.widgets.tetromino.widget import TetrominoWidget
from nbgames.widgets.traits import milliseconds

HALF, BEVEL = 0.465, 0.085
CUBE = block(
    [
        Ring(HALF - BEVEL, 0, -HALF, (0.8, 0.9)),
        Ring(HALF, BEVEL, BEVEL - HALF, (0.8, 0.9)),
        Ring(HALF, BEVEL, HALF - BEVEL, (0.85, 1.1)),
        Ring(HALF - BEVEL, 0, HALF, (0.9, 1.06)),
    ]
)

BACKDROP = slab((-5.3, 5.3), (-0.3, 20.3), (-1.3, -1.15), "#222c44", "#151c2f")
FRAME = (
    slab((-5.3, -5.03), (-0.3, 20.3), (-1.15, 0.55), "#303b55", "#252e44"),
    slab((5.03, 5.3), (-0.3, 20.3), (-1.15, 0.1), "#303b55", "#252e44"),
    slab((-5.3, 5.3), (-0.33, -0.03), (-1.15, 0.56), "#273148"),
    slab((-5.03, 5.03), (20.03, 20.3), (-1.15, -0.55), "#252e44"),
)


class BlockDrop3D(TetrominoWidget[BlockDropGame]):
    """BlockDrop 3D in a notebook cell. It takes `BlockDropGame`'s arguments, `clock`, and its settings by name."""

    repeat_delay = milliseconds("repeat_delay", 140, "Milliseconds before a held Left or Right moves again.")
    repeat_interval = milliseconds("repeat_interval", 35, "Milliseconds between its moves after that.")
    soft_drop_interval = milliseconds("soft_drop_interval", 22, "Milliseconds between the steps of a held Down.")

    _rules = BlockDropGame
    _styles = ("core/pad.css", "tetromino/blockdrop.css")
    _standard_keys = ARROWS | {"rotate": ("arrowup", "x"), "rotate_ccw": ("z",)} | COMMON_KEYS

    def _repeat(self, action: str) -> Repeat | None:
        if action == "soft_drop":
            return Repeat(self.soft_drop_interval, self.soft_drop_interval)
        return super()._repeat(action)

    def _build(self) -> list[Any]:
        well = three.Mesh(
            geometry(**vertices(BACKDROP, *FRAME)),
            three.MeshPhongMaterial(vertexColors="VertexColors", specular="#000000"),  # Lambert's shadows are black
            receiveShadow=True,
        )
        ghost = three.MeshLambertMaterial(color="#56688c", emissive="#6283b8", transparent=True, opacity=0.5)
        return self._stage(
            background="#080a12",
            camera=three.PerspectiveCamera(position=(10, 20, 36), fov=40, near=5, far=200),
            lights={
                "sun": sun("#ffffff", 0.62, (-9, 26, 24), (0, 10, 0), reach=13),
                "sky": three.HemisphereLight("#f2f6ff", "#2a3048", 0.8, position=(0, 1, 0.35)),
            },
            fixtures=[well],
            parts=self._block_parts(CUBE, specular="#555555", shininess=40) | {"ghost": ghost},
        )
