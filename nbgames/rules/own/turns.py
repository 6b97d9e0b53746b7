"""How agents and environments play a game of one's own: a move, and then one tick of its clock."""

from typing import Any

from nbgames.rules import plain
from nbgames.rules.game import Game
from nbgames.rules.own.game import GridGame
from nbgames.rules.own.moves import read_moves


def all_moves(game: GridGame) -> list[Any]:
    """A game's `all_actions`, be that a list or a method."""
    moves = game.all_actions
    return read_moves(moves() if callable(moves) else moves, f"{type(game).__name__}.all_actions")


def wait_after_move(game: Game) -> int:
    """The milliseconds that pass after an agent's move. In an own game with a clock nothing happens without a tick."""
    return (game.due_in or 0) if isinstance(game, GridGame) else 0


def is_waiting(game: Game) -> bool:
    """Whether there is no move to make until the clock has ticked."""
    return wait_after_move(game) > 0 and not game.legal_actions()


def take_turn(game: GridGame, move: Any) -> None:
    """Make a move that is known to be legal, or none, and then one tick. It keeps no copy: a fault spoils the game."""
    if move is not None:
        game._apply_legal(move)
    if ms := wait_after_move(game):
        game._advance(ms)


def position_key(game: GridGame) -> str:
    """Equal for games whose own attributes are equal."""
    return repr(plain.comparable(dict(sorted(game._added().items()))))


def drew_chance(before: Game, after: Game) -> bool:
    return before._chance.state != after._chance.state
