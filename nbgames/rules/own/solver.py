"""Asking an author's `hint_moves`."""

from collections.abc import Iterable, Iterator
from typing import Any

from nbgames.rules.arguments import at_most
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, RulesError, short_repr
from nbgames.rules.own.moves import MAX_MOVES, read_move
from nbgames.rules.own.playing import Grid
from nbgames.rules.own.sampling import reseeded
from nbgames.rules.turns import after_turn


def hinted_turns(game: Grid) -> Iterator[tuple[Any, Grid]]:
    """Each of the solver's next moves, and the game after it. There are none if it finds no win.

    It may read what is hidden, but does not know how chance will fall. So its list holds only until the first draw.
    """
    name = f"{type(game).__name__}.hint_moves()"
    for number, move in enumerate(_ask(game, name), 1):
        before = game
        try:
            game = after_turn(before, move)
        except IllegalActionError as error:
            raise RulesError(f"{name} gives a list whose move {number:,} cannot be played: {error}") from None
        has_drawn = engine(game).rng_state != engine(before).rng_state
        if game.end_reason == "lost" and not has_drawn:
            raise RulesError(f"{name} gives {short_repr(move)}, which loses the game; if no win is left, return None")
        yield move, game
        if game.end_reason is not None or has_drawn:
            return


def _ask(game: Grid, name: str) -> list[Any]:
    asked = reseeded(game, 0)
    asked._engine_busy, asked._engine_asked = True, None
    if (moves := asked.hint_moves()) is None:
        return []
    if isinstance(moves, str | set | dict) or not isinstance(moves, Iterable):
        raise TypeError(f"{name} must return a list of moves, or None if no win is left, not {short_repr(moves)}")
    listed = at_most(MAX_MOVES, moves, f"moves of {name}")
    try:
        return [read_move(move, lists=True) for move in listed]
    except TypeError as error:
        raise TypeError(f"{name}: {error}") from None
