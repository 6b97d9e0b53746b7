"""Five games that live in a Jupyter notebook."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from nbgames import registry as _registry

if TYPE_CHECKING:
    from nbgames import agents, classics, puzzles, rules
    from nbgames.history import Replay
    from nbgames.rules.own.board import BoardGame
    from nbgames.rules.own.checking import check_game
    from nbgames.rules.own.game import GridGame
    from nbgames.rules.own.layouts import Layouts
    from nbgames.rules.own.levels import TextGrid
    from nbgames.rules.own.number_grid import read_numbers
    from nbgames.rules.own.paths import find_path
    from nbgames.widgets.arcade import Arcade
    from nbgames.widgets.banana.widget import BananaMerge
    from nbgames.widgets.letters.widget import FallingLetters
    from nbgames.widgets.mahjong.widget import FeltMahjong
    from nbgames.widgets.puzzles import Puzzles
    from nbgames.widgets.racing.race import Race
    from nbgames.widgets.side_by_side import side_by_side
    from nbgames.widgets.tetromino.blockdrop import BlockDrop3D
    from nbgames.widgets.tetromino.tetris import Tetris

__version__ = "0.3.0"
__all__ = [
    "Arcade",
    "BananaMerge",
    "BlockDrop3D",
    "BoardGame",
    "FallingLetters",
    "FeltMahjong",
    "GridGame",
    "Layouts",
    "Puzzles",
    "Race",
    "Replay",
    "Tetris",
    "TextGrid",
    "agents",
    "check_game",
    "classics",
    "find_path",
    "puzzles",
    "read_numbers",
    "rules",
    "side_by_side",
]

_PARTS = {
    part.partition(":")[2]: part
    for part in (
        *(entry.widget for entry in _registry.GAMES.values()),
        "widgets.arcade:Arcade",
        "widgets.puzzles:Puzzles",
        "widgets.racing.race:Race",
        "widgets.side_by_side:side_by_side",
        "history:Replay",
        "rules.own.game:GridGame",
        "rules.own.board:BoardGame",
        "rules.own.checking:check_game",
        "rules.own.number_grid:read_numbers",
        "rules.own.layouts:Layouts",
        "rules.own.levels:TextGrid",
        "rules.own.paths:find_path",
    )
}


def __getattr__(name: str) -> Any:
    # Names load on first use, so that a headless worker never imports a widget library.
    if name in ("agents", "classics", "envs", "puzzles", "rules"):
        return _import_module(f"nbgames.{name}")
    if name in _PARTS:
        return _registry.load(_PARTS[name])
    raise AttributeError(f"module 'nbgames' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
