"""How agents and environments play a game of one's own: a move, and then one tick of its clock."""

from contextlib import suppress
from typing import Any

from nbgames.rules import plain
from nbgames.rules.game import Game
from nbgames.rules.own.game import GridGame
from nbgames.rules.own.moves import read_move, read_moves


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


def lasting(game: Game, action: Any) -> Any:
    """An action that can be kept: in an own game an agent may answer with a list, and go on to change that."""
    if isinstance(game, GridGame):
        with suppress(TypeError):  # `act` refuses it
            return read_move(action, lists=True)
    return action


def take_turn(game: GridGame, move: Any) -> None:
    """Make a move that is known to be legal, or none, and then one tick. It keeps no copy: a fault spoils the game."""
    if move is not None:
        game._apply_legal(move)
    if ms := wait_after_move(game):
        game._advance(ms)


def state_size(game: GridGame) -> int:
    """The characters that a game's own attributes take, as a measure of what a copy costs."""
    return len(repr(plain.comparable(game._added())))


def drew_chance(before: Game, after: Game) -> bool:
    return before._chance.state != after._chance.state
