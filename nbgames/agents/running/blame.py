"""Telling a fault in the code of a user's game from one of the agent that plays it."""

from itertools import pairwise
from traceback import walk_tb
from types import FrameType

from nbgames.rules.errors import HiddenStateError, IllegalActionError, RulesError
from nbgames.rules.game import Game
from nbgames.running import TooSlow
from nbgames.running.stopping import is_users_file

# An agent can bring these about within the methods of a sound game.
_THE_AGENTS = (IllegalActionError, HiddenStateError, TooSlow, RecursionError, MemoryError)


def is_the_games(error: BaseException, game: Game) -> bool:
    """For an error that has come out of an agent: whether the rules met it in a method of the agent's copy.

    A method that the agent itself has called, with arguments of its own, does not count.
    """
    if isinstance(error, RulesError):
        return True
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    return (
        isinstance(error, Exception)
        and not isinstance(error, _THE_AGENTS)
        and any(_is_in_rules(caller) and _is_authors(called, game) for caller, called in pairwise(frames))
    )


def blame_game(error: BaseException, game: Game) -> None:
    """Add a note that names the game's line."""
    places = [(frame, line) for frame, line in walk_tb(error.__traceback__) if _is_authors(frame, game)]
    where = f", in {places[-1][0].f_code.co_name}, line {places[-1][1]}" if places else ""
    error.add_note(f"The fault is in the code of {type(game).__name__}{where}. It is not the agent's.")


def _is_in_rules(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("nbgames.rules.")


def _is_authors(frame: FrameType, game: Game) -> bool:
    code = frame.f_code
    first = frame.f_locals.get(code.co_varnames[0]) if code.co_argcount else None
    return is_users_file(code.co_filename) and isinstance(first, type(game))
