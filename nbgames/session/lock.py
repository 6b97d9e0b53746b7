"""The lock of one game.

The methods of a user's own game run under it, each within a time limit. Observers and agents never do, since they may
wait for another game or thread.
"""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

COURTESY = 0.1  # seconds for which a change waits for another thread's observers

_thread = threading.local()


class GameLock:
    """Makes changes one at a time, and tells their observers once the lock is free.

    A change gives another thread's observers a moment to finish, so that the game stands still while they read it.
    An observer's own changes never wait, so two games may observe each other.

    A change is a function and not a `with` block: an interrupt can land between a Python context manager and its
    block, which would keep the lock for good.

    Attributes:
        state: The lock itself. A `with` block on it is enough for reading.
        pending_callbacks: Calls to observers, which a change puts here and `change` makes afterwards.
    """

    def __init__(self) -> None:
        self.state = threading.RLock()
        self.pending_callbacks: deque[Callable[[], object]] = deque()
        self._turn = threading.RLock()

    @property
    def held(self) -> bool:
        """Whether this thread holds the lock."""
        return self.state._is_owned()  # type: ignore[attr-defined,no-any-return]

    def change(self, work: Callable[[], T], recover: Callable[[], None]) -> T:
        """Call `work` under the lock, and then `recover` too if an interrupt has cut it short."""
        observing = getattr(_thread, "observing", False)
        try:
            self._turn.acquire(timeout=0 if observing else COURTESY)
            with self.state:
                return work()
        except KeyboardInterrupt:
            if self.held:  # it landed between taking the lock and entering the block
                self.state.release()
            with self.state:
                recover()
            raise
        finally:
            try:
                _thread.observing = True
                if self.pending_callbacks:
                    call_all(self.pending_callbacks)
            finally:
                _thread.observing = observing
                try:  # noqa: SIM105 (an interrupt could land in `suppress`, before the release)
                    self._turn.release()
                except RuntimeError:
                    pass  # this change went ahead without its turn


def call_all(calls: deque[Callable[[], object]]) -> None:
    """Make each call, also those that are added meanwhile. The first error is raised after the last call."""
    failure = None
    while call := _next(calls):
        try:
            call()
        except RecursionError:  # observers that set each other off would otherwise go on for ever
            raise
        except Exception as error:
            failure = failure or error
    if failure is not None:
        raise failure


def _next(calls: deque[Callable[[], object]]) -> Callable[[], object] | None:
    with suppress(IndexError):
        return calls.popleft()
    return None
