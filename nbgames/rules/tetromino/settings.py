"""The numbers that make a tetromino game, and the house rules by which a user changes some of them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nbgames.rules.errors import require_bool, require_int, short_repr
from nbgames.rules.fields import Field
from nbgames.rules.tetromino.well import HEIGHT, WIDTH

Kicks = tuple[tuple[int, int], ...]

HOUSE_RULES = ("rows", "columns", "preview", "bag", "ghost", "hold")
_RANGES = {"rows": (6, HEIGHT), "columns": (4, WIDTH), "preview": (0, 5)}


class Settings(NamedTuple):
    """All in which the rules of two tetromino games may differ."""

    bag: bool
    speed_up: int  # milliseconds less a row, for each level
    fastest: int
    kicks: Kicks
    more_kicks_for_i: Kicks
    ghost: bool
    preview: int
    hold: bool = False
    rows: int = HEIGHT
    columns: int = WIDTH

    def with_house_rules(self, given: Mapping[str, Any]) -> "Settings":
        """With these house rules, each checked. `None` leaves one as it is."""
        read: dict[str, Any] = {name: _read(name, value) for name, value in given.items() if value is not None}
        return self._replace(**read) if read else self

    def house_rules(self, usual: "Settings") -> dict[str, Any]:
        """The options that make these settings of the `usual` ones."""
        if self is usual:
            return {}
        return {name: getattr(self, name) for name in HOUSE_RULES if getattr(self, name) != getattr(usual, name)}


def saved_house_rules(game: Field) -> dict[str, Any]:
    """Those of a saved game, which has none if it was played by its class's rules."""
    if "house_rules" not in game.names():
        return {}
    saved, rules = game["house_rules"], {}
    for name in saved.names():
        if name not in HOUSE_RULES:
            saved.fail(f"{short_repr(name)} is no house rule; there are {', '.join(HOUSE_RULES)}")
        with saved[name].blame():
            rules[name] = _read(name, saved[name].value)
    return rules


def _read(name: str, value: Any) -> int | bool:
    if name not in _RANGES:
        return require_bool(value, name)
    low, high = _RANGES[name]
    try:
        return require_int(value, name, low, high)
    except (TypeError, ValueError) as error:
        what = "coming pieces to show" if name == "preview" else name
        raise type(error)(f"{error}; give {low} to {high} {what}") from None
