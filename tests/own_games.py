"""The games of the notebook "Make your own game", defined by running its cells."""

import ast
import json
from pathlib import Path

import nbgames

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "make-your-own-game.ipynb"

_CELLS = ["".join(cell["source"]) for cell in json.loads(NOTEBOOK.read_bytes())["cells"] if cell["cell_type"] == "code"]
SOURCES = {node.name: cell for cell in _CELLS for node in ast.parse(cell).body if isinstance(node, ast.ClassDef)}

_names = {"nbgames": nbgames, "__name__": __name__}
for _cell in SOURCES.values():
    exec(_cell, _names)
LightsOut, Game2048, Sliding2048, Snake, Pawns = (_names[name] for name in SOURCES)
