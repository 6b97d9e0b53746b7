"""The runner's process form: a call in a worker process, which a crash or a loop in C can take with it.

The worker's code says which of its stretches have a time limit, with `alarm.run_under_alarm`.
"""

import ctypes
import multiprocessing
import os
import pickle
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from traceback import TracebackException
from typing import Any, TypeVar

from nbgames._extras import require
from nbgames.running import alarm
from nbgames.running.frames import Frame, read_dump
from nbgames.running.inline import TooSlow
from nbgames.running.output import safe_printing
from nbgames.running.portable import PURPOSE, packed
from nbgames.running.threads import has_threads, start_thread

T = TypeVar("T")

POLL = 0.1  # seconds between two looks at the workers' deadlines
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS")
_MARK = "NBGAMES_WORKER"
_PR_SET_PDEATHSIG = 1

_starting = threading.Lock()


class CrashError(RuntimeError):
    """The worker's process has died. After a fault in C, its `frames` say where it was."""

    def __init__(self, message: str, frames: list[Frame]) -> None:
        super().__init__(message)
        self.frames = frames


class Overrun(TooSlow):
    """The worker was ended at a time limit. Its `frames` say where it was."""

    def __init__(self, frames: list[Frame]) -> None:
        super().__init__("the code was stopped")
        self.frames = frames


def can_start_workers() -> bool:
    """A worker starts none of its own, or importing a file that calls `evaluate` would start them without end."""
    return has_threads() and _MARK not in os.environ


class Worker:
    """One process, started anew after it has died. It ends with the process that made it, however that ends.

    It is a pool of its own, since a crash breaks a whole pool. Its time limits are kept by `wait_for_workers`.

    Args:
        files: The path, less a suffix, of the files that its `alarm` needs.
        threads: How many threads its numerical libraries may use.
    """

    def __init__(self, files: Path, threads: int) -> None:
        self._files, self.alarm = files, alarm.Alarm(files)
        self._environment = {name: os.environ.get(name, str(threads)) for name in _THREAD_LIMITS} | {_MARK: "1"}
        self._environment["PYTHONHASHSEED"] = os.environ.get("PYTHONHASHSEED", "0")  # one order of sets for all
        self._pool: Any = None
        self._lifeline: tuple[Any, ...] = ()

    def start(self, function: Callable[[], T]) -> Future[T]:
        if self._pool is None:
            self._lifeline = multiprocessing.Pipe(duplex=False)
            self._pool = require("joblib.externals.loky", PURPOSE).ProcessPoolExecutor(
                1, env=self._environment, initializer=_set_up, initargs=(self._lifeline[0], self._files)
            )
        self.alarm.reset()
        with _allowed_children():
            future: Future[T] = self._pool.submit(_call, function)
        return future

    def result(self, future: Future[T]) -> T:
        """The answer; or raises the function's fault, an `Overrun` or a `CrashError`."""
        try:
            return future.result()
        except require("joblib.externals.loky.process_executor", PURPOSE).TerminatedWorkerError as error:
            code = re.search(r"exit codes of the workers are \{(.+?)\}", str(error))
        self.close()
        was_overdue, dump = self.alarm.last_words()
        if was_overdue:
            raise Overrun(read_dump(dump))
        raise CrashError("process died" + (f" with {code[1]}" if code else ""), read_dump(dump))

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool is not None:
            pool.shutdown(kill_workers=True)
        for end in self._lifeline:
            end.close()


def wait_for_workers(calls: Mapping[Future[T], Worker]) -> set[Future[T]]:
    """Those of their calls that end within a moment. A worker that is overdue is ended."""
    done, running = wait(calls, POLL, FIRST_COMPLETED)
    for future in running:
        calls[future].alarm.keep_time()
    return done


@contextmanager
def _allowed_children() -> Iterator[None]:
    """A daemon, such as a worker of Dask, may start no process, lest that outlive it. Ours never does."""
    with _starting:
        if not (process := multiprocessing.current_process()).daemon:
            yield
            return
        try:
            process.daemon = False
            yield
        finally:
            process.daemon = True


def summary(error: BaseException) -> str:
    """Its type and its message, even where its `__str__` fails."""
    return f"{type(error).__name__}: {TracebackException(type(error), error, None)}".removesuffix(": ")


# In the worker


def _set_up(lifeline: Any, files: Path) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()  # nothing is ever sent; the other end closes when the parent is gone
        os.kill(os.getpid(), alarm.KILL)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # an interrupt goes to every process of a kernel, and is the parent's
    if sys.platform == "linux":  # this also ends a loop in C, which would keep the thread below from running
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    start_thread(end_with_parent, "lifeline")
    alarm.set_up(files)


def _call(function: Callable[[], T]) -> T:
    try:
        with redirect_stdout(sys.stdout), safe_printing():  # the next call gets stdout
            return function()
    except Exception as error:
        _check_travels(error)
        raise
    finally:
        with suppress(ValueError):  # the code has closed it
            sys.stdout.flush()  # a worker is killed, and would take what was printed with it


def _check_travels(error: Exception) -> None:
    """Raise a plain error in place of one that cannot be sent back, as those of many clients cannot."""
    try:
        pickle.loads(packed(error))
    except Exception:
        plain = RuntimeError(summary(error))
        plain.__notes__ = getattr(error, "__notes__", [])
        raise plain from error
