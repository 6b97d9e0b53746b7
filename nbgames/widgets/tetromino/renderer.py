"""What the scenes of BlockDrop 3D and Tetris share."""

from typing import Any

from nbgames.pictures.tetromino.flat import COLORS
from nbgames.rules.events import Event, RowsCleared
from nbgames.rules.goals import moves_left
from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.widgets.renderers.mesh import packed
from nbgames.widgets.renderers.three import SceneRenderer, Template, three
from nbgames.widgets.tetromino.solids import Triangles, slab, vertices

_SPAN, _EDGES = (-0.49, 0.49), ((-0.49, -0.39), (0.39, 0.49))
OUTLINE = [slab(x, y, (0.52, 0.54), "white") for edge in _EDGES for x, y in ((edge, _SPAN), (_SPAN, edge))]


class WellRenderer(SceneRenderer[TetrominoGame]):
    def block_parts(self, shape: Triangles, **finish: Any) -> dict[str, Any]:
        """What static/tetromino/well.js needs: one template, and a material for each thing that its clones can be."""
        self.materials = self.exposed["materials"] = {
            symbol: three.MeshPhongMaterial(color=color, vertexColors="VertexColors", **finish)
            for symbol, color in COLORS.items()
        }
        glass = {"transparent": True, "depthWrite": False}
        mark = three.MeshBasicMaterial(**glass)
        return {
            **self.materials,
            "block": Template(packed(**vertices(shape)), self.materials["#"]),
            "ghost": three.MeshLambertMaterial(color="#56688c", emissive="#6283b8", transparent=True, opacity=0.5),
            "flash": three.MeshBasicMaterial(color="#ffffff", **glass),
            "outline": Template(packed(position=vertices(*OUTLINE)["position"]), mark),
        }

    def animate(self, before: TetrominoGame, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, RowsCleared):
                self.effect("rows", rows=event.rows)

    def piece_look(self, piece: dict[str, Any]) -> dict[str, Any]:
        kind = piece["name"]
        return {"blocks": [[self.materials[kind].color, kind * self.settings["patterns"], "#000000"]] * 4}

    def picture(self) -> dict[str, Any]:
        view = self.game.view() | {"patterns": self.settings["patterns"]}
        puzzle = self.session.puzzle
        if puzzle and puzzle.timeless and self.game.end_reason is None:  # the piece waits far above its place
            view["ghost"] = self.game.target("hard_drop")
        if self.session.highlights.pointed is not None:  # the ghost would look like a part of the marked move
            view["ghost"] = []
        return view | {"next": None} if moves_left(self.game) in (0, 1) else view
