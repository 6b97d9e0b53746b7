"""A game as a JSON document, and back. docs/formats.md describes the fields."""

import json
import warnings
from typing import Any

from nbgames import registry
from nbgames.rules import plain
from nbgames.rules.chance import MASK, Chance
from nbgames.rules.errors import FormatError, require_int, short_repr
from nbgames.rules.fields import Field, check_size

FORMAT = "nbgames-game"
VERSION = 3  # 2 adds a user's `class` and its `state`, and 3 a `goal`

Saveable = Any  # a `Game`, whose module needs this one


def to_json(game: Saveable) -> str:
    text = json.dumps(to_document(game), separators=(",", ":"))
    if game._by_user:
        check_size(text, type(game).__name__)
    return text


def to_document(game: Saveable) -> dict[str, Any]:
    """In the lowest version that will do, so that as many releases as possible read it."""
    fields = _fields(game)
    version = 3 if "goal" in fields else 2 if game._by_user else 1
    if not game._by_user:
        return {"format": FORMAT, "version": version, "game": game.name, **fields}
    entry = registry.find(type(game))
    state, faults = plain.write(game._added())
    if faults and entry.base == registry.OWN.base:
        raise FormatError(f"{entry.name} cannot be saved: {faults[0]}")
    if faults:  # the rules of the five are whole without it
        warnings.warn(f"left out of the saved {entry.name}: {faults[0]}", stacklevel=4)
    return {
        "format": FORMAT,
        "version": version,
        "game": entry.base,
        "class": entry.name,
        **fields,
        "state": state,
        "options": plain.write(dict(game._options))[0],
    }


def comparable(game: Saveable) -> tuple[Any, ...]:
    """Equal for games that are equal, even if they cannot be saved."""
    return type(game).name, _fields(game), plain.comparable(game._added()) if game._by_user else {}


def _fields(game: Saveable) -> dict[str, Any]:
    return {
        "seed": game.seed,
        "chance": f"{game._chance.state:x}",  # as text: JSON tools round large numbers
        "score": plain.unwrapped(game.score),
        "end_reason": game.end_reason,
        "moves_made": game.moves_made,
        **game._dump(),
    }


def read_class(saved: Field) -> Any:
    """The rules class of a saved game. It is only ever looked up among those that are defined already."""
    version = saved.check_format(FORMAT, VERSION)
    if version == 1 or (version > 2 and "class" not in saved.value):
        return registry.GAMES[saved["game"].one_of(registry.GAMES)].rules_class()
    bases = registry.GAMES | {registry.OWN.base: registry.OWN}
    base, name = bases[saved["game"].one_of(bases)], saved["class"].text()
    rules = registry.defined(name)
    if rules is None or registry.find(rules).base != base.base:
        shown = name if name.isidentifier() and len(name) < 80 else short_repr(name)
        saved["class"].fail(
            f"this is a game of {shown}; define `class {shown}({base.rules_class().__name__})` first, "
            "by running its cell or importing its module"
        )
    return rules


def restore(game: Saveable, saved: Field) -> None:
    """Give a blank game the state in a document."""
    with saved["chance"].blame():
        game._chance = Chance(require_int(int(saved["chance"].text()[:20], 16), "the generator's state", 0, MASK))
    game.score = saved["score"].number() if game._by_user else saved["score"].integer()
    game.moves_made = saved["moves_made"].integer()
    if registry.find(type(game)).base in registry.GAMES:
        game._restore_goal(saved)
    if saved["end_reason"].value is not None:
        game._end(saved["end_reason"].one_of(game.end_reasons))
    if game._by_user:
        state = plain.read(saved["state"])
        if taken := [name for name in state if name.startswith("__") or name in vars(game) or game._is_ours(name)]:
            saved["state"].fail(f"{short_repr(taken[0])} is not a name that a game's own state can have")
        game.__dict__.update(state)
        if options := plain.read(saved["options"]):
            game._options = options
    game._restore(saved)
