"""Stopping Python code at a deadline, on whichever thread it runs.

One watchdog thread raises `Stopped` in code that is overdue. From then on that code is traced. Its `except` and
`finally` blocks may clean up, but the first line after them raises again, so a bare `except` cannot keep it going.
After `GRACE` seconds every line of it raises. Where there are no threads, the code is traced from the start.

A call into C, such as a sleep, has to return first.
"""

import ctypes
import gc
import inspect
import os
import sys
import threading
import time
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import cycle
from math import inf
from opcode import opmap
from pathlib import Path
from queue import SimpleQueue
from traceback import walk_tb
from types import FrameType, TracebackType
from typing import Any, TypeVar

from nbgames.running.clock import processor_time
from nbgames.running.threads import has_threads, start_thread

T = TypeVar("T")
Timed = Callable[[FrameType], bool]

GRACE = 0.2  # seconds for which stopped code may clean up
POLL = 0.02  # seconds between two rounds of the watchdog
LOOKS = 8  # at the stack within one time limit, where that is for each call

RUNNER = str(Path(__file__).parent) + os.sep
_NBGAMES = str(Path(__file__).parents[1]) + os.sep
_PYTHONS = (str(Path(threading.__file__).parent) + os.sep, "<frozen ")

_innermost: ContextVar["Watch | None"] = ContextVar("watch", default=None)
_is_time_to_look = cycle([True] + [False] * 15)  # at every sixteenth line


class Stopped(KeyboardInterrupt):
    """Raised in code that is overdue or no longer wanted. It is an interrupt, since a game stays whole under one."""

    def __init__(self, *args: object) -> None:
        super().__init__(*args)
        # The watchdog sends the class, so this runs on the thread that is being stopped.
        if (watch := overdue()) is not None:
            if watch.stop is None:
                watch.stop, watch.stack = self, watch.stack_at(sys._getframe().f_back)
            sys.settrace(_trace)
            for frame in watch.frames(inspect.currentframe()):
                if is_users_file(frame.f_code.co_filename):
                    frame.f_trace = _trace


class Watch:
    """A time limit for one piece of code. With `timed`, it is for each of the outermost calls that `timed` picks out.

    Attributes:
        deadline: By `time.monotonic`. Any thread may move it.
        stopped_at: When the stopping began.
        stop: The first `Stopped` that was raised in the code, whose traceback says where that was.
        excused: The processor time and the wall-clock time that it has spent `off_the_clock`.
    """

    def __init__(self, seconds: float, timed: Timed | None = None) -> None:
        self.seconds, self.deadline = seconds, time.monotonic() + seconds
        self.stopped_at: float | None = None
        self.stop: Stopped | None = None
        self.stack: TracebackType | None = None  # when that was raised
        self.excused, self.is_paused = (0.0, 0.0), False
        self.outer: Watch | None = None
        self.thread: int | None = None  # while the code runs
        self._caller: FrameType | None = None
        self._timed, self._next_look = timed, time.monotonic() + seconds / LOOKS
        self._timed_frame: FrameType | None = None
        self._sending, self._next_send = threading.Lock(), 0.0

    def call(self, function: Callable[[], T]) -> T:
        """Call it on this thread. No `Stopped` of this watch is raised once this has returned."""
        self.outer, self._caller, tracer = next(_watches(), None), sys._getframe(), sys.gettrace()
        try:
            _innermost.set(self)
            self.thread = threading.get_ident()
            self.arm()
            return function()
        finally:
            self.thread = None  # Python raises nothing between the call's end and this line
            try:
                with self._sending:
                    _let_a_stop_land()
            finally:
                self.disarm()
                if sys.gettrace() in (_trace, _patrol):
                    sys.settrace(tracer)
                _innermost.set(self.outer)
                self._caller = self._timed_frame = None

    def arm(self) -> None:
        if has_threads():
            _watchdog.add(self)
        if self.stopped_at is not None:
            sys.settrace(_trace)
        elif not has_threads() and self.deadline < inf:
            sys.settrace(_patrol)

    def disarm(self) -> None:
        _watchdog.watches.discard(self)

    def pause(self) -> None:
        self.is_paused = True

    def resume(self, by_processor: float, by_wall: float) -> None:
        self.deadline += by_wall
        self.excused, self.is_paused = (self.excused[0] + by_processor, self.excused[1] + by_wall), False

    def is_due(self, now: float) -> bool:
        return self.stopped_at is not None or (now >= self.deadline and not self.is_paused)

    def begin_stopping(self, now: float) -> None:
        self.stopped_at, self._next_send = self.stopped_at or now, now + GRACE

    def follow(self, now: float) -> None:
        """Start the time anew, unless the code is still in the same timed call."""
        if self._timed is not None and now >= self._next_look:
            outermost = next(filter(self._timed, reversed(self.frames(_frame_of(self.thread)))), None)
            if outermost is None or outermost is not self._timed_frame:
                self._timed_frame, self.deadline = outermost, now + self.seconds
            self._next_look = min(now + self.seconds / LOOKS, self.deadline)

    def look(self, now: float) -> None:
        """On the watchdog's thread. It sends again, since the code may loop while it cleans up."""
        self.follow(now)
        with self._sending:
            if self.is_due(now) and now >= self._next_send and (thread := self.thread) is not None:
                self.begin_stopping(now)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stopped))

    def frames(self, frame: FrameType | None) -> list[FrameType]:
        """Those of the code, from this one outwards."""
        found = []
        while frame is not None and frame is not self._caller:
            found.append(frame)
            frame = frame.f_back
        return found

    def traceback(self) -> TracebackType | None:
        """Where the code was stopped, or else where it is now."""
        if self.stop is not None and self.thread is None:
            traceback = self.stop.__traceback__
            # The stop may have been caught before it reached the user's line.
            has_line = any(is_users_file(frame.f_code.co_filename) for frame, _ in walk_tb(traceback))
            return traceback if has_line else self.stack or traceback
        return self.stack_at(_frame_of(self.thread))

    def stack_at(self, innermost: FrameType | None) -> TracebackType | None:
        traceback = None
        for frame in self.frames(innermost):
            traceback = TracebackType(traceback, frame, frame.f_lasti, frame.f_lineno or frame.f_code.co_firstlineno)
        return traceback


