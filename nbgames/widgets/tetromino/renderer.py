"""What the scenes of BlockDrop 3D and Tetris share."""

from typing import Any

from PIL.Image import Image

from nbgames.pictures.tetromino import flat
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.events import Cell, Event, GarbageRose, Held, LevelUp, RowsCleared
from nbgames.rules.goals import moves_left
from nbgames.rules.looks import read_color
from nbgames.rules.marks import Mark
from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.widgets.renderers.mesh import packed
from nbgames.widgets.renderers.three import SceneRenderer, Template, three
from nbgames.widgets.tetromino.solids import Triangles, slab, vertices

_SPAN, _EDGES = (-0.49, 0.49), ((-0.49, -0.39), (0.39, 0.49))
OUTLINE = [slab(x, y, (0.52, 0.54), "white") for edge in _EDGES for x, y in ((edge, _SPAN), (_SPAN, edge))]
STYLES = ("core/pad.css", "tetromino/well.css", "tetromino/signs.css", "tetromino/effects.css")


class WellRenderer(SceneRenderer[TetrominoGame]):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        layout = flat.Layout.of(self.game)
        self.setup["flat"] = {"size": layout.size, "x": layout.well.x, "y": layout.well.y, "cell": layout.cell}

    def block_parts(self, shape: Triangles, **finish: Any) -> dict[str, Any]:
        """What static/tetromino/well.js needs: one template, and a material for each thing that its clones can be."""
        self.materials = self.exposed["materials"] = {
            symbol: three.MeshPhongMaterial(color=color, vertexColors="VertexColors", **finish)
            for symbol, color in flat.COLORS.items()
        }
        for material in self.materials.values():
            material.observe(lambda change: self.connection.publish(), "color")  # the panels are not in the scene
        glass = {"transparent": True, "depthWrite": False}
        mark = three.MeshBasicMaterial(**glass)
        return {
            **self.materials,
            "block": Template(packed(**vertices(shape)), self.materials["#"]),
            "ghost": three.MeshLambertMaterial(color="#485068", emissive="#6c88d0", transparent=True, opacity=0.55),
            "flash": three.MeshBasicMaterial(color="#ffffff", **glass),
            "outline": Template(packed(position=vertices(*OUTLINE)["position"]), mark),
        }

    def animate(self, before: TetrominoGame, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, RowsCleared):
                self.effect("rows", rows=event.rows, points=event.points)
            elif isinstance(event, LevelUp):
                self.effect("level", level=event.level)
            elif isinstance(event, GarbageRose):
                self.effect("garbage", count=min(event.rows, self.game.settings.rows))

    def announcement(self, event: Event) -> str | None:
        if isinstance(event, Held):
            return f"{event.kind} held. Now {self.game.piece.kind}."
        if isinstance(event, GarbageRose):
            return f"{event.rows} {'row' if event.rows == 1 else 'rows'} of garbage, open in column {event.hole + 1}."
        return super().announcement(event)

    def hint_labels(self, action: Action) -> dict[Any, str]:
        # Where the other piece would fall, unsteered, is no advice.
        return {} if action == "hold" else super().hint_labels(action)

    def hint_words(self, action: Action) -> str:
        return "hold this piece." if action == "hold" else super().hint_words(action)

    @property
    def _hinted_cells(self) -> list[Cell]:
        return [mark.place for mark in super().marks[len(self.given_marks) :]]

    @property
    def marks(self) -> tuple[Mark, ...]:
        kind = self.game.piece.kind
        color = read_color(self.materials[kind].color) or flat.COLORS[kind]
        return self.given_marks + tuple(Mark(cell, color, "") for cell in self._hinted_cells)

    @property
    def _hints_hold(self) -> bool:
        return self.hinted == "hold" and self.game.can_hold

    def flat_picture(self) -> Image:
        return flat.draw(self.game, self.given_marks, hint=self._hinted_cells, hints_hold=self._hints_hold)

    def goal(self) -> dict[str, Any] | None:
        """It lists the pieces to come only if they were given. Otherwise it would repeat the preview."""
        goal = super().goal()
        return goal | {"pieces": []} if goal and not engine(self.game).first_pieces else goal

    def piece_look(self, piece: dict[str, Any]) -> dict[str, Any]:
        kind = piece["name"]
        return {"blocks": [[self.materials[kind].color, kind * self.settings["patterns"], "#000000"]] * 4}

    def picture(self) -> dict[str, Any]:
        view: dict[str, Any] = self.game.view() | {
            "patterns": self.settings["patterns"],
            "colors": {kind: material.color for kind, material in self.materials.items()},
            "hint": {"cells": len(self._hinted_cells), "hold": self._hints_hold},
        }
        puzzle = self.session.puzzle
        if puzzle and puzzle.timeless and self.game.end_reason is None:  # the piece waits far above its place
            view["ghost"] = self.game.target("hard_drop")
        if self.session.highlights.pointed is not None:  # the ghost would look like a part of the marked move
            view["ghost"] = []
        if (left := moves_left(self.game)) is not None:  # the goal ends the game before the rest would come
            view["coming"] = view["coming"][: left and left - 1 + engine(self.game).spare_pieces]
        return view
