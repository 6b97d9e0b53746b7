"""The arguments of an environment that JSON has no form for, on their way through `spec.to_json()` and back."""

from dataclasses import fields
from typing import Any, Self

from nbgames import registry
from nbgames.rules.errors import short_repr
from nbgames.rules.goals import Goal

_GOAL_FIELDS = {field.name for field in fields(Goal)}


class ClassName(str):
    """A user's class in a spec. A copy or a pickle holds the very class, and JSON holds its name."""

    rules: type

    @classmethod
    def of(cls, rules: type) -> Self:
        name = cls(rules.__name__)
        name.rules = rules
        return name


def entry_of(name: str) -> registry.Entry:
    if isinstance(name, ClassName):
        return registry.find(name.rules)
    if name not in registry.GAMES and registry.defined(name) is None:
        raise ValueError(
            f"this environment plays {short_repr(name)}; define that class first, "
            "by running its cell or importing its module"
        )
    return registry.find(name)


def with_goal(options: dict[str, Any], entry: registry.Entry) -> dict[str, Any]:
    """Gymnasium writes a `Goal` as a dict of all its fields."""
    goal = options.get("goal")
    if entry.base in registry.GAMES and isinstance(goal, dict) and goal.keys() == _GOAL_FIELDS:
        return options | {"goal": Goal(**goal)}
    return options
