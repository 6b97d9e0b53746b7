"""Before a run's games, each hand-in is run once in a worker. From then on it is a packed agent."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from nbgames._extras import require
from nbgames.agents.handins import top_level
from nbgames.agents.handins.entry import FOLDER, AgentFile, LeftOut, LoadError
from nbgames.agents.progress import progress_bar
from nbgames.agents.running.fixtures import Fixture
from nbgames.running import unattended
from nbgames.running.alarm import run_under_alarm
from nbgames.running.global_chance import seed_both
from nbgames.running.portable import PURPOSE
from nbgames.running.process import CrashError, Overrun, Worker, can_start_workers, wait_for_workers
from nbgames.running.surroundings import Baseline, Surroundings, silence

SECONDS = 20  # for one statement, if a move may not take longer

_Ready = tuple[AgentFile, list[LeftOut]]


class _Try(NamedTuple):
    """One run of a hand-in. By their numbers, the statements that have ended earlier tries are `stopped`."""

    label: str
    entry: AgentFile
    root: Path
    seconds: float
    stopped: Mapping[int, str]

    @property
    def progress(self) -> Path:
        """The file that says which statement is running, and whether it may be left out."""
        return self.root.with_suffix(".progress")


@contextmanager
def prepared(
    fixtures: list[Fixture], n_jobs: int, progress: bool = True
) -> Iterator[tuple[list[Fixture], dict[str, list[LeftOut]]]]:
    """The fixtures with their hand-ins ready to play within the block, and by label what was left out of those."""
    unattended.refuse("evaluate or tournament")
    agents = {label: agent for fixture in fixtures for label, agent in fixture.agents.items()}
    entries = {label: agent for label, agent in agents.items() if isinstance(agent, AgentFile) and not agent.problem}
    if not entries or not can_start_workers():  # the run then says why it cannot be
        yield fixtures, {}
        return
    require("cloudpickle", PURPOSE)
    seconds = max(SECONDS, fixtures[0].terms.move_timeout or 0)
    with TemporaryDirectory(prefix="nbgames-", ignore_cleanup_errors=True) as folder:
        tries = [
            _Try(label, entry, Path(folder, f"{FOLDER}{number}").resolve(), seconds, {})
            for number, (label, entry) in enumerate(entries.items())
        ]
        with progress_bar(len(tries), "Running the hand-ins", progress) as bar:
            ready = _run_all(tries, Path(folder), n_jobs, bar.update)
        agents |= {label: entry for label, (entry, _) in ready.items()}
        seated = [each.with_agents({p: agents[seat.label] for p, seat in each.seats.items()}) for each in fixtures]
        yield seated, {label: ready[label][1] for label in entries if ready[label][1]}


def warn_of(left_out: Mapping[str, list[LeftOut]]) -> None:
    """For a result that has no place to list them."""
    if lines := [f"{label}: {place}: {cause}" for label, each in left_out.items() for place, cause in each]:
        warnings.warn("\n".join(["these statements of the hand-ins were left out:", *lines]), stacklevel=3)


def _run_all(tries: list[_Try], folder: Path, n_jobs: int, done: Callable[[], object]) -> dict[str, _Ready]:
    cores = require("joblib", PURPOSE).cpu_count()
    count = max(1, min(len(tries), cores, n_jobs if n_jobs > 0 else cores + 1 + n_jobs))
    workers = [Worker(folder / str(number), cores // count) for number in range(count)]
    waiting, idle, busy, ready = deque(tries), workers.copy(), dict[Future[Any], tuple[Worker, _Try]](), {}
    try:
        while waiting or busy:
            while idle and waiting:
                worker, attempt = idle.pop(), waiting.popleft()
                busy[worker.start(partial(_run, attempt))] = worker, attempt
            for future in wait_for_workers({future: worker for future, (worker, _) in busy.items()}):
                worker, attempt = busy.pop(future)
                try:
                    outcome, has_threads = worker.result(future)
                except (Overrun, CrashError) as loss:
                    outcome, has_threads = _after(loss, attempt), False
                if has_threads:
                    worker.close()
                idle.append(worker)
                if isinstance(outcome, _Try):
                    waiting.appendleft(outcome)
                else:
                    ready[attempt.label] = outcome
                    done()
    finally:
        for worker in workers:
            worker.close()
    return ready


def _after(loss: Overrun | CrashError, attempt: _Try) -> _Try | _Ready:
    """Another try without the statement that has cost the process, or else the entry's problem."""
    entry, cause = attempt.entry, f"RuntimeError: its {loss}"
    if isinstance(loss, Overrun):
        cause = f"TimeoutError: a statement took longer than {attempt.seconds:g} s"
    number, may_go = map(int, attempt.progress.read_text().split()) if attempt.progress.exists() else (-1, False)
    if may_go:
        attempt.progress.unlink()
        return attempt._replace(stopped={**attempt.stopped, number: cause})
    statement = entry.statements[number].place if 0 <= number < len(entry.statements) else entry.file
    place = entry.place((frame.file, frame.line) for frame in loss.frames) or statement
    return replace(entry, statements=(), files={}, problem=LoadError(cause, place)), []


# In the worker


def _run(attempt: _Try) -> tuple[_Ready, bool]:
    """Also returns whether the code has left a thread running."""

    def timed(work: Callable[[], Any], number: int, may_go: bool) -> Any:
        attempt.progress.write_text(f"{number} {may_go:d}")
        return run_under_alarm(work, attempt.seconds)

    silence()
    os.environ["MPLBACKEND"] = "agg"  # a plot's window would wait for somebody to close it
    seed_both(0)
    with (surroundings := Surroundings(Baseline([]))):
        ready = top_level.run(attempt.entry, attempt.root, attempt.stopped, timed)
    return ready, any(thread.is_alive() for thread in surroundings.threads)
