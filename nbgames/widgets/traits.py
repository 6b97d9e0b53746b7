"""The kinds of trait that game widgets declare."""

import difflib
import json
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

import traitlets

from nbgames.rules.plain import unwrapped
from nbgames.widgets.quality import Quality

if TYPE_CHECKING:
    Trait = traitlets.TraitType[Any, Any]
else:
    Trait = traitlets.TraitType  # in Colab's traitlets it takes no subscript

T = TypeVar("T", bound=Trait)

_OF_ANY_WIDGET = ("comm", "keys", "layout", "log", "tabbable", "tooltip")


class SettingError(traitlets.TraitError, ValueError, TypeError):
    """A setting is refused. It is each of the errors that a caller may expect."""


def synced(trait: T) -> T:
    """A trait that goes to the page with the next frame."""
    return trait.tag(sync=True, merged=True)


def as_text(trait: T) -> T:
    """A trait that reaches the page as JSON text, since JupyterLite drops each key of a dict whose value is `None`."""
    return trait.tag(to_json=lambda value, _: json.dumps(value, separators=(",", ":"), default=unwrapped))


def follows(trait: T) -> T:
    """A trait that follows the rules game's attribute of the same name."""
    return synced(trait).tag(follows=True)


def live(help: str) -> Any:
    """A read-only trait that holds the rules game's attribute of the same name, and stays in Python."""
    return _Live(read_only=True, help=help).tag(live=True)


class _Live(Trait):
    """It is read only when asked for, so it costs nothing while nobody looks."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj._sync.game, str(self.name))


def check_observed(widget: traitlets.HasTraits, names: Any) -> None:
    """Refuse to observe a name that is no trait, since its observer would never be called."""
    for name in traitlets.traitlets.parse_notifier_name(names):
        if isinstance(name, str) and not widget.has_trait(name):
            known = sorted(each for each in widget.trait_names() if each[0] != "_" and each not in _OF_ANY_WIDGET)
            close = "".join(f" Did you mean {each!r}?" for each in difflib.get_close_matches(name, known, 1))
            raise SettingError(
                f"{type(widget).__name__} has no trait {name!r} to observe.{close} Its traits are {', '.join(known)}"
            )


def counter(help: str) -> "traitlets.Int[Any, Any]":
    return follows(traitlets.Int(read_only=True, allow_none=True, help=help))


def option(trait: T) -> T:
    """A setting of the widget: the constructor takes it by name, and assigning it redraws."""
    return synced(trait).tag(option=True)


def assist(trait: T) -> T:
    """A setting that can help a player, so that the page cannot change it in a game with `assists=False`."""
    return option(trait).tag(assist=True)


def check_keywords(widget: traitlets.HasTraits, given: Iterable[str], arguments: Collection[str] = ()) -> None:
    """Refuse a keyword that is neither a setting nor one of the rules game's `arguments`."""
    traits = [*widget.trait_names(option=True), *widget.trait_names(keyword=True)]
    refuse_unknown(type(widget).__name__, given, [*arguments, *traits, "clock", "layout"])


def refuse_unknown(called: str, given: Iterable[str], keywords: Iterable[str]) -> None:
    known = sorted(set(keywords))
    for name in given:
        if name not in known:
            close = difflib.get_close_matches(name, known, 1)
            advice = f"did you mean {close[0]!r}?" if close else f"it takes {', '.join(known)}"
            raise TypeError(f"{called}() got an unexpected keyword argument {name!r}; {advice}")


def milliseconds(default: int, help: str) -> "traitlets.Int[int, int]":
    return option(traitlets.Int(default, min=1, max=10_000, help=help))


def repeat_delay(default: int = 170) -> "traitlets.Int[int, int]":
    return milliseconds(default, "Milliseconds before a held Left or Right moves again.")


def repeat_interval(default: int = 50) -> "traitlets.Int[int, int]":
    return milliseconds(default, "Milliseconds between the moves of a held key after that.")


def sound(default: bool = False) -> "traitlets.Bool[bool, bool | int]":
    return option(traitlets.Bool(default, help="Whether sounds play. None does until the player touches the game."))


def quality() -> "traitlets.Enum[str]":
    return option(Quality())


class Assigned(Trait):
    """A trait that is assigned through the widget's method `_assign_<name>`, and then follows the game."""

    def __set__(self, obj: Any, value: Any) -> None:
        getattr(obj, f"_assign_{self.name}")(value)
