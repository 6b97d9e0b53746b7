"""The event loop that users' coroutines share, in a thread that lives on.

A client or a semaphore belongs to the first loop that used it, so there is one for all. It is not the kernel's loop,
which a blocking call would stall.
"""

import asyncio
import threading
import time
from concurrent.futures import Future
from contextlib import suppress

from nbgames.running import stopping
from nbgames.running.threads import start_thread

_lock = threading.Lock()
_loops: list[asyncio.AbstractEventLoop] = []
last_watched: dict[asyncio.AbstractEventLoop, stopping.Watch] = {}  # of the code that each loop ran last


def shared_loop() -> asyncio.AbstractEventLoop:
    """The first that no stopped code blocks."""
    with _lock:
        if all(map(_is_blocked, _loops)):
            _loops.append(_new_loop())
            return _loops[-1]
        return next((loop for loop in _loops if not _is_blocked(loop)), _loops[0])


def _is_blocked(loop: asyncio.AbstractEventLoop) -> bool:
    watch = last_watched.get(loop)
    if watch is None or watch.thread is None or watch.stopped_at is None:
        return False
    return time.monotonic() > watch.stopped_at + stopping.GRACE


def _new_loop() -> asyncio.AbstractEventLoop:
    made: Future[asyncio.AbstractEventLoop] = Future()

    def run() -> None:
        made.set_result(loop := asyncio.new_event_loop())
        while True:
            with suppress(BaseException):  # `sys.exit` in a task that an agent has started ends `run_forever`
                loop.run_forever()

    if not start_thread(run, "async-agents"):
        raise RuntimeError("no thread can be started for an async agent")
    return made.result()
