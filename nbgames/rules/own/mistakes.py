"""The mistakes that can be seen in an author's class, and in what one of its methods has left behind."""

import difflib
import inspect
from functools import lru_cache
from itertools import pairwise
from numbers import Real
from typing import Any

from nbgames.rules.errors import RulesError, require_int, short_repr
from nbgames.rules.plain import unwrapped

MAX_SIDE = 50
MAX_TICK_MS = 3_600_000
MAX_SCORE = 1e300

HOOKS = {
    "setup": ((), "sets up the first position"),
    "actions": ((), "returns the legal moves"),
    "apply": (("action",), "makes a move"),
    "cell": (("row", "column"), "returns what a player sees there"),
    "tick": ((), "makes a step of the clock"),
    "draw": (("pen",), "draws the picture"),
    "hint_moves": ((), "returns the next moves towards a win"),
    "sample_hidden": (("seed",), "returns a copy in which what is hidden is dealt anew"),
}
FIELDS = ("seed", "score", "status", "end_reason", "moves_made")
PRIVATE_FIELDS = ("_engine_rng", "_engine_waited", "_engine_order", "_engine_origin", "_engine_busy", "_engine_asked")
# Agents and scripts call these on any game, so they cannot mean something else. Every other name is the author's.
RESERVED = frozenset({"act", "advance", "copy", "legal_actions", "view", "to_json", *PRIVATE_FIELDS})
NEEDED = RESERVED | {"setup", "actions", "apply", "cell", "sample_hidden", "to_image", "widget"}
_ENDINGS = frozenset({"win", "lose"})
# Unless it has one of these attributes, a game that goes on with a whole score needs no further check.
WORTH_CHECKING = NEEDED | _ENDINGS | {"tick_ms"}


def authors_classes(cls: type) -> list[type]:
    """A user's class and its bases, less those that are ours or that ours derive from."""
    ours = next(each for each in cls.__mro__ if each.__module__.startswith("nbgames.rules."))
    return [each for each in cls.__mro__ if each not in ours.__mro__]


def check_class(cls: type) -> None:
    """Refuse a class that lacks a method, or that hides one of ours."""
    classes = authors_classes(cls)
    own = {name for each in classes for name in vars(each)}
    if "__init__" in own and "setup" not in own and "board_option" not in own:
        raise not_started(cls)
    for name, (parameters, purpose) in HOOKS.items():
        wanted = f"def {name}({', '.join(['self', *parameters])}), which {purpose}"
        if name not in own:
            if name in ("tick", "draw", "hint_moves", "sample_hidden") or (name == "cell" and "draw" in own):
                continue
            close = difflib.get_close_matches(name, own - HOOKS.keys(), 1, 0.7)
            raise TypeError(f"{cls.__name__} needs {wanted}" + (f"; is {close[0]!r} meant to be it?" if close else ""))
        if not takes(cls, name, len(parameters)):
            raise TypeError(f"{cls.__name__}.{name} must be {wanted}")
    if hiding := own & RESERVED or {name for name in own & {"to_image", "widget"} if not takes(cls, name, 0)}:
        raise TypeError(f"{cls.__name__}.{min(hiding)} hides something that every game needs; give it another name")
    if any(vars(each).get("__slots__") for each in classes):
        raise TypeError(f"{cls.__name__} has __slots__, whose attributes cannot be copied or saved; delete that line")


def not_started(cls: type) -> TypeError:
    return TypeError(f"{cls.__name__} has an __init__, which keeps the game from starting; call that method setup")


@lru_cache(maxsize=256)
def takes(cls: type, name: str, count: int) -> bool:
    """Whether a method can be called with so many arguments. `setup` may want options too."""
    try:
        signature = inspect.signature(inspect.getattr_static(cls, name).__get__(object(), cls))
        (signature.bind_partial if name == "setup" else signature.bind)(*[None] * count)
    except (AttributeError, TypeError, ValueError):
        return False
    return True


def check_attributes(game: Any, method: str) -> None:
    """Refuse what `method`, such as `"apply"`, has left in the game's attributes."""
    name, state = type(game).__name__, vars(game)
    if not NEEDED.isdisjoint(state):
        hiding = min(NEEDED.intersection(state))
        raise RulesError(f"{name}.{method}() sets self.{hiding}, which hides a method that every game needs; rename it")
    if game.end_reason is None and not _ENDINGS.isdisjoint(state):
        for ending in _ENDINGS:
            if ending in state and unwrapped(state[ending]) is True:
                raise RulesError(f"{name}.{method}() sets self.{ending} = True; to end the game, call self.{ending}()")
    if (game.status == "playing") != (game.end_reason is None) or (
        game.end_reason is not None and game.end_reason not in game.end_reasons
    ):
        raise RulesError(
            f"{name}.{method}() sets self.status or self.end_reason; call self.win() or self.lose() instead"
        )
    score = game.score = unwrapped(game.score)
    if type(score) not in (int, float) or not -MAX_SCORE < score < MAX_SCORE:
        raise RulesError(
            f"{name}.{method}() sets self.score to {short_repr(score)}, but a score must be a finite number"
        )
    for side in ("rows", "columns"):
        if type(length := getattr(game, side, None)) is not int or not 1 <= length <= MAX_SIDE:
            if not hasattr(game, side):
                raise TypeError(f"{name} needs `{side}`, the size of its grid: write `rows = columns = 5` in the class")
            require_int(length, f"{name}.{side}", 1, MAX_SIDE)
    if (ms := game.tick_ms) is not None:
        if not hasattr(type(game), "tick"):
            raise TypeError(f"{name} has tick_ms, so it needs def tick(self), which makes a step of the clock")
        if not isinstance(ms, Real) or not 1 <= float(ms) <= MAX_TICK_MS:
            raise RulesError(f"{name}.tick_ms must be from 1 to {MAX_TICK_MS:,} milliseconds, not {short_repr(ms)}")


def check_clock(game: Any) -> None:
    owners = game, *authors_classes(type(game))
    if hasattr(type(game), "tick") and not any("tick_ms" in vars(owner) for owner in owners):
        raise TypeError(f"{type(game).__name__} has tick(), so it needs tick_ms, the milliseconds between two ticks")


def check_rows(game: Any) -> None:
    """Refuse what looks like a board, and has one list for two rows side by side."""
    for name, rows in vars(game).items():
        is_board = type(rows) is list and len(rows) >= game.rows
        is_board = is_board and all(type(row) is list and len(row) >= game.columns for row in rows)
        if is_board and any(row is other for row, other in pairwise(rows)):
            raise RulesError(
                f"rows of {type(game).__name__}'s self.{name} are one and the same list, as `[row] * n` makes them; "
                "write [[0] * columns for _ in range(rows)]"
            )
