"""The actions that carry numbers. Keys, such as "left", are plain strings."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from nbgames.rules.errors import IllegalActionError, require_int, short_repr


def _number(value: Any, what: str) -> int:
    try:
        return require_int(value, what, -(10**9), 10**9)
    except (TypeError, ValueError) as error:
        raise IllegalActionError(str(error)) from None


def _order(value: Any, what: str) -> tuple[int, ...]:
    if isinstance(value, str) or not hasattr(value, "__len__") or len(value) > 16:
        raise IllegalActionError(f"{what} must be a few tile numbers, not {short_repr(value)}")
    return tuple(_number(index, f"each of {what}") for index in value)


@dataclass(frozen=True)
class Move:
    """An action made of whole numbers. It unpacks as a tuple does."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if type(value) is not int or not -(10**9) <= value <= 10**9:
                object.__setattr__(self, name, self._checked(name, value))

    def _checked(self, name: str, value: Any) -> Any:
        return _number(value, f"{type(self).__name__}.{name}")

    def __iter__(self) -> Iterator[Any]:
        return iter(vars(self).values())


@dataclass(frozen=True)
class Placement(Move):
    """Turn the piece `turns` quarters clockwise from its spawn pose, move its left edge to `column`, drop it."""

    turns: int
    column: int


@dataclass(frozen=True)
class TilePlacement(Placement):
    """A placement in Falling Letters. Place `i` of the piece's shape gets the tile that was dealt at `order[i]`."""

    order: tuple[int, ...]

    def _checked(self, name: str, value: Any) -> Any:
        return _order(value, "TilePlacement.order") if name == "order" else super()._checked(name, value)


@dataclass(frozen=True)
class Tuck(Move):
    """A resting place that only a slide or a turn under an overhang reaches.

    The piece is `turns` quarters clockwise from its spawn pose, with its left edge in `column` and its top in `row`.
    """

    turns: int
    column: int
    row: int


@dataclass(frozen=True)
class TileTuck(Tuck):
    """A tuck in Falling Letters, with the `order` of a `TilePlacement`.

    It names a move of a replay, and can be played again. No list offers one, so no built-in agent chooses it.
    """

    order: tuple[int, ...]

    def _checked(self, name: str, value: Any) -> Any:
        return _order(value, "TileTuck.order") if name == "order" else super()._checked(name, value)


@dataclass(frozen=True)
class Drop(Move):
    """Put the queue's piece number `piece` with its (0, 0) cell at `row` and `column`."""

    piece: int
    row: int
    column: int


@dataclass(frozen=True)
class Smash(Move):
    """Use a hammer on the block at `row` and `column`."""

    row: int
    column: int


@dataclass(frozen=True)
class Pick(Move):
    """Take the tile with this id into the tray."""

    tile: int


Action = str | Move | int | tuple[Any, ...]
"""The last two are for users' own games."""
