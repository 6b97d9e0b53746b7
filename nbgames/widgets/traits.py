"""The kinds of trait that game widgets declare."""

from typing import Any, TypeVar

import traitlets

T = TypeVar("T", bound=traitlets.TraitType[Any, Any])


class SettingError(traitlets.TraitError, ValueError, TypeError):
    """A setting is refused. It is each of the errors that a caller may expect."""


def synced(trait: T) -> T:
    """A trait that goes to the page with the next frame."""
    return trait.tag(sync=True, merged=True)


def follows(trait: T) -> T:
    """A trait that follows the rules game's attribute of the same name."""
    return synced(trait).tag(follows=True)


def counter(help: str) -> "traitlets.Int[Any, Any]":
    return follows(traitlets.Int(read_only=True, allow_none=True, help=help))


def option(trait: T) -> T:
    """A setting of the widget: the constructor takes it by name, and assigning it redraws."""
    return synced(trait).tag(option=True)


def milliseconds(default: int, help: str) -> "traitlets.Int[int, int]":
    return option(traitlets.Int(default, min=1, max=10_000, help=help))


def repeat_delay(default: int = 170) -> "traitlets.Int[int, int]":
    return milliseconds(default, "Milliseconds before a held Left or Right moves again.")


def repeat_interval(default: int = 50) -> "traitlets.Int[int, int]":
    return milliseconds(default, "Milliseconds between the moves of a held key after that.")


def quality() -> "traitlets.Enum[str]":
    return option(
        traitlets.Enum(("high", "low"), "high", help='"low" drops shadows and smoothing, for software WebGL.')
    )


class Assigned(traitlets.TraitType[Any, Any]):
    """A trait that is assigned through the widget's method `_assign_<name>`, and then follows the game."""

    def __set__(self, obj: Any, value: Any) -> None:
        getattr(obj, f"_assign_{self.name}")(value)
