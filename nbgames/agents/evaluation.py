"""Playing many games headless, on one core or many."""

import math
import secrets
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from numbers import Real
from typing import Any, overload

from nbgames import registry
from nbgames.agents.baseline import Agent
from nbgames.agents.progress import progress_bar
from nbgames.agents.replays import Replays
from nbgames.agents.results import Comparison, Result, with_replays
from nbgames.agents.running.dispatch import play_all
from nbgames.agents.running.referee import Match, OnError, Terms
from nbgames.history.spreadsheet import DIGITS
from nbgames.rules.chance import Seed, SeedLike, read_seed
from nbgames.rules.dealing import kept_options
from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.game import Game
from nbgames.running import run, safe_printing

DEFAULT_MAX_MOVES = 10_000
MAX_GAMES = 1_000_000
MAX_JOBS = 10_000
MAX_TIMEOUT = 86_400


@overload
def evaluate(
    agent: Agent,
    name: str | type[Game],
    seeds: Iterable[SeedLike] = ...,
    max_moves: int | None = ...,
    n_jobs: int = ...,
    **options: Any,
) -> Result: ...


@overload
def evaluate(
    agent: Mapping[str, Agent] | Sequence[Agent],
    name: str | type[Game],
    seeds: Iterable[SeedLike] = ...,
    max_moves: int | None = ...,
    n_jobs: int = ...,
    **options: Any,
) -> Comparison: ...


def evaluate(
    agent: Agent | Mapping[str, Agent] | Sequence[Agent],
    name: str | type[Game],
    seeds: Iterable[SeedLike] = range(100),
    max_moves: int | None = None,
    n_jobs: int = 1,
    *,
    peek: bool = False,
    progress: bool = True,
    on_error: OnError = "raise",
    move_timeout: float | None = None,
    **options: Any,
) -> Result | Comparison:
    """Let an agent play one game for each seed, with no picture and no time passing.

    In a game of your own that has a clock, one tick follows each move. For a policy by key from `envs.as_agent`, one
    row of gravity does.

    The results do not depend on the number of workers. For that, the global generators of `random` and
    `numpy.random` are seeded for each game and put back after it. An agent that keeps other state between games
    can have a method `for_game(number)`, which returns a fresh agent for each game.

    Args:
        agent: A callable, plain or `async`, from a rules game to an action or a `Decision`. A dict from labels to
            agents, or a list of agents, compares them on the same seeds.
        name: The game's short name, such as `"tetris"`, or its class.
        seeds: One game is played for each.
        max_moves: A game stops after this many calls of `act`, and counts with its score so far. With `None`, games
            are played out; but since a good agent may never lose, one that reaches 10,000 moves stops, with a warning.
        n_jobs: The number of worker processes; -1 is one for each core. For an async agent, the games that overlap.
        peek: Hand the agent a true copy of the game, not a `sample_hidden` one.
        progress: Show a progress bar once the run has taken a second.
        on_error: With `"forfeit"`, an agent that raises, exits or returns an illegal action loses that game, and the
            run goes on. Among several agents, it counts as the lowest score of any on that seed. A fault in the
            code of a game of your own is always raised.
        move_timeout: The seconds that a move may take, by the wall clock. Games are then played in worker processes,
            and an agent that overruns or crashes its process has erred in that game alone.
        **options: Arguments for the rules game, such as `tray_size=5` or `board=`.

    Returns:
        A `Result`; for several agents a `Comparison`. Either shows as a table and a plot.
    """
    entry = registry.find(name)
    players = _read_agents(agent)
    all_seeds = _read_seeds(seeds)
    limit = DEFAULT_MAX_MOVES if max_moves is None else require_int(max_moves, "max_moves", 0)
    if require_int(n_jobs, "n_jobs", high=MAX_JOBS) == 0:
        raise ValueError("n_jobs cannot be 0; use 1 or more, or -1 for all cores")
    if on_error not in ("raise", "forfeit"):
        raise ValueError(f'on_error must be "raise" or "forfeit", not {short_repr(on_error)}')
    if "seed" in options:
        raise TypeError("evaluate plays one game for each of several seeds; use seeds=[...]")
    terms, rules = Terms(limit, peek, on_error, _read_timeout(move_timeout)), entry.rules_class()
    options = kept_options(rules, options)
    games = run(lambda: [rules(seed, **options) for seed in all_seeds])

    matches = [Match(label, player, game, terms) for label, player in players.items() for game in games]
    by_number = {}
    with (
        progress_bar(len(matches), entry.title, progress) as bar,
        safe_printing(),
        closing(play_all(matches, int(n_jobs))) as ending,
    ):
        for number, game in ending:
            by_number[number] = game
            bar.update()
    played = [by_number[number] for number in range(len(matches))]

    if max_moves is None and (stopped := sum(game.outcome.status == "playing" for game in played)):
        warnings.warn(
            f"{stopped:,} of {len(played):,} games were stopped after {limit:,} moves; max_moves sets the limit",
            stacklevel=2,
        )
    # Ours are dealt again when a replay is asked for. A user's class may deal otherwise by then.
    start = partial(_deal, rules, options, all_seeds) if entry.name in registry.GAMES else games.__getitem__
    results = []
    for index, label in enumerate(players):
        outcomes, packed = zip(*played[index * len(games) : (index + 1) * len(games)], strict=True)
        results.append(with_replays(Result(label, entry.name, outcomes), Replays(start, packed, outcomes)))
    return results[0] if callable(agent) else Comparison(results)


