"""What a file of progress needs to know of a game's position. Saved keys depend on this, so it must never change."""

import json
from typing import Any

from nbgames import registry
from nbgames.rules import plain
from nbgames.rules.dealing import deal_again, given_seed
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.saving import to_document


def saved_facts(game: Game) -> dict[str, Any]:
    """The game's saved form, as the first formats had it."""
    rules = engine(game)
    if rules.saves_all_state and plain.write(rules.state())[1]:
        return {"class": type(game).__name__, "seed": game.seed}
    facts = to_document(game)
    return facts | {"version": 3 if "goal" in facts else 2 if "class" in facts else 1}


def own_position(game: Game) -> dict[str, str] | None:
    """Its attributes and its board as text, the same each time its cell is run; `None` for one of the five games.

    Where the seed was drawn, what that dealt gives way to what the seed 0 deals. What is another at each deal, such as
    the time of day, is then left out.
    """
    if registry.find(type(game)) in registry.GAMES.values():
        return None
    position = _parts(game)
    deals = [] if given_seed(game) is not None else [deal_again(game, seed) for seed in (game.seed, game.seed, 0)]
    if parts := [_parts(deal) for deal in deals if deal is not None]:
        dealt, again, fixed = parts
        given = {name: part for name, part in position.items() if part != dealt.get(name)}
        return {name: part for name, part in (fixed | given).items() if dealt.get(name) == again.get(name)}
    return position


def lacking(saved: Game, new: Game) -> list[str]:
    """The attributes that a user's class now sets up, and that a game which was saved before does not have."""
    return sorted(plain.write(engine(new).state())[0].keys() - engine(saved).state().keys())


def _parts(game: Game) -> dict[str, str]:
    rules = engine(game)
    parts = _form(rules.state(), 0, rules.random) | {"board": rules.board_text()}
    return {name: plain.without_addresses(json.dumps(part, sort_keys=True)) for name, part in parts.items()}


def _form(value: Any, depth: int, random: object) -> Any:
    """Any value as JSON data. What a defaultdict has only been asked for does not count."""
    value = plain.unwrapped(value)
    if type(value) in plain.ATOMS:
        return value if value == value else "nan"
    if depth > plain.MAX_DEPTH:
        return None
    if type(value) is type(random):
        return {repr("_chance"): {}}
    if isinstance(value, dict):
        unset = [_form(factory(), 0, random)] if (factory := getattr(value, "default_factory", None)) else []
        pairs = ((_form(key, depth + 1, random), _form(item, depth + 1, random)) for key, item in value.items())
        return {repr(key): item for key, item in pairs if item not in unset}
    if plain.is_container(value):
        return [getattr(value, "shape", None), *(_form(item, depth + 1, random) for item in plain.items_of(value))]
    has_own_repr = repr(value) != object.__repr__(value)
    return repr(value) if has_own_repr else _form(getattr(value, "__dict__", {}), depth + 1, random)
