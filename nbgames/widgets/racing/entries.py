"""Reading what a race is given: its game and its players."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from nbgames import registry
from nbgames.history.replay import Replay, record_of
from nbgames.puzzles import Puzzle
from nbgames.rules.chance import SeedLike
from nbgames.rules.dealing import kept_options, new_game
from nbgames.rules.errors import short_repr
from nbgames.rules.game import Game, same_rules
from nbgames.running import author
from nbgames.session.racing.agent import AgentRacer
from nbgames.session.racing.racer import Racer
from nbgames.session.racing.recorded import ReplayRacer

FEWEST, MOST = 2, 4
LONGEST_LABEL = 100


def read_players(players: Any) -> dict[str, Any]:
    if not isinstance(players, Mapping):
        raise TypeError(
            f'players must map names to players, as {{"me": None, "bot": agent}} does, not {short_repr(players)}'
        )
    if not FEWEST <= len(players) <= MOST:
        raise ValueError(f"a race takes {FEWEST} to {MOST} players with different names, not {len(players):,}")
    for label, player in players.items():
        if not isinstance(label, str):
            raise TypeError(f"a player's name must be text, not {short_repr(label)}")
        if not 0 < len(label.strip()) <= LONGEST_LABEL:
            raise ValueError(f"a player's name needs 1 to {LONGEST_LABEL} characters, not {short_repr(label)}")
        if not (player is None or isinstance(player, Replay) or callable(player)):
            advice = "; Replay.load reads a file" if isinstance(player, str | os.PathLike) else ""
            raise TypeError(
                f"players[{label!r}] must be None for a person, an agent or a Replay, not {short_repr(player)}{advice}"
            )
    return dict(players)


def rules_of(game: Any) -> type[Game]:
    if isinstance(game, Puzzle):
        raise TypeError("to race a puzzle, give its position: Race(puzzle.game, ...)")
    rules: type[Game] = type(game) if isinstance(game, Game) else registry.find(game).rules_class()
    if registry.find(rules).has_players:
        raise ValueError(
            f"a race gives each player a board, but {rules.__name__}'s players share one; "
            f"seat them with {rules.__name__}().widget(players=...)"
        )
    return rules


def dealer_of(game: Any, seed: SeedLike, options: dict[str, Any], players: dict[str, Any]) -> Callable[[], Game]:
    """What gives the start of each race. A replay's start settles whatever was not given."""
    rules = rules_of(game)
    if isinstance(game, Game):
        if seed is not None or options:
            given = next(iter(options), "seed")
            raise TypeError(f"a rules game has its own seed and options, so give {given}= to it and not to Race")
        return game.copy().copy
    replayed = next((player[0] for player in players.values() if isinstance(player, Replay)), None)
    if replayed is not None and same_rules(replayed, author.limited(rules, partial(rules, 0, **options))):
        if seed is None and not options:
            return replayed.copy
        seed = replayed.seed if seed is None else seed
    deal = partial(author.limited, rules, partial(new_game, rules, seed, **kept_options(rules, options)))
    return deal if seed is None else deal().copy


def racer_of(label: str, player: Any, start: Game, period: float, garbage: bool) -> Racer:
    if player is None:
        return Racer(label)
    if not isinstance(player, Replay):
        return AgentRacer(label, player, period)
    if problem := _problem(player, start, garbage):
        raise ValueError(f"the replay of {label!r} cannot race: {problem}")
    return ReplayRacer(label, player, period)


def _problem(replay: Replay, start: Game, garbage: bool) -> str | None:
    theirs, steps = replay[0], record_of(replay).steps
    if not same_rules(start, theirs):
        return f"it is a game of {registry.find(type(theirs)).title}, not of {registry.find(type(start)).title}"
    if theirs.seed != start.seed:
        return f"it has the seed {short_repr(theirs.seed)}, not {short_repr(start.seed)}; leave out the seed"
    if theirs != start:
        return "it starts from another position or with other options; leave out the options, or give its own"
    if not steps:
        return "nothing has been played in it"
    if any(step.sets_up for step in steps):
        return "a board was assigned, a game was loaded or the global random was used in it"
    return "it plays as it was played, so it cannot take garbage; leave out garbage=True" if garbage else None
