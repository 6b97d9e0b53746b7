"""Dealing a game, or more of its kind, again."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from nbgames.rules.arguments import kept
from nbgames.rules.chance import Seed, SeedLike
from nbgames.rules.engine import engine
from nbgames.rules.game import Game

G = TypeVar("G", bound=Game)


def new_game(rules: type[G], seed: SeedLike, /, **options: Any) -> G:
    """A class with a `board_option` could take a text in the first place for a board. Others may rename `seed`."""
    make: Callable[..., G] = rules
    return make(seed=seed, **options) if hasattr(rules, "board_option") else make(seed, **options)


def given_seed(game: Game) -> Seed | None:
    """A game's seed, unless it was drawn."""
    return None if engine(game).seed_drawn else game.seed


def deal_again(game: G, seed: SeedLike) -> G | None:
    """A new game with this one's options, or `None` for a user's subclass that takes other arguments."""
    with suppress(TypeError):
        return new_game(type(game), seed, **engine(game).options_to_deal())
    return None


def has_dealt_board(game: Game) -> bool:
    """Whether a game's board is the one that its seed deals."""
    dealt = deal_again(game, game.seed)
    return dealt is not None and engine(dealt).board_text() == engine(game).board_text()


def kept_options(rules: type[Game], options: Mapping[str, Any]) -> dict[str, Any]:
    """A game's options in a form that serves many games, whatever becomes of the objects that were given."""
    return {name: rules.__engine__.option_readers.get(name, kept)(value) for name, value in options.items()}


def takes_option(rules: type[Game], name: str) -> bool:
    """Whether a class has an option of this name. An author's `**options` may hold any."""
    start = getattr(rules, "setup", rules.__init__)
    parameters = inspect.signature(start).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    return name in parameters or (takes_any and not start.__module__.startswith("nbgames.rules."))


def dealer(game: G) -> Callable[[SeedLike], G]:
    """What starts this game again: from a seed, or with `None` as `Game.widget` says."""
    first, deal = game.copy(), partial(new_game, type(game), **engine(game).options_to_deal())
    if given_seed(game) is None and game == deal_again(game, game.seed):
        return deal
    return lambda seed: first.copy() if seed is None else deal(seed)
