"""Where each game of `evaluate` or a tournament is played."""

import copy
import os
import sys
import warnings
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, groupby
from typing import Any

from nbgames._extras import require
from nbgames.agents.baseline import Agent
from nbgames.agents.handins.entry import AgentFile
from nbgames.agents.running.fixtures import Fixture, GameResult
from nbgames.agents.running.in_worker import Refusal
from nbgames.agents.running.playing import may_overlap, play, play_overlapping
from nbgames.agents.running.workers import Parcels, play_in_workers
from nbgames.rules.engine import engine
from nbgames.running import author, muted, safe_printing
from nbgames.running.portable import PURPOSE, Portable, classes_of, packed, unpacked
from nbgames.running.process import can_start_workers, summary

BATCHES = 2  # for each job of a back end; more share the work out better, but each has to start a process

_Numbered = list[tuple[int, Fixture]]


def play_all(fixtures: list[Fixture], n_jobs: int) -> Generator[tuple[int, GameResult], None, None]:
    """Each fixture's number and how it went, in any order."""
    author.limited(type(game := fixtures[0].game), engine(game).refuse_global_state)
    back_end, numbered = _back_end(), list(enumerate(fixtures))
    if back_end is not None and not any(map(_needs_worker, fixtures)):
        yield from enumerate(_by_joblib(_play, fixtures, n_jobs))
        return
    leaving = [fixture for fixture in fixtures if _leaves(fixture, n_jobs)]
    parcels, refused = _pack(leaving) if leaving and can_start_workers() else (Parcels({}), {})
    away, staying = _Numbered(), _Numbered()
    for number, fixture in numbered:
        goes = _leaves(fixture, n_jobs) and fixture.agents.keys() <= parcels.agents.keys()
        (away if goes else staying).append((number, fixture))
    _accept_staying(staying, refused)
    if away:
        refused = {}
        is_remote = back_end is not None and not getattr(back_end, "supports_sharedmem", False)
        jobs = min(require("joblib", PURPOSE).effective_n_jobs(n_jobs), len(away))
        with closing((_in_batches if is_remote and jobs > 1 else play_in_workers)(away, parcels, jobs)) as run:
            for number, played in run:
                if isinstance(played, Refusal):
                    refused[played.label] = played.reason
                    staying.append(numbered[number])
                else:
                    yield number, played
        _accept_staying(staying, refused)
    yield from _play_here(sorted(staying), n_jobs, parcels, refused)


def _needs_worker(fixture: Fixture) -> bool:
    return fixture.terms.apart or fixture.has_handin


def _leaves(fixture: Fixture, n_jobs: int) -> bool:
    is_timed = fixture.terms.move_timeout is not None
    return is_timed or _needs_worker(fixture) or (n_jobs != 1 and not may_overlap(fixture))


def _pack(fixtures: list[Fixture]) -> tuple[Parcels, dict[str, str]]:
    """Also returns, by label, why an agent cannot be packed."""
    require("joblib", PURPOSE)
    require("cloudpickle", PURPOSE)
    agents = {label: agent for fixture in fixtures for label, agent in fixture.agents.items()}
    try:
        classes = classes_of(fixtures[0].game)
    except Exception as error:  # a user's class has to travel too
        return Parcels({}), dict.fromkeys(agents, summary(error))
    sent, refused = {}, {}
    for label, agent in agents.items():
        try:
            sent[label] = packed(agent, classes if fixtures[0].terms.apart else None)
        except Exception as error:
            refused[label] = summary(error)
    return Parcels(sent, classes), refused


# In this process


