"""Playing `evaluate`'s games in processes that last for one run, so that none holds an agent's old code.

Each worker is a pool of its own, since a crash breaks a whole pool. It writes each turn to a journal, from which a game
that it took down with it is scored.
"""

import faulthandler
import os
import pickle
import re
import signal
import sys
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, redirect_stdout, suppress
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbgames._extras import require
from nbgames.agents.baseline import Agent
from nbgames.agents.running.here import Numbered, name_games, play_in_line
from nbgames.agents.running.portable import PURPOSE, packed
from nbgames.agents.running.referee import Entry, Match, Played, Referee, summary

GRACE = 0.25  # seconds past the limit in which a late answer saves its process
LOADING = 60  # seconds that a timed agent may take to load, if its moves may not take longer
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
_MARK = "NBGAMES_WORKER"


def is_worker() -> bool:
    return _MARK in os.environ


def play_in_workers(
    matches: Numbered, agents: Mapping[str, bytes], count: int
) -> Generator[tuple[int, Played | str], None, None]:
    """The games as they end, or why the worker could not load their agent. `agents` has each label's, packed."""
    threads = str(max(1, require("joblib", PURPOSE).cpu_count() // count))
    environment = {name: os.environ.get(name, threads) for name in _THREAD_LIMITS} | {_MARK: "1"}
    waiting, busy = iter(matches), dict[Future[Played | str], tuple[int, Match, _Worker]]()
    with TemporaryDirectory(prefix="nbgames-", ignore_cleanup_errors=True) as folder:
        files = {label: Path(folder, f"{number}.agent") for number, label in enumerate(agents)}
        for label, file in files.items():
            file.write_bytes(agents[label])
        workers = [_Worker(Path(folder, str(number)), environment) for number in range(count)]
        idle = workers.copy()
        try:
            while True:
                while idle and (numbered := next(waiting, None)):
                    worker, match = idle.pop(), numbered[1]
                    busy[worker.submit(match, files[match.label])] = (*numbered, worker)
                if not busy:
                    return
                for future in wait(busy, 0.2, FIRST_COMPLETED).done:
                    number, match, worker = busy[future]
                    yield number, worker.result(future, match)
                    idle.append(busy.pop(future)[2])
        except KeyboardInterrupt as interrupt:
            name_games(interrupt, [match for _, match, _ in busy.values()])
            raise
        finally:
            for worker in workers:
                worker.close()


class _Worker:
    def __init__(self, files: Path, environment: dict[str, str]) -> None:
        self._journal, self._alarm = files.with_suffix(".journal"), files.with_suffix(".alarm")
        self._environment = environment
        self._pool: Any = None

    def submit(self, match: Match, agent: Path) -> Future[Played | str]:
        if self._pool is None:
            # An interrupt goes to every process of the kernel, and is this one's to handle.
            deaf = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
            self._pool = require("joblib.externals.loky", PURPOSE).ProcessPoolExecutor(1, env=self._environment, **deaf)
        for file in (self._journal, self._alarm):
            file.write_bytes(b"")
        rest = packed(match._replace(agent=print))
        future: Future[Played | str] = self._pool.submit(_play, rest, agent, LOADING, self._journal, self._alarm)
        return future

    def result(self, future: Future[Played | str], match: Match) -> Played | str:
        try:
            return future.result()
        except require("joblib.externals.loky.process_executor", PURPOSE).TerminatedWorkerError as error:
            code = re.search(r"exit codes of the workers are \{(.+?)\}", str(error))
        self.close()
        referee = Referee(match)
        referee.follow(self._entries())
        stack = self._alarm.read_text(errors="replace")
        if re.search(rf" in {_load_agent.__name__}$", stack, re.MULTILINE):
            referee.fail(TimeoutError(f"the agent took too long to load{_place(stack)}"))
        elif stack:
            referee.spend(0, match.terms.move_timeout or 0)
            referee.fail(referee.too_slow(_place(stack)))
        else:
            referee.fail(RuntimeError("the agent's process died" + (f" with {code[1]}" if code else "")))
        return referee.played()

    def _entries(self) -> Iterator[Entry]:
        with self._journal.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
            while True:
                yield pickle.load(file)

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.shutdown(kill_workers=True)


def _place(stack: str) -> str:
    """The innermost line of the last thread in a dump of `faulthandler`, which is the main one."""
    found = re.search(r'File ".*", line (\d+) in (.+)', stack.strip().rpartition("\n\n")[2])
    return f", and was in {found[2]}, line {found[1]}" if found and found[2] not in ("wait", "play_in_line") else ""


def _play(rest: bytes, agent: Path, loading: float, journal_path: Path, alarm_path: Path) -> Played | str:
    """In the worker. `faulthandler` keeps the time limit: its thread needs no GIL, so it ends a loop in C too."""
    match: Match = pickle.loads(rest)
    limit = match.terms.move_timeout
    with journal_path.open("wb", buffering=0) as journal, alarm_path.open("w") as alarm:

        @contextmanager
        def timed(at_least: float) -> Iterator[None]:
            if limit is not None:
                faulthandler.dump_traceback_later(max(limit + GRACE, at_least), file=alarm, exit=True)
            try:
                yield
            finally:
                faulthandler.cancel_dump_traceback_later()

        try:
            with timed(loading):
                match = match._replace(agent=_load_agent(agent))
        except BaseException as error:
            return summary(error)
        referee = Referee(match, lambda entry: journal.write(pickle.dumps(entry)), hears_interrupts=False)
        try:
            with redirect_stdout(sys.stdout):  # puts it back, for the next agent
                return play_in_line(referee, partial(timed, 0))
        except Exception as error:
            _check_travels(error)
            raise
        finally:
            with suppress(ValueError):  # the agent has closed it
                sys.stdout.flush()  # a worker is killed, and would take what the agent printed with it


@lru_cache(maxsize=1)  # it keeps what it has loaded or learned from game to game, as it would in the notebook
def _load_agent(file: Path) -> Agent:
    agent: Agent = pickle.loads(file.read_bytes())
    return agent


def _check_travels(error: Exception) -> None:
    """Raise a plain error in place of one that cannot be sent back, as those of many clients cannot."""
    try:
        pickle.loads(packed(error))
    except Exception:
        plain = RuntimeError(summary(error))
        plain.__notes__ = getattr(error, "__notes__", [])
        raise plain from error
