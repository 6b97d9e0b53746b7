"""The moves of an author's game: text, whole numbers, or tuples of those."""

from collections.abc import Iterable
from typing import Any

from nbgames.rules.arguments import at_most
from nbgames.rules.errors import short_repr
from nbgames.rules.plain import in_order, unwrapped

ARROWS = ("left", "right", "up", "down")
MAX_MOVES = 100_000
MAX_NESTING = 4

_SIMPLE = frozenset({str, int})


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
    if isinstance(moves, str) or not isinstance(moves, Iterable):
        forgotten = "; is a `return` missing?" if moves is None else ""
        raise TypeError(f"{source} must give a list of moves, not {short_repr(moves)}{forgotten}")
    listed = at_most(MAX_MOVES, in_order(moves) if isinstance(moves, set | frozenset) else moves, f"moves of {source}")
    try:
        return list(dict.fromkeys(map(read_move, listed)))
    except TypeError as error:
        raise TypeError(f"{source}: {error}") from None


def is_cell(move: Any, rows: int, columns: int) -> bool:
    """Whether a click on the grid plays this move."""
    if type(move) is not tuple or len(move) != 2 or not all(type(part) is int for part in move):
        return False
    return bool(0 <= move[0] < rows and 0 <= move[1] < columns)


def move_label(move: Any) -> str:
    return " ".join(map(move_label, move)) if isinstance(move, tuple) else str(move)