def _accept_staying(staying: _Numbered, refused: dict[str, str]) -> None:
    """Warn of the agents that have to play here, and refuse if a hand-in would have to."""
    for _, fixture in staying:
        if handins := [label for label, agent in fixture.agents.items() if isinstance(agent, AgentFile)]:
            causes = [
                f"{label!r} cannot be sent to one ({refused[label]})" for label in fixture.agents & refused.keys()
            ]
            cause = min(causes, default="this Python cannot start one")
            raise RuntimeError(f"the code of {handins[0]!r} runs only in a worker process, but {cause}")
    for label, reason in refused.items():
        is_apart = staying[0][1].terms.apart
        warnings.warn(
            f"agent {label!r} cannot be sent to a worker ({reason}), so it plays in this process, which a crash of it "
            + ("or of its opponent would end. It keeps its state from game to game" if is_apart else "would end"),
            stacklevel=5,
        )


def _play_here(
    fixtures: _Numbered, n_jobs: int, parcels: Parcels, refused: dict[str, str]
) -> Iterator[tuple[int, GameResult]]:
    if fixtures and fixtures[0][1].terms.apart:
        for number, fixture in fixtures:
            copies = {player: _fresh(*each[:2], parcels, refused) for player, each in fixture.seats.items()}
            with muted():
                result = play(fixture.with_agents(copies))
            yield number, result
        return
    at_once = n_jobs if n_jobs > 0 else max(1, (os.cpu_count() or 1) + 1 + n_jobs)
    overlapping = [numbered for numbered in fixtures if may_overlap(numbered[1])]
    # Timed agents take turns, since one that blocks the event loop would use up the others' time.
    for _, games in groupby(overlapping, lambda each: each[1].terms.move_timeout and each[1].agents.keys()):
        yield from play_overlapping(games, at_once)
    yield from ((number, play(fixture)) for number, fixture in fixtures if not may_overlap(fixture))


def _fresh(label: str, agent: Agent, parcels: Parcels, refused: dict[str, str]) -> Agent:
    """A copy for one seat at one game, as far as one can be made."""
    try:
        if label in parcels.agents and label not in refused:
            agent = unpacked(parcels.agents[label], parcels.classes)
        elif not can_start_workers():
            agent = copy.deepcopy(agent)
    except Exception:
        return agent
    return agent


# On a back end of joblib


def _back_end() -> Any:
    """The one that the user has chosen, such as Dask, unless that is joblib's own processes."""
    if (parallel := sys.modules.get("joblib.parallel")) is None:
        return None
    back_end = parallel.get_active_backend()[0]
    return None if isinstance(back_end, parallel.LokyBackend) else back_end


def _by_joblib(work: Any, values: Iterable[Any], n_jobs: int) -> Iterable[Any]:
    joblib = require("joblib", PURPOSE)
    try:
        parallel = joblib.Parallel(n_jobs, return_as="generator")
    except ValueError:  # this back end hands results over only at the end
        parallel = joblib.Parallel(n_jobs)
    answers: Iterable[Any] = parallel(joblib.delayed(work)(Portable(value)) for value in values)
    return answers


def _play(fixture: Portable) -> GameResult:
    with safe_printing():
        return play(fixture.value)


def _in_batches(
    fixtures: _Numbered, parcels: Parcels, jobs: int
) -> Generator[tuple[int, GameResult | Refusal], None, None]:
    """Each batch starts a worker of ours where it arrives, so a crash costs the cluster nothing."""
    bare = [(number, _with_handins_only(fixture)) for number, fixture in fixtures]
    count = min(len(bare), BATCHES * jobs)
    yield from chain.from_iterable(_by_joblib(_play_batch, [(bare[at::count], parcels) for at in range(count)], jobs))


def _with_handins_only(fixture: Fixture) -> Fixture:
    """A hand-in tells where its faults are. Any other agent is needed only as it is packed."""
    agents = {player: each.agent for player, each in fixture.seats.items()}
    return fixture.with_agents(
        {player: each if isinstance(each, AgentFile) else print for player, each in agents.items()}
    )


def _play_batch(batch: Portable) -> list[tuple[int, GameResult | Refusal]]:
    fixtures, parcels = batch.value
    return list(play_in_workers(fixtures, parcels, 1))
