"""Where each of `evaluate`'s games is played."""

import os
import sys
import warnings
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import groupby
from typing import Any

from nbgames._extras import require
from nbgames.agents.running.playing import play, play_overlapping
from nbgames.agents.running.referee import Match, MatchResult
from nbgames.agents.running.workers import play_in_workers
from nbgames.agents.seat import is_async
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.running import author, safe_printing
from nbgames.running.portable import PURPOSE, Portable, packed
from nbgames.running.process import can_start_workers, summary


def play_all(matches: list[Match], n_jobs: int) -> Generator[tuple[int, MatchResult], None, None]:
    """Each match's number and how it went, in any order."""
    author.limited(type(game := matches[0].game), engine(game).refuse_global_state)
    if _has_back_end():
        yield from enumerate(_by_joblib(matches, n_jobs))
        return
    agents, timed = {match.label: match.agent for match in matches}, matches[0].terms.move_timeout is not None
    leaving = [label for label, agent in agents.items() if timed or (n_jobs != 1 and not is_async(agent))]
    sent = _pack({label: agents[label] for label in leaving}, matches[0].game) if can_start_workers() else {}
    away = [(number, match) for number, match in enumerate(matches) if match.label in sent]
    staying = [(number, match) for number, match in enumerate(matches) if match.label not in sent]
    refused = {}
    if away:
        count = require("joblib", PURPOSE).effective_n_jobs(n_jobs)
        with closing(play_in_workers(away, sent, min(count, len(away)))) as run:
            for number, played in run:
                if isinstance(played, str):
                    refused[matches[number].label] = played
                    staying.append((number, matches[number]))
                else:
                    yield number, played
    for label, reason in refused.items():
        _warn_of_staying(label, reason, stacklevel=4)
    yield from _play_here(sorted(staying), n_jobs, timed)


def _play_here(matches: list[tuple[int, Match]], n_jobs: int, timed: bool) -> Iterator[tuple[int, MatchResult]]:
    at_once = n_jobs if n_jobs > 0 else max(1, (os.cpu_count() or 1) + 1 + n_jobs)
    overlapping = [numbered for numbered in matches if is_async(numbered[1].agent)]
    # Timed agents take turns, since one that blocks the event loop would use up the others' time.
    for _, games in groupby(overlapping, lambda numbered: timed and numbered[1].label):
        yield from play_overlapping(games, at_once)
    yield from ((number, play(match)) for number, match in matches if not is_async(match.agent))


def _pack(agents: dict[str, Any], game: Game) -> dict[str, bytes]:
    sent = {}
    for label, agent in agents.items():
        require("joblib", PURPOSE)
        try:
            packed(game)  # a user's class has to travel too
            sent[label] = packed(agent)
        except Exception as error:
            _warn_of_staying(label, summary(error), stacklevel=5)
    return sent


def _warn_of_staying(label: str, reason: str, stacklevel: int) -> None:
    warnings.warn(
        f"agent {label!r} cannot be sent to a worker ({reason}), so it plays in this process, "
        "which a crash of it would end",
        stacklevel=stacklevel,
    )


def _has_back_end() -> bool:
    """Whether the user has chosen one of joblib's back ends, such as Dask, other than its own processes."""
    parallel = sys.modules.get("joblib.parallel")
    return parallel is not None and not isinstance(parallel.get_active_backend()[0], parallel.LokyBackend)


def _by_joblib(matches: list[Match], n_jobs: int) -> Iterable[MatchResult]:
    joblib = require("joblib", PURPOSE)
    try:
        parallel = joblib.Parallel(n_jobs, return_as="generator")
    except ValueError:  # this back end hands results over only at the end
        parallel = joblib.Parallel(n_jobs)
    played: Iterable[MatchResult] = parallel(joblib.delayed(_play)(Portable(match)) for match in matches)
    return played


def _play(match: Portable) -> MatchResult:
    with safe_printing():
        return play(match.value)
