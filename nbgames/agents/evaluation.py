"""Playing many games headless, on one core or many."""

import sys
import time
import warnings
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, Literal, NamedTuple, overload

from nbgames import registry
from nbgames._extras import require
from nbgames.agents.baseline import Agent
from nbgames.agents.global_chance import Portable, seeded
from nbgames.agents.progress import progress_bar
from nbgames.agents.results import Comparison, Outcome, Result
from nbgames.rules.chance import Chance, Seed, SeedLike, read_seed
from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.game import Game, kept_options
from nbgames.rules.own.turns import is_waiting, wait_after_move
from nbgames.rules.tetromino.game import TetrominoGame

DEFAULT_MAX_MOVES = 10_000
MAX_GAMES = 1_000_000
MAX_JOBS = 10_000

OnError = Literal["raise", "forfeit"]


class _Match(NamedTuple):
    """One game for one agent: all that a worker needs."""

    label: str
    player: Portable
    game: Game
    max_moves: int
    peek: bool
    on_error: OnError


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
    **options: Any,
) -> Result | Comparison:
    """Let an agent play one game for each seed, with no picture and no time passing.

    In a game of your own that has a clock, one tick follows each move.

    The results do not depend on the number of workers. For that, the global generators of `random` and
    `numpy.random` are seeded for each game and put back after it. An agent that keeps other state between games
    can have a method `for_game(number)`, which returns a fresh agent for each game.

    Args:
        agent: A callable from a rules game to an action. A dict from labels to agents, or a list of agents,
            compares them on the same seeds.
        name: The game's short name, such as `"tetris"`, or its class.
        seeds: One game is played for each.
        max_moves: A game stops after this many calls of `act`, and counts with its score so far. With `None`, games
            are played out; but since a good agent may never lose, one that reaches 10,000 moves stops, with a warning.
        n_jobs: The number of joblib workers; -1 is one for each core.
        peek: Hand the agent a true copy of the game, not a `sample_hidden` one.
        progress: Show a progress bar once the run has taken a second.
        on_error: With `"forfeit"`, an agent that raises or returns an illegal action loses that game, with its
            score so far, and the run goes on.
        **options: Arguments for the rules game, such as `tray_size=5` or `board=`.

    Returns:
        A `Result`; for several agents a `Comparison`. Either shows as a table and a plot.
    """
    entry = registry.find(name)
    players = {label: Portable(player) for label, player in _read_agents(agent).items()}
    all_seeds = _read_seeds(seeds)
    limit = DEFAULT_MAX_MOVES if max_moves is None else require_int(max_moves, "max_moves", 0)
    if require_int(n_jobs, "n_jobs", high=MAX_JOBS) == 0:
        raise ValueError("n_jobs cannot be 0; use 1 or more, or -1 for all cores")
    if on_error not in ("raise", "forfeit"):
        raise ValueError(f'on_error must be "raise" or "forfeit", not {short_repr(on_error)}')
    if "seed" in options:
        raise TypeError("evaluate plays one game for each of several seeds; use seeds=[...]")
    rules = entry.rules_class()
    options = kept_options(rules, options)
    games = [rules(seed, **options) for seed in all_seeds]

    matches = [
        _Match(label, player, game, limit, peek, on_error) for label, player in players.items() for game in games
    ]
    outcomes = []
    with progress_bar(len(matches), entry.title, progress) as bar:
        for outcome in _run(matches, int(n_jobs)):
            outcomes.append(outcome)
            bar.update()

    if max_moves is None and (stopped := sum(outcome.status == "playing" for outcome in outcomes)):
        warnings.warn(
            f"{stopped:,} of {len(outcomes):,} games were stopped after {limit:,} moves; max_moves sets the limit",
            stacklevel=2,
        )
    played = iter(outcomes)
    results = [Result(label, entry.name, tuple(islice(played, len(games)))) for label in players]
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


def _run(matches: list[_Match], n_jobs: int) -> Iterable[Outcome]:
    if n_jobs == 1 and not sys.modules.get("joblib"):  # then no back end has been chosen either
        return map(_play, matches)
    joblib = require("joblib", "evaluate with n_jobs")
    try:
        parallel = joblib.Parallel(n_jobs, return_as="generator")
    except ValueError:  # this back end hands results over only at the end
        parallel = joblib.Parallel(n_jobs)
    outcomes: Iterable[Outcome] = parallel(joblib.delayed(_play)(match) for match in matches)
    return outcomes


def _play(match: _Match) -> Outcome:
    given, game = match.player.agent, match.game.copy()
    # Hashed, so that nothing which the agent is handed gives the game's seed away.
    chance = Chance.from_seed(f"evaluate:{game.seed!r}")
    moves, seconds, slowest, fault = 0, 0.0, 0.0, None
    with seeded(chance.below(2**32 - 1)):
        try:
            number = chance.below(2**32 - 1)
            agent = given.for_game(number) if hasattr(given, "for_game") else given
            while game.end_reason is None and moves < match.max_moves:
                if not is_waiting(game):
                    seen = game.copy() if match.peek else game.sample_hidden(chance.bits())
                    start = time.thread_time()
                    action = agent(seen)
                    took = time.thread_time() - start
                    seconds, slowest = seconds + took, max(slowest, took)
                    game.act(action)
                if ms := wait_after_move(game):
                    game.advance(ms)
                moves += 1
        except Exception as error:
            if match.on_error == "raise":
                error.add_note(
                    f"Agent {match.label!r}, seed {game.seed!r}, move {moves + 1}, in this position:\n{game}"
                )
                raise
            fault = f"{type(error).__name__}: {error}"
    status, reason = ("lost", None) if fault else (game.status, game.end_reason)
    lines = game.lines if isinstance(game, TetrominoGame) else None
    return Outcome(game.seed, game.score, status, reason, moves, lines, fault, seconds, slowest)
