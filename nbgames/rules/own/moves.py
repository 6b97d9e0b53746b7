"""The moves of an author's game: text, whole numbers, or tuples of those."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from nbgames.rules.arguments import at_most
from nbgames.rules.comparing import in_order
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.game import Game
from nbgames.rules.plain import unwrapped

ARROWS = ("left", "right", "up", "down")
MAX_MOVES = 100_000
MAX_NESTING = 4
LISTED_MOVES = 8  # in an error

_SIMPLE, _TUPLES = frozenset({str, int}), frozenset({tuple})


def read_move(move: Any, lists: bool = False, depth: int = 0) -> Any:
    """A move in its plain form, or a `TypeError`. From an agent or a file, `lists` stand for tuples."""
    if type(move) in _SIMPLE or (type(move) is tuple and _SIMPLE.issuperset(map(type, move))):
        return move
    if type(unwrapped(move)) in _SIMPLE:
        return unwrapped(move)
    if (isinstance(move, tuple) or (lists and isinstance(move, list))) and depth < MAX_NESTING:
        return tuple(read_move(part, lists, depth + 1) for part in move)
    kind = type(move).__name__
    raise TypeError(f"a move is text, a whole number or a tuple of those, not {short_repr(move)}, a {kind}")


def read_moves(moves: Any, source: str) -> list[Any]:
    """The distinct moves that `source`, such as `"Snake.actions()"`, gave."""
    if type(moves) is list and len(moves) <= MAX_MOVES and _are_plain(moves):
        return list(dict.fromkeys(moves))
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        forgotten = "; is a `return` missing?" if moves is None else ""
        raise TypeError(f"{source} must give a list of moves, not {short_repr(moves)}{forgotten}")
    listed = at_most(MAX_MOVES, in_order(moves) if isinstance(moves, set | frozenset) else moves, f"moves of {source}")
    try:
        return list(dict.fromkeys(map(read_move, listed)))
    except TypeError as error:
        raise TypeError(f"{source}: {error}") from None


def _are_plain(moves: list[Any]) -> bool:
    if moves and type(moves[0]) is tuple:
        return _TUPLES.issuperset(map(type, moves)) and _SIMPLE.issuperset(map(type, chain.from_iterable(moves)))
    return _SIMPLE.issuperset(map(type, moves))


def legal_move(game: Game, action: Any) -> Any:
    """An action in its plain form, or an `IllegalActionError` that lists the legal ones."""
    return one_of(game.legal_actions(), action, type(game).__name__)


def one_of(legal: list[Any], action: Any, name: str) -> Any:
    try:
        move = read_move(action, lists=True)
    except TypeError as error:
        raise IllegalActionError(str(error)) from None
    if move not in legal:
        listed = [*map(short_repr, legal[:LISTED_MOVES]), *(["..."] if len(legal) > LISTED_MOVES else [])]
        advice = f"use one of {', '.join(listed)}" if legal else "there is none"
        raise IllegalActionError(f"{short_repr(action)} is not a legal move of {name} now; {advice}")
    return move


def is_cell(move: Any, rows: int, columns: int) -> bool:
    """Whether a click on the grid plays this move."""
    if type(move) is not tuple or len(move) != 2 or not all(type(part) is int for part in move):
        return False
    return bool(0 <= move[0] < rows and 0 <= move[1] < columns)


def is_drag(move: Any, rows: int, columns: int) -> bool:
    """Whether this move is `(from, to)`, which are two cells."""
    return type(move) is tuple and len(move) == 2 and all(is_cell(end, rows, columns) for end in move)


def is_choice(move: Any, rows: int, columns: int) -> bool:
    """Whether this move is `(row, column, choice)`, with text or a whole number as the choice."""
    return type(move) is tuple and len(move) == 3 and type(move[2]) in _SIMPLE and is_cell(move[:2], rows, columns)


def move_label(move: Any) -> str:
    return " ".join(map(move_label, move)) if isinstance(move, tuple) else str(move)
