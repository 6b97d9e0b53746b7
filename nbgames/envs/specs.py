"""The arguments of an environment that JSON has no form for, on their way through `spec.to_json()` and back."""

import json
from contextlib import suppress
from dataclasses import fields
from typing import Any, Self

from nbgames import registry
from nbgames.rules import plain
from nbgames.rules.errors import short_repr
from nbgames.rules.fields import Field
from nbgames.rules.goals import Goal

_ATOMS = (type(None), bool, int, float, str)
_GOAL_FIELDS = {field.name for field in fields(Goal)}


class ClassName(str):
    """A user's class in a spec. A copy or a pickle holds the very class, and JSON holds its name."""

    rules: type

    @classmethod
    def of(cls, rules: type) -> Self:
        name = cls(registry.find(rules).name)
        name.rules = rules
        return name


def _entry_of(name: str) -> registry.Entry:
    if isinstance(name, ClassName):
        return registry.find(name.rules)
    if name not in registry.GAMES and registry.defined(name) is None:
        raise ValueError(
            f"this environment plays {short_repr(name)}; define that class first, "
            "by running its cell or importing its module"
        )
    return registry.find(name)


def keywords_for(rules: type, options: dict[str, Any]) -> dict[str, Any]:
    """What a spec needs beside the options of a user's class.

    JSON makes a list of a tuple, and text of a dict's keys. So `_exact` has such options in the form of a saved game,
    or `None` for one that has no such form.
    """
    changed = {name: value for name, value in options.items() if type(value) not in (*_ATOMS, Goal)}
    exact = {name: plain.write({name: value})[0].get(name) for name, value in changed.items()}
    return {"_rules": ClassName.of(rules)} | ({"_exact": json.dumps(exact)} if exact else {})


def read_options(name: str, options: dict[str, Any]) -> tuple[registry.Entry, dict[str, Any]]:
    """An environment's game, and its options as they were before any way through JSON."""
    options = dict(options)
    rules, exact = options.pop("_rules", name), options.pop("_exact", "{}")
    entry = _entry_of(rules)
    if not isinstance(rules, ClassName):
        for key, form in json.loads(exact).items():
            options[key] = _exact(key, options[key], form)
    goal = options.get("goal")  # Gymnasium writes it as a dict of all its fields
    if isinstance(goal, dict) and goal.keys() == _GOAL_FIELDS:
        options["goal"] = Goal(**goal)
    return entry, options


def _exact(key: str, value: Any, form: Any) -> Any:
    """An option that has been given anew stays as it is."""
    if type(value) not in (*_ATOMS, list, dict):
        return value
    if form is None:
        raise ValueError(f"JSON cannot hold this environment's {key}; give it again: gymnasium.make(spec, {key}=...)")
    exact = plain.read(Field({key: form}, "spec"))[key]
    with suppress(TypeError):  # it never went through JSON
        return exact if json.loads(json.dumps(exact)) == value else value
    return value
