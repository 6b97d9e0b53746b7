"""Stopping Python code at a deadline, on whichever thread it runs.

One watchdog thread raises `Stopped` in code that is overdue. From then on that code is traced. Its `except` and
`finally` blocks may clean up, but the first line after them raises again, so a bare `except` cannot keep it going.
After `GRACE` seconds every line of it raises. Where there are no threads, the code is traced from the start.

A call into C, such as a sleep, has to return first.
"""

import ctypes
import inspect
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from opcode import opmap
from pathlib import Path
from queue import SimpleQueue
from types import FrameType
from typing import Any, TypeVar

from nbgames.running.threads import has_threads, start_thread

T = TypeVar("T")

GRACE = 0.2  # seconds for which stopped code may clean up
POLL = 0.02  # seconds between two looks of the watchdog

# Our own clean-up, and the standard library's, is never cut short by tracing.
_OURS = str(Path(__file__).parents[1]) + os.sep
_STANDARD = (str(Path(threading.__file__).parent) + os.sep, "<frozen ")

_innermost: ContextVar["Watch | None"] = ContextVar("watch", default=None)


class Stopped(KeyboardInterrupt):
    """Raised in code that is overdue or no longer wanted. It is an interrupt, since a game stays whole under one."""

    def __init__(self, *args: object) -> None:
        super().__init__(*args)
        # The watchdog sends the class, so this runs on the thread that is being stopped.
        if (watch := overdue()) is not None:
            watch.stop = watch.stop or self
            _trace_up_to(watch, inspect.currentframe())


class Watch:
    """A deadline for one piece of code. Any thread may move it.

    Attributes:
        stop: The first `Stopped` that was raised in the code, whose traceback says where that was.
    """

    def __init__(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds
        self.stop: Stopped | None = None
        self.stopped_at: float | None = None
        self.outer: Watch | None = None
        self.thread: int | None = None  # while the code runs
        self._sending, self._next_send = threading.Lock(), 0.0

    def call(self, function: Callable[[], T]) -> T:
        """Call it on this thread. No `Stopped` of this watch is raised once this has returned."""
        self.outer, tracer = _innermost.get(), sys.gettrace()
        try:
            _innermost.set(self)
            self.thread = threading.get_ident()
            if has_threads():
                _watchdog.add(self)
            else:
                sys.settrace(_trace)
            return function()
        finally:
            self.thread = None  # Python raises nothing between the call's end and this line
            try:
                with self._sending:
                    _let_a_stop_land()
            finally:
                _watchdog.watches.discard(self)
                if sys.gettrace() is not tracer and (self.stop is not None or not has_threads()):
                    sys.settrace(tracer)
                _innermost.set(self.outer)

    def look(self, now: float) -> None:
        """On the watchdog's thread. It sends again, since the code may loop while it cleans up."""
        with self._sending:
            if self.thread is None:
                _watchdog.watches.discard(self)
            elif now >= max(self.deadline, self._next_send) and (thread := self.thread) is not None:
                self.stopped_at, self._next_send = self.stopped_at or now, now + GRACE
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stopped))


def _let_a_stop_land() -> None:
    """Python raises an exception that another thread has sent when it enters a function."""


def _watches() -> Iterator[Watch]:
    """Those of the code that is running on this thread, from the inside out."""
    watch, thread = _innermost.get(), threading.get_ident()
    while watch is not None:
        if watch.thread == thread:
            yield watch
        watch = watch.outer


def overdue() -> Watch | None:
    """The outermost watch that is stopping the code on this thread."""
    late = [watch for watch in _watches() if watch.stopped_at is not None]
    return late[-1] if late else None


# Tracing


def _trace_up_to(watch: Watch, frame: FrameType | None) -> None:
    sys.settrace(_trace)
    while frame is not None:
        if frame.f_code is Watch.call.__code__ and frame.f_locals["self"] is watch:
            return
        if not _is_ours(frame):
            frame.f_trace = _trace
        frame = frame.f_back


def _is_ours(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    return file.startswith(_OURS) or (file.startswith(_STANDARD) and "-packages" not in file)


def _trace(frame: FrameType, event: str, _: object) -> Any:
    if event == "call":
        return None if frame.f_code.co_filename.startswith(_OURS) else _trace
    if event == "line" and _must_stop(frame):
        stop = Stopped()
        frame.f_trace = _Retrace(frame)
        raise stop
    return _trace


def _must_stop(frame: FrameType) -> bool:
    watch, now = _innermost.get(), time.monotonic()
    while watch is not None:  # no generator, since this runs for each line where there are no threads
        if now >= watch.deadline and watch.thread == threading.get_ident():
            watch.stopped_at = watch.stopped_at or now
            if not _is_cleaning_up(frame) or (now > watch.stopped_at + GRACE and not _is_ours(frame)):
                return True
        watch = watch.outer
    return False


def _is_cleaning_up(frame: FrameType) -> bool:
    if frame.f_code.co_code[frame.f_lasti] == opmap["PUSH_EXC_INFO"]:  # a `with` block is about to hear of the stop
        return True
    error = sys.exception()
    while error is not None and not isinstance(error, Stopped):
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
            self._is_asleep = False

    def _run(self) -> None:
        while True:
            time.sleep(POLL)
            for watch in self.watches.copy():
                watch.look(time.monotonic())
            self._is_asleep = True
            if not self.watches:
                self._alarm.get()
            self._is_asleep = False


_watchdog = _Watchdog()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _Watchdog.__init__(_watchdog))  # a fork has none of our threads
