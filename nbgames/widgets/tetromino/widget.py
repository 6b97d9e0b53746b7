"""What the widgets of BlockDrop 3D and Tetris share."""

from typing import Any, Generic, TypeVar

import traitlets

from nbgames.pictures.tetromino.flat import COLORS
from nbgames.rules.events import Event, RowsCleared
from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.widgets.falling import FallingWidget
from nbgames.widgets.renderers.three import SceneWidget, geometry, three
from nbgames.widgets.tetromino.solids import Triangles, slab, vertices
from nbgames.widgets.traits import figure, option

T = TypeVar("T", bound=TetrominoGame)

_SPAN, _EDGES = (-0.49, 0.49), ((-0.49, -0.39), (0.39, 0.49))
OUTLINE = [slab(x, y, (0.52, 0.54), "white") for edge in _EDGES for x, y in ((edge, _SPAN), (_SPAN, edge))]


class TetrominoWidget(FallingWidget[T], SceneWidget[T], Generic[T]):
    """A well of tetrominoes in a pythreejs scene.

    Attributes:
        materials: The blocks' pythreejs materials, by the board's symbols (`"I"`, `"#"` ...), to restyle them.
    """

    lines = figure("Rows cleared so far.")
    patterns = option(traitlets.Bool(False, help="Write each block's letter on it, for colour-blind players."))

    def _block_parts(self, shape: Triangles, **finish: Any) -> dict[str, Any]:
        """What static/tetromino/well.js needs: one template, and a material for each thing that its clones can be."""
        self.materials = {
            symbol: three.MeshPhongMaterial(color=color, vertexColors="VertexColors", **finish)
            for symbol, color in COLORS.items()
        }
        glass = {"transparent": True, "depthWrite": False}
        mark = three.MeshBasicMaterial(**glass)
        return {
            **self.materials,
            "block": three.Mesh(geometry(**vertices(shape)), self.materials["#"]),
            "flash": three.MeshBasicMaterial(color="#ffffff", **glass),
            "outline": three.Mesh(geometry(position=vertices(*OUTLINE)["position"]), mark),
        }

    def _react(self, before: T, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, RowsCleared):
                self._effect("rows", rows=event.rows)

    def _picture(self) -> dict[str, Any]:
        return self._game.view() | {"patterns": self.patterns}
