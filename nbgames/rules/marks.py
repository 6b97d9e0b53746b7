"""Marks: highlights, labels and heat maps on cells or tiles. They are never part of a game's state."""

import math
import reprlib
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import partial
from itertools import islice
from numbers import Integral, Real
from typing import Any, NamedTuple

from nbgames.rules.actions import Move
from nbgames.rules.decision import Decision, action_of
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.game import Game
from nbgames.rules.looks import hex_color, number_label, one_line, read_color

MAX_MARKS = 10_000
MAX_LABEL_CHARACTERS = 100

HIGHLIGHT = "#ff4fd8"  # no game has a piece of this colour
NO_NUMBER = "#8a8f98"
# Blue to red by way of yellow; each stays visible on both dark and light boards.
HEAT = ((49, 104, 230), (64, 196, 214), (250, 222, 72), (250, 140, 48), (226, 44, 56))


class Mark(NamedTuple):
    """One mark: a cell, a tile's id or an own game's move, a colour as `"#rrggbb"`, and a label or `""`."""

    place: Any
    color: str
    label: str


def read_marks(marks: Any, game: Game) -> tuple[Mark, ...]:
    """Marks as a user gives them, checked and in one form.

    Args:
        marks: A list of places, or a dict from a place to a colour (`"red"`, `"#f80"`), a label (any other
            text), a `(colour, label)` pair or a number. Numbers make a heat map, blue for the lowest and
            red for the highest. A move stands for its `target`. Where marks meet, a higher number covers a
            lower one, and any other mark covers numbers and the marks before it.
        game: The game that they lie on.

    Raises:
        TypeError: `marks`, or one of its values, is of none of these kinds.
        ValueError: A place is not on the board, a move is not legal, a colour is unknown, or a limit is passed.
    """
    places = partial(_places, game)
    given = [(place, _plain(value)) for key, value in _entries(marks, places) for place in places(key)]
    numbers = [(place, _float(value)) for place, value in given if _is_number(value)]
    finite = [number for _, number in numbers if math.isfinite(number)]
    low, high = min(finite, default=0.0), max(finite, default=0.0)
    numbers.sort(key=lambda each: (not math.isnan(each[1]), each[1]))
    shown = {place: _heat(number, low, high) for place, number in numbers}
    shown |= {place: _style(place, value) for place, value in given if value is not False and not _is_number(value)}
    return tuple(Mark(place, *shown[place]) for place in dict(given) if place in shown)


def _places(game: Game, key: Any) -> list[Any]:
    """The cell or tile that a key names, or those that it aims at if it is a move."""
    if not isinstance(move := action_of(key), Move | str) and move is key:
        try:
            return [engine(game).read_place(key)]
        except ValueError as error:
            move = engine(game).read_action(key) if engine(game).has_plain_moves else key  # a file has lists for tuples
            if not isinstance(move, Integral | tuple) or move not in game.legal_actions():  # as an own game's moves are
                raise ValueError(f"{error}; nor is it a legal move now") from None
    try:
        if game.end_reason is not None:
            raise IllegalActionError("the game is over")
        aimed = list(engine(game).labels(move))
    except IllegalActionError as error:
        raise IllegalActionError(f"{short_repr(move)} cannot be marked: {error}") from None
    if not aimed:
        raise ValueError(f"the move {short_repr(move)} aims at no cell; leave it out, or mark a (row, column) for it")
    return aimed


def _entries(marks: Any, place: Callable[[Any], Any]) -> list[tuple[Any, Any]]:
    if hasattr(marks, "items"):
        entries = marks.items()
    elif _is_one_place(marks, place):
        entries = [(marks, None)]
    elif isinstance(marks, Iterable) and not isinstance(marks, str | bytes):
        entries = ((m.place, (m.color, m.label)) if isinstance(m, Mark) else (m, None) for m in marks)
    else:
        raise TypeError(
            f"marks are a list of places or moves, or a dict from them to values, not {reprlib.repr(marks)}"
        )
    found = list(islice(entries, MAX_MARKS + 1))
    if len(found) > MAX_MARKS:
        raise ValueError(f"at most {MAX_MARKS:,} marks can be given")
    return found


def _is_one_place(marks: Any, place: Callable[[Any], Any]) -> bool:
    """Whether a single place stands where a list of them is expected."""

    def accepted(value: Any) -> bool:
        try:
            place(value)
        except (TypeError, ValueError):
            return False
        return True

    if isinstance(marks, tuple):
        # Numbers that are no places themselves were meant as a cell, even if it is off the board.
        return accepted(marks) or (bool(marks) and all(map(_is_number, marks)) and not any(map(accepted, marks)))
    if isinstance(marks, Move | Decision) or _is_number(marks):
        return True
    return (isinstance(marks, str) or not isinstance(marks, Iterable)) and accepted(marks)


def _plain(value: Any) -> Any:
    return value.item() if getattr(value, "shape", None) == () else value


def _is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def _float(number: Any) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _heat(number: float, low: float, high: float) -> tuple[str, str]:
    if math.isnan(number):
        return NO_NUMBER, "nan"
    if math.isinf(number):
        return hex_color(HEAT[-1 if number > 0 else 0]), str(number)
    span = high / 2 - low / 2  # halved, since the full span of two floats can overflow
    along = ((number / 2 - low / 2) / span if span else 0.5) * (len(HEAT) - 1)
    stop = min(int(along), len(HEAT) - 2)
    color = [round(a + (b - a) * (along - stop)) for a, b in zip(HEAT[stop], HEAT[stop + 1], strict=True)]
    return hex_color(color), number_label(number)


def _style(place: Any, value: Any) -> tuple[str, str]:
    """The colour and label that a value other than a number asks for."""
    if value is None or value is True:
        return HIGHLIGHT, ""
    if isinstance(value, str):
        color = read_color(value)
        return (color, "") if color else (HIGHLIGHT, _label(place, value))
    if isinstance(value, tuple | list) and len(value) == 2 and isinstance(value[0], str):
        color = read_color(value[0])
        if color is None:
            raise ValueError(f'the mark on {place}: {reprlib.repr(value[0])} is not a colour such as "red" or "#f80"')
        return color, _label(place, "" if value[1] is None else str(value[1]))
    raise TypeError(
        f"the mark on {place}: {reprlib.repr(value)} is not a colour, a label, a (colour, label) pair or a number"
    )


def _label(place: Any, text: str) -> str:
    if len(text) > MAX_LABEL_CHARACTERS:
        raise ValueError(f"the mark on {place}: a label may have at most {MAX_LABEL_CHARACTERS} characters")
    return one_line(text)
