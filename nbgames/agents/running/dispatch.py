"""Where each of `evaluate`'s games is played."""

import os
import sys
import warnings
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import groupby
from typing import Any

from nbgames._extras import IN_BROWSER, require
from nbgames.agents.running import here
from nbgames.agents.running.portable import PURPOSE, Portable, packed
from nbgames.agents.running.referee import Match, Played, summary
from nbgames.agents.running.seat import is_async
from nbgames.agents.running.workers import is_worker, play_in_workers


def play_all(matches: list[Match], n_jobs: int) -> Generator[tuple[int, Played], None, None]:
    """Each match's number and how it went, in any order."""
    if _has_back_end():
        yield from enumerate(_by_joblib(matches, n_jobs))
        return
    agents, timed = {match.label: match.agent for match in matches}, matches[0].terms.move_timeout is not None
    leaving = [label for label, agent in agents.items() if timed or (n_jobs != 1 and not is_async(agent))]
    # A worker starts none of its own, or importing a file that calls `evaluate` would start them without end.
    can_start = not IN_BROWSER and not is_worker()
    sent = _pack({label: agents[label] for label in leaving}) if can_start else {}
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


def _play_here(matches: list[tuple[int, Match]], n_jobs: int, timed: bool) -> Iterator[tuple[int, Played]]:
    at_once = n_jobs if n_jobs > 0 else max(1, (os.cpu_count() or 1) + 1 + n_jobs)
    overlapping = [numbered for numbered in matches if is_async(numbered[1].agent)]
    # Timed agents take turns, since one that blocks the event loop would use up the others' time.
    for _, games in groupby(overlapping, lambda numbered: timed and numbered[1].label):
        yield from here.play_aside(games, at_once)
    yield from ((number, here.play(match)) for number, match in matches if not is_async(match.agent))


def _pack(agents: dict[str, Any]) -> dict[str, bytes]:
    sent = {}
    for label, agent in agents.items():
        require("joblib", PURPOSE)
        try:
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


def _by_joblib(matches: list[Match], n_jobs: int) -> Iterable[Played]:
    joblib = require("joblib", PURPOSE)
    try:
        parallel = joblib.Parallel(n_jobs, return_as="generator")
    except ValueError:  # this back end hands results over only at the end
        parallel = joblib.Parallel(n_jobs)
    played: Iterable[Played] = parallel(joblib.delayed(_play)(Portable(match)) for match in matches)
    return played


def _play(match: Portable) -> Played:
    return here.play(match.value)
