"""What a player sets in the arcade, and what it remembers: the widgets' settings, and each game's house rules."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from nbgames import registry
from nbgames.agents.baseline import Agent, best
from nbgames.history.progress import Progress, Setting
from nbgames.session.progress_store import ProgressStore
from nbgames.widgets.game import GameWidget

_SWITCH = (False, True)
_TRAITS: Mapping[str, Sequence[Setting]] = {"sound": _SWITCH, "patterns": _SWITCH, "quality": ("high", "low")}
_HOUSE_RULES: Mapping[str, Sequence[Setting]] = {"ghost": _SWITCH, "preview": range(6), "hold": _SWITCH}
_BOOSTERS, _TWO_PEOPLE, _AGENT_BEGINS = "working_boosters", "two_people", "agent_begins"
_OF_ALL_GAMES = {**_TRAITS, _BOOSTERS: _SWITCH, _TWO_PEOPLE: _SWITCH}
_OF_ONE_GAME = {**_HOUSE_RULES, _AGENT_BEGINS: _SWITCH}
# What a game's own controls can change. `quality` is not among them, since it also drops by itself on a slow page.
_FOLLOWED = ("sound", "patterns", _BOOSTERS)


def _standard_rules(entry: registry.Entry) -> dict[str, Setting]:
    """The house rules that the arcade offers for a game, each with its default."""
    settings = getattr(entry.rules_class(), "settings", None) if entry.name in registry.GAMES else None
    return {rule: getattr(settings, rule) for rule in _HOUSE_RULES if hasattr(settings, rule)}


def _is_classic_for_two(entry: registry.Entry) -> bool:
    return entry.has_players and entry.name in registry.classics()


def _is_valid(name: str, value: object) -> bool:
    game, _, rule = name.rpartition(".")
    choices = (_OF_ONE_GAME if game else _OF_ALL_GAMES).get(rule, ())
    return any(type(value) is type(choice) and value == choice for choice in choices)


class Settings:
    """They are read from the file once, so that another arcade never changes the rules of a game that is up here.

    Args:
        store: Where each change is kept.
        on_change: Called when a game's own controls, or a script, have changed one.
    """

    def __init__(self, store: ProgressStore, on_change: Callable[[], None]) -> None:
        self._store, self._on_change = store, on_change
        self._values = {name: value for name, value in store.progress.settings.items() if _is_valid(name, value)}

    def set(self, name: str, value: Any) -> None:
        """A house rule is named as in `tetris.ghost`. An unknown name or value is passed over."""
        if _is_valid(name, value) and self._values.get(name) != value:
            self._values[name] = value
            self._store.add(Progress(settings={name: value}))

    def house_rules(self, entry: registry.Entry) -> dict[str, Setting]:
        """Those that differ from the game's own."""
        standard = _standard_rules(entry)
        chosen = {rule: self._values.get(f"{entry.name}.{rule}", value) for rule, value in standard.items()}
        return {rule: value for rule, value in sorted(chosen.items()) if value != standard[rule]}

    def key(self, entry: registry.Entry) -> str:
        """What the file of progress calls this game with its house rules, such as `tetris ghost=true`."""
        rules = (f"{rule}={json.dumps(value)}" for rule, value in self.house_rules(entry).items())
        return " ".join([entry.name, *rules])

    def options(self, entry: registry.Entry) -> dict[str, Setting]:
        """What one of the five is made with."""
        has_boosters = _BOOSTERS in self._values and hasattr(entry.widget_class(), _BOOSTERS)
        return self.house_rules(entry) | ({_BOOSTERS: self._values[_BOOSTERS]} if has_boosters else {})

    def has_agent(self, entry: registry.Entry) -> bool:
        """Whether the built-in agent has a seat in this game's free play."""
        return _is_classic_for_two(entry) and not self._values.get(_TWO_PEOPLE)

    def players(self, entry: registry.Entry) -> dict[str, Agent]:
        """The built-in agent in its seat. Wrapped, it shows no values, whose panel would take room from the board."""
        first, second = entry.rules_class().players
        seat = first if self._values.get(f"{entry.name}.{_AGENT_BEGINS}") else second
        return {seat: partial(best(entry.rules_class()))}

    def follow_seats(self, entry: registry.Entry, widget: GameWidget[Any]) -> None:
        """Remember each swap of seats, or a saved game would go on with the sides exchanged."""
        first = entry.rules_class().players[0]
        widget.observe(lambda change: self.set(f"{entry.name}.{_AGENT_BEGINS}", first in change["new"]), "players")

    def apply(self, widget: GameWidget[Any], is_free_play: bool) -> None:
        """Give a widget the settings, and follow its own from now on. A puzzle's boosters are not the player's."""
        for name in _TRAITS.keys() & self._values.keys():
            if widget.has_trait(name):
                setattr(widget, name, self._values[name])
        followed = [name for name in _FOLLOWED if widget.has_trait(name) and (is_free_play or name != _BOOSTERS)]
        widget.observe(self._follow, followed)

    def _follow(self, change: Any) -> None:
        if self._values.get(change["name"]) != change["new"]:
            self.set(change["name"], change["new"])
            self._on_change()

    def describe(self, entry: registry.Entry, widget: GameWidget[Any]) -> dict[str, Any]:
        """What static/arcade/settings.js shows. Until the player sets one, each game has its own default."""
        shown = {name: getattr(widget, name, self._values.get(name)) for name in ("sound", "patterns")}
        rules = _standard_rules(entry) | self.house_rules(entry)
        two_people = not self.has_agent(entry) if _is_classic_for_two(entry) else None
        return shown | {"quality": self._values.get("quality"), "rules": rules or None, "twoPeople": two_people}
