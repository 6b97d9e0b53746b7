"""The kinds of trait that game widgets declare."""

from collections.abc import Callable
from typing import Any, TypeVar

import traitlets

from nbgames.rules.errors import require_int

T = TypeVar("T", bound=traitlets.TraitType[Any, Any])


def figure(help: str) -> "traitlets.Int[int, int]":
    """A read-only number that follows the rules game's attribute of the same name."""
    return traitlets.Int(read_only=True, allow_none=True, help=help).tag(sync=True, merged=True, figure=True)  # type: ignore[return-value]


def option(trait: T) -> T:
    """A setting of the widget: the constructor takes it by name, and assigning it redraws."""
    return trait.tag(sync=True, merged=True, option=True)


class Checked(traitlets.TraitType[Any, Any]):
    """A trait whose value passes through `read(widget, value)`, which may raise any clear error."""

    def __init__(self, read: Callable[[Any, Any], Any], default: Any, help: str) -> None:
        super().__init__(default, help=help)
        self._read = read

    def validate(self, obj: Any, value: Any) -> Any:
        return self._read(obj, value)


def milliseconds(name: str, default: int, help: str) -> Checked:
    return option(Checked(lambda _, value: require_int(value, name, 1, 10_000), default, help))


class Board(traitlets.TraitType[str, Any]):
    """The board's text. Assigning goes through the rules, which raise `BoardError` for a bad one."""

    default_value = ""

    def __set__(self, obj: Any, value: Any) -> None:
        obj._assign_board(value)