def _frame_of(thread: int | None) -> FrameType | None:
    collects = gc.isenabled()
    try:
        gc.disable()  # before Python 3.11.9, a collection within this call can deadlock
        return sys._current_frames().get(thread or 0)
    finally:
        if collects:
            gc.enable()


def _let_a_stop_land() -> None:
    """Python raises an exception that another thread has sent when it enters a function."""


def _watches() -> Iterator[Watch]:
    """Those of the code that is running here, from the inside out. A timer's context may hold one that has ended."""
    watch = _innermost.get()
    while watch is not None:
        if watch.thread is not None:
            yield watch
        watch = watch.outer


def overdue() -> Watch | None:
    """The outermost watch that is stopping the code on this thread."""
    late = [watch for watch in _watches() if watch.stopped_at is not None and watch.thread == threading.get_ident()]
    return late[-1] if late else None


@contextmanager
def off_the_clock() -> Iterator[None]:
    """For work of ours that a user's code happens to set off, such as compiling. It counts towards no limit."""
    watches = [watch for watch in _watches() if not watch.is_paused]
    began, wall_began = processor_time(), time.monotonic()
    try:
        for watch in watches:
            watch.pause()
        yield
    finally:
        for watch in watches:
            watch.resume(processor_time() - began, time.monotonic() - wall_began)


# Tracing


def is_users_file(file: str) -> bool:
    """Whether the code is neither ours nor Python's own."""
    return not file.startswith(_NBGAMES) and (not file.startswith(_PYTHONS) or "-packages" in file)


def _patrol(frame: FrameType, event: str, argument: object) -> Any:
    """Stands in for the watchdog where there are no threads. It runs for each line, so it seldom looks."""
    if event == "call":
        return None if frame.f_code.co_filename.startswith(RUNNER) else _patrol
    if next(_is_time_to_look):
        _trace(frame, event, argument)
    return None  # which keeps the frame's trace function as it is


def _trace(frame: FrameType, event: str, _: object) -> Any:
    if event == "call":
        return None if frame.f_code.co_filename.startswith(RUNNER) else _trace
    if event == "line" and _must_stop(frame):
        stop = Stopped()
        frame.f_trace = _Retrace(frame)
        raise stop
    return _trace


def _must_stop(frame: FrameType) -> bool:
    now = time.monotonic()
    for watch in _watches():
        if watch.thread == threading.get_ident():
            watch.follow(now)
            if watch.is_due(now) and (watch.stopped_at is None or _goes_on(frame, now - watch.stopped_at)):
                watch.begin_stopping(now)
                return True
    return False


def _goes_on(frame: FrameType, since_stop: float) -> bool:
    return is_users_file(frame.f_code.co_filename) and (since_stop > GRACE or not _is_cleaning_up(frame))


def _is_cleaning_up(frame: FrameType) -> bool:
    if frame.f_code.co_code[frame.f_lasti] == opmap["PUSH_EXC_INFO"]:  # a `with` block is about to hear of the stop
        return True
    error = sys.exception()
    while error is not None and not isinstance(error, Stopped | CancelledError):
        error = error.__context__
    return error is not None


class _Retrace:
    """When a trace function raises, Python stops tracing and then drops the frame's `f_trace`. This starts it again."""

    def __init__(self, frame: FrameType) -> None:
        self._frame = frame

    def __call__(self, frame: FrameType, event: str, argument: object) -> Any:
        return _trace(frame, event, argument)

    def __del__(self) -> None:
        if overdue() is not None:
            sys.settrace(_trace)
            self._frame.f_trace = _trace


class _Watchdog:
    """It sleeps while nothing is watched, and so quick code seldom has to wake it."""

    def __init__(self) -> None:
        self.watches: set[Watch] = set()
        self._alarm: SimpleQueue[None] = SimpleQueue()
        self._is_started = self._is_asleep = False

    def add(self, watch: Watch) -> None:
        self.watches.add(watch)
        if not self._is_started:
            self._is_started = start_thread(self._run, "watchdog")
        elif self._is_asleep:
            self._alarm.put(None)

    def _run(self) -> None:
        while True:
            time.sleep(POLL)
            self._look()
            self._is_asleep = True
            if not self.watches:
                self._alarm.get()
            self._is_asleep = False

    def _look(self) -> None:
        for watch in self.watches.copy():
            watch.look(time.monotonic())
            if watch.thread is None:  # an interrupt may have kept it from leaving
                self.watches.discard(watch)
                if watch.thread is not None:  # a coroutine's next step has just begun
                    self.watches.add(watch)


_watchdog = _Watchdog()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _Watchdog.__init__(_watchdog))  # a fork has none of our threads
