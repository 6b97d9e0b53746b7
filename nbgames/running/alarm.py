"""How a worker's time limit is kept: it posts a deadline in memory that it shares with its parent, which ends it.

That costs a call no thread and no system call, and it also ends a loop in C.
"""

import faulthandler
import mmap
import os
import signal
import struct
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from math import inf
from pathlib import Path
from typing import IO, TypeVar

from nbgames.running.inline import run_watched
from nbgames.running.stopping import Watch

T = TypeVar("T")

GRACE = 0.25  # seconds past the limit in which a late answer saves its process
LAST_WORDS = 1.0  # seconds in which an overdue worker may say where it is
KILL = getattr(signal, "SIGKILL", signal.SIGTERM)

_DUMP_AND_END = getattr(signal, "SIGUSR1", None)  # Windows has none
_HEAD = struct.Struct("dq")  # the deadline by `time.monotonic`, and the worker's process id
_SIZE = 2**16

_own: "Alarm"  # in a worker
_dump_file: IO[str]


class Alarm:
    """The shared memory, and a file in which the worker says where it was when it was ended or crashed."""

    def __init__(self, files: Path) -> None:
        self._dump, self._rang = files.with_suffix(".dump"), False
        with files.with_suffix(".alarm").open("a+b") as file:
            if file.tell() < _SIZE:
                file.truncate(_SIZE)
            self._memory = mmap.mmap(file.fileno(), _SIZE)

    @property
    def note(self) -> bytes:
        """What the worker has last left with `leave_note`, followed by older bytes."""
        return self._memory[_HEAD.size :]

    def reset(self) -> None:
        """Before a call."""
        self._rang = False
        self.post(inf, 0)
        self.write(bytes(1))

    def post(self, deadline: float, process: int) -> None:
        self._memory[: _HEAD.size] = _HEAD.pack(deadline, process)

    def write(self, note: bytes) -> None:
        self._memory[_HEAD.size : _HEAD.size + len(note)] = note

    def keep_time(self) -> None:
        """End the worker if it is overdue."""
        now = time.monotonic()  # first, so that a worker which withdraws its deadline from here on knows it is late
        deadline, process = _HEAD.unpack_from(self._memory)
        if process and now > deadline and (not self._rang or now > deadline + LAST_WORDS):
            with suppress(OSError):  # it has just ended
                os.kill(process, KILL if self._rang else _DUMP_AND_END or KILL)
            self._rang = True

    def last_words(self) -> tuple[bool, str]:
        """Of a worker that has ended: whether it was overdue, and its calls as `faulthandler` lists them."""
        dump = self._dump.read_text(errors="replace") if self._dump.exists() else ""
        return self._rang or _HEAD.unpack_from(self._memory)[0] == -inf, dump


# In the worker


def set_up(files: Path) -> None:
    global _own, _dump_file
    _own, _dump_file = Alarm(files), files.with_suffix(".dump").open("w")
    faulthandler.enable(_dump_file)
    if _DUMP_AND_END is not None:
        faulthandler.register(_DUMP_AND_END, _dump_file, chain=True)


def leave_note(note: bytes) -> None:
    """The parent can read it even after a crash."""
    _own.write(note)


def run_under_alarm(function: Callable[[], T], seconds: float | None) -> T:
    """As `run`, but the process ends if the time runs out."""
    return copy_context().run(run_watched, function, None if seconds is None else _Deadline(seconds))


class _Deadline(Watch):
    _posted = inf

    def arm(self) -> None:
        self._posted, self._process = max(self.deadline, time.monotonic()) + GRACE, os.getpid()
        _own.post(self._posted, self._process)
        if _DUMP_AND_END is None:
            faulthandler.dump_traceback_later(self._posted - time.monotonic() - GRACE / 2, file=_dump_file)

    def disarm(self) -> None:
        _own.post(inf, 0)
        if time.monotonic() > self._posted:  # the parent's signal may be on its way, and must not hit the next code
            _own.post(-inf, 0)
            os.kill(self._process, KILL)
        self._posted = inf
        if _DUMP_AND_END is None:
            faulthandler.cancel_dump_traceback_later()

    def is_due(self, now: float) -> bool:
        return False

    def pause(self) -> None:
        super().pause()
        self.disarm()

    def resume(self, by_processor: float, by_wall: float) -> None:
        super().resume(by_processor, by_wall)
        if self.thread is not None:
            self.arm()