def _read_agents(given: Any) -> dict[str, Agent]:
    if callable(given):
        given = [given]
    if isinstance(given, Mapping):
        pairs = [(str(label), agent) for label, agent in given.items()]
    elif isinstance(given, list | tuple):
        pairs = [(_label(agent), agent) for agent in given]
    else:
        raise TypeError(
            f"an agent is a function from a game to an action, such as agents.best(name), not {short_repr(given)}"
        )
    if not pairs:
        raise ValueError("there is no agent to evaluate; give at least one")
    players: dict[str, Agent] = {}
    for label, agent in pairs:
        if not callable(agent):
            raise TypeError(
                f"agent {short_repr(label)} must be a function from a game to an action, not {short_repr(agent)}"
            )
        unique, count = label, 1
        while unique in players:
            count += 1
            unique = f"{label} ({count})"
        players[unique] = agent
    return players


def _label(agent: object) -> str:
    name = str(getattr(agent, "__name__", type(agent).__name__))
    return "best" if name == "play" and agent.__module__.startswith("nbgames.") else name


def _read_seeds(seeds: Iterable[SeedLike]) -> list[Seed]:
    if isinstance(seeds, str | bytes) or not isinstance(seeds, Iterable):
        raise TypeError(f"seeds must be several seeds, such as range(100) or [7], not {short_repr(seeds)}")
    given = list(islice(seeds, MAX_GAMES + 1))
    if not 1 <= len(given) <= MAX_GAMES:
        raise ValueError(f"seeds must hold from 1 to {MAX_GAMES:,} seeds, but has {'more' if given else 'none'}")
    return [read_seed(seed) for seed in given]


def _read_timeout(seconds: Any) -> float | None:
    if seconds is None or seconds == math.inf:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, Real):
        raise TypeError(f"move_timeout must be a number of seconds, or None, not {short_repr(seconds)}")
    if not 0 < seconds <= MAX_TIMEOUT:  # type: ignore[operator]
        raise ValueError(f"move_timeout must be above 0 and at most {MAX_TIMEOUT:,} seconds, not {short_repr(seconds)}")
    return float(seconds)


def _deal(rules: Callable[..., Game], options: dict[str, Any], seeds: list[Seed], index: int) -> Game:
    return rules(seeds[index], **options)


def secret_seeds(n: int) -> list[int]:
    """So many different seeds, which no agent can guess from a first position, as it can small numbers.

    They are new at each call. Keep them, or a result's `seeds`, to play the same games again. They have 15 digits,
    which is as many as a spreadsheet keeps.
    """
    count, seeds, least = require_int(n, "n", 0, MAX_GAMES), dict[int, None](), 10 ** (DIGITS - 1)
    while len(seeds) < count:  # `random.sample` cannot draw from so long a range in a 32-bit Python
        seeds[least + secrets.randbelow(9 * least)] = None
    return list(seeds)
