"""The games of the notebook "Make your own game", defined by running its cells, but with a plainer 2048."""

import ast
import inspect
import json
from pathlib import Path

import nbgames
from tests import plain_2048

NOTEBOOK = Path(__file__).parents[1] / "notebooks" / "make-your-own-game.ipynb"

_CELLS = ["".join(cell["source"]) for cell in json.loads(NOTEBOOK.read_bytes())["cells"] if cell["cell_type"] == "code"]
IN_NOTEBOOK = {node.name: cell for cell in _CELLS for node in ast.parse(cell).body if isinstance(node, ast.ClassDef)}
SOURCES = IN_NOTEBOOK | {"Game2048": inspect.getsource(plain_2048.Game2048)}

_names = {"nbgames": nbgames, "__name__": __name__}
for _cell in SOURCES.values():
    exec(_cell, _names)
LightsOut, Game2048, Snake, Pawns = (_names[name] for name in SOURCES)
