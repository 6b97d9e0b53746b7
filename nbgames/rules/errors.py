"""What the rules raise, and the checks of plain arguments that all games share."""

import operator
import reprlib
from typing import Any


class IllegalActionError(ValueError):
    """The rules refuse this action. The game is as it was."""


class BoardError(ValueError):
    """A board cannot be read. `row` and `column` say where, when the fault is in one place."""

    def __init__(self, message: str, row: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.row = row
        self.column = column


class FormatError(ValueError):
    """A saved game or replay cannot be read. The message says where and why."""


class RulesError(ValueError):
    """A user's class breaks a rule that every game must keep. The message names the attribute or the method."""


class HiddenStateError(ValueError):
    """Something has asked for what a player cannot see, and the game has no way to deal it anew."""


class NoHintError(ValueError):
    """A game's solver has found no win, and any other move might spoil one. The message is for the player."""


def short_repr(value: object) -> str:
    """A repr that is short enough for an error message, whatever the value."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "a huge number"
    try:
        return reprlib.repr(value)
    except ValueError:  # it holds an integer with too many digits to print
        return f"a {type(value).__name__}"


def require_bool(value: Any, what: str) -> bool:
    """`value` as a plain bool. NumPy's count; numbers and text, such as "no", do not."""
    if not isinstance(value, bool) and (getattr(value, "dtype", None) != "bool" or getattr(value, "shape", ())):
        raise TypeError(f"{what} must be True or False, not {short_repr(value)}")
    return bool(value)


def require_int(value: Any, what: str, low: int | None = None, high: int | None = None) -> int:
    """`value` as a plain int within the limits. NumPy integers count; floats and booleans do not."""
    try:
        if isinstance(value, bool) or getattr(value, "dtype", None) == "bool":
            raise TypeError
        number = int(operator.index(value))
    except TypeError:
        raise TypeError(f"{what} must be a whole number, not {short_repr(value)}") from None
    if low is not None and number < low:
        raise ValueError(f"{what} must be at least {low:,}, not {short_repr(number)}")
    if high is not None and number > high:
        raise ValueError(f"{what} must be at most {high:,}, not {short_repr(number)}")
    return number
