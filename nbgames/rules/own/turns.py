"""MOVING: use nbgames.rules.turns."""

from typing import Any

from nbgames.rules.engine import engine
from nbgames.rules.turns import is_waiting as is_waiting


def wait_after_move(game: Any) -> int:
    return engine(game).wait_after_move


def lasting(game: Any, action: Any) -> Any:
    return engine(game).read_action(action)
