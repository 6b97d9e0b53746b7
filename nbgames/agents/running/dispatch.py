"""Where each of `evaluate`'s games is played."""

import os
import sys
import warnings
from collections.abc import Generator, Iterable
from typing import Any

from nbgames._extras import require
from nbgames.agents.running import here
from nbgames.agents.running.portable import PURPOSE, Portable, packed
from nbgames.agents.running.referee import Match, Played
from nbgames.agents.running.seat import is_async
from nbgames.agents.running.workers import play_in_workers


def play_all(matches: list[Match], n_jobs: int) -> Generator[tuple[int, Played], None, None]:
    """Each match's number and how it went, in any order."""
    if _has_back_end():
        yield from enumerate(_by_joblib(matches, n_jobs))
        return
    agents, timed = {match.label: match.agent for match in matches}, matches[0].terms.move_timeout is not None
    leaving = [label for label, agent in agents.items() if timed or (n_jobs != 1 and not is_async(agent))]
    sent = _pack({label: agents[label] for label in leaving}) if sys.platform != "emscripten" else {}
    away = [(number, match) for number, match in enumerate(matches) if match.label in sent]
    staying = [(number, match) for number, match in enumerate(matches) if match.label not in sent]
    if away:
        count = require("joblib", PURPOSE).effective_n_jobs(n_jobs)
        yield from play_in_workers(away, sent, min(count, len(away)))
    overlapping = [numbered for numbered in staying if is_async(numbered[1].agent)]
    yield from here.play_aside(overlapping, n_jobs if n_jobs > 0 else max(1, (os.cpu_count() or 1) + 1 + n_jobs))
    yield from ((number, here.play(match)) for number, match in staying if not is_async(match.agent))


def _pack(agents: dict[str, Any]) -> dict[str, bytes]:
    sent = {}
    for label, agent in agents.items():
        require("joblib", PURPOSE)
        try:
            sent[label] = packed(agent)
        except Exception as error:
            warnings.warn(
                f"agent {label!r} cannot be sent to a worker ({error}), so it plays in this process, "
                "which a crash of it would end",
                stacklevel=4,
            )
    return sent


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
