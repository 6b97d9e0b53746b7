"""One call of a user's function, which can be waited for and stopped, and whose faults stay with it.

A plain function gets a thread of its own. Coroutines share one event loop in a thread that lives on, since a client or
a semaphore belongs to the first loop that used it. That is not the kernel's loop, which a blocking call would stall.
"""

import asyncio
import ctypes
import inspect
import sys
import threading
import time
import types
from collections.abc import Awaitable, Callable, Generator, Iterator
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import copy_context
from functools import cache
from itertools import count
from typing import Any

from nbgames.agents.running.exits import exit_raises

GRACE = 0.2  # seconds in which a stopped call may still end by itself
NUDGE = 0.05  # seconds between two looks at what another thread has set, such as an `asyncio.Event`

CANNOT_WAIT = (
    "this Python has no threads, so a cell cannot wait for an async agent; "
    "call widget.autoplay(agent), and then `await widget.finished()`"
)

processor_time: Callable[[], float] = getattr(time, "thread_time", time.perf_counter)
_blocked_until: dict[asyncio.AbstractEventLoop, Future[None]] = {}
_loops_lock = threading.Lock()


class Stopped(KeyboardInterrupt):
    """Raised in a call that is no longer wanted. It is an interrupt, since a widget stays whole under one."""


def start_thread(work: Callable[[], object], name: str) -> bool:
    """Returns whether a thread could be started, which it cannot in JupyterLite."""
    try:
        threading.Thread(target=work, name=f"nbgames-{name}", daemon=True).start()
    except RuntimeError:
        return False
    return True


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Raise `Stopped` in this block after so long. For where there are no threads: it slows each line of Python."""
    end, before, steps = time.monotonic() + seconds, sys.gettrace(), count()

    def look(*_: Any) -> Any:
        if not next(steps) % 16 and time.monotonic() > end:
            raise Stopped
        return look

    sys.settrace(look)
    try:
        yield
    finally:
        sys.settrace(before)


def _shared_loop() -> asyncio.AbstractEventLoop:
    """The first that no stopped call blocks. Raises `RuntimeError` where there are no threads."""
    with _loops_lock:
        return next(loop for loop in map(_loop, count()) if loop not in _blocked_until or _blocked_until[loop].done())


@cache
def _loop(number: int) -> asyncio.AbstractEventLoop:
    made: Future[asyncio.AbstractEventLoop] = Future()

    def run() -> None:
        made.set_result(loop := asyncio.new_event_loop())
        while True:
            with suppress(BaseException):  # `sys.exit` in a task that an agent has started ends `run_forever`
                loop.run_forever()

    if not start_thread(run, "async-agents"):
        raise RuntimeError("no thread can be started")
    return made.result()


class Call:
    """Calls `function`, awaits its result if need be, and passes that through `then`.

    Args:
        function: The user's code.
        then: What makes a result of its answer.
        each_step: Gives a context for each stretch of a coroutine between two waits.
        limit: The seconds after which it stops by itself where there are no threads, and so no caller can stop it.

    Attributes:
        future: The result, or whatever was raised.
        ended: Done once the user's code has really stopped running, which a `stop` does not wait for.
        seconds: The processor time taken so far.
    """

    def __init__(
        self,
        function: Callable[[], Any],
        then: Callable[[Any], Any] = lambda answer: answer,
        each_step: Callable[[], AbstractContextManager[Any]] = nullcontext,
        limit: float | None = None,
    ) -> None:
        self.future: Future[Any] = Future()
        self.ended: Future[None] = Future()
        with exit_raises():
            self.seconds, self.context = 0.0, copy_context()
        self._function, self._then, self._each_step = function, then, each_step
        self._limit, self._lock = limit, threading.Lock()
        self._running_on: int | None = None  # a thread of ours, while it is in the user's code
        self._task: asyncio.Task[Any] | None = None
        self._on_callers_loop = False

    def start(self, loop: asyncio.AbstractEventLoop | None = None) -> None:
        """Begin on a thread. Where there is none, run here, and leave a coroutine to `loop`."""
        if start_thread(lambda: self.context.run(self._begin, True, None), "agent"):
            return
        if self._limit is None:
            self.context.run(self._begin, False, loop)
            return
        with suppress(Stopped), deadline(self._limit):
            self.context.run(self._begin, False, loop)

    def run(self) -> None:
        """Call it on this thread, where an interrupt passes through. A coroutine is only begun."""
        self.context.run(self._begin, False, None)

    def wait(self, seconds: float = float("inf")) -> bool:
        """Returns whether the result is there."""
        if self._on_callers_loop and seconds == float("inf") and not self.future.done():
            self._end(error=RuntimeError(CANNOT_WAIT))
            self._cancel()
        end = time.monotonic() + (0 if self._on_callers_loop else seconds)
        while not self.future.done() and (left := end - time.monotonic()) > 0:
            wait([self.future], min(left, 0.2))  # on Windows an endless wait cannot be interrupted
        return self.future.done()

    def stop(self) -> None:
        """Give the result up, and end the user's code as an interrupt would."""
        with suppress(InvalidStateError):
            self.future.set_exception(Stopped())
            self._cancel()
            start_thread(self._keep_stopping, "stop")

    def _begin(self, own_thread: bool, loop: asyncio.AbstractEventLoop | None) -> None:
        try:
            answer = None if self.future.done() else self._step(self._function, own_thread)
            if inspect.isawaitable(answer):
                self._await(answer, loop)
            else:
                self._end(result=self._then(answer))
        except BaseException as error:
            interrupted = isinstance(error, KeyboardInterrupt) and not own_thread
            self._end(error=Stopped() if interrupted else error)
            if interrupted:
                raise

    def _step(self, work: Callable[[], Any], stoppable: bool) -> Any:
        began = processor_time()
        try:
            self._running_on = threading.get_ident() if stoppable else None
            return work()
        finally:
            self._running_on = None
            with self._lock:  # an exception that is being sent lands here, and not in the next call on this thread
                self.seconds += processor_time() - began

    def _end(self, result: Any = None, error: BaseException | None = None) -> None:
        with suppress(InvalidStateError):
            self.ended.set_result(None)
        with suppress(InvalidStateError):
            self.future.set_result(result) if error is None else self.future.set_exception(error)

    # Coroutines

    def _await(self, answer: Awaitable[Any], loop: asyncio.AbstractEventLoop | None) -> None:
        try:
            loop = _shared_loop()
        except RuntimeError:
            self._on_callers_loop = True
        work = self._finish(answer) if loop is not None else self._finish_in_time(answer)
        if loop is not None:
            asyncio.run_coroutine_threadsafe(work, loop)
            return
        try:
            asyncio.run(work)
        except RuntimeError:  # a loop is running here
            for coroutine in filter(inspect.iscoroutine, (work, answer)):
                coroutine.close()
            raise RuntimeError(CANNOT_WAIT) from None

    async def _finish_in_time(self, answer: Awaitable[Any]) -> None:
        if self._limit is not None:
            asyncio.get_running_loop().call_later(self._limit, self.stop)
        await self._finish(answer)

    async def _finish(self, answer: Awaitable[Any]) -> None:
        self._task = asyncio.current_task()
        self._nudge()
        try:
            if self.future.done():
                if inspect.iscoroutine(answer):
                    answer.close()  # its first step might block
                    raise Stopped
                self._cancel()
            self._end(result=self._then(await self._stepped(answer)))
        except BaseException as error:
            self._end(error=error)

    def _nudge(self) -> None:
        if not self.ended.done():
            asyncio.get_running_loop().call_later(NUDGE, self._nudge)

    @types.coroutine
    def _stepped(self, answer: Awaitable[Any]) -> Generator[Any, None, Any]:
        """Awaits `answer`, but makes a `_step` of each stretch between two waits."""

        async def whole() -> Any:
            return await answer

        coroutine, thrown = whole(), None
        while True:
            try:
                with self._each_step():
                    waits_for = self._step(lambda: coroutine.throw(thrown) if thrown else coroutine.send(None), True)  # noqa: B023
            except StopIteration as end:
                return end.value
            try:
                thrown = yield waits_for
            except BaseException as error:
                thrown = error

    # Stopping

    def _cancel(self) -> None:
        if (task := self._task) is not None and not task.done():
            task.get_loop().call_soon_threadsafe(task.cancel)

    def _keep_stopping(self) -> None:
        """Again and again, since a bare `except` may swallow it. A call into C, such as a sleep, returns first."""
        pause = GRACE
        while not wait([self.ended], pause).done:
            self._cancel()
            with self._lock:
                if (thread := self._running_on) is not None:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(Stopped))
                    if self._task is not None and pause > GRACE:
                        _blocked_until[self._task.get_loop()] = self.ended
            pause = min(1.2 * pause, 5)
