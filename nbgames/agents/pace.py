"""How much game time passes after an agent's move, alike in `evaluate`, its replays and `autoplay`."""

from typing import Any

from nbgames.rules.falling import KeyStep
from nbgames.rules.game import Game
from nbgames.rules.own.turns import wait_after_move


def wait_after(game: Game, action: Any) -> int:
    """In milliseconds: a row of gravity, a tick of an own game's clock, or none."""
    return (game.due_in or 0) if isinstance(action, KeyStep) else wait_after_move(game)
