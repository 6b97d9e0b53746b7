"""One timer on the kernel's event loop.

A timer on the loop stands still while a cell blocks, just as the player's keys do. A thread would play on alone.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Timer:
    """Calls `callback` on the loop at a time of `time.monotonic`. It may be set from any thread."""

    def __init__(self, callback: Callable[[], None]) -> None:
        self.loop = running_loop()
        self.when: float | None = None
        self._callback = callback
        self._handle: asyncio.TimerHandle | None = None
        self._asked = False

    def call(self, work: Callable[[], None]) -> None:
        """Do `work` on the loop: at once when already there, or when there is no loop."""
        here = running_loop()
        if self.loop is None or self.loop.is_closed():
            self.loop = here
        if self.loop is None or self.loop is here:
            work()
        else:
            with suppress(RuntimeError):  # the loop closed just now
                self.loop.call_soon_threadsafe(work)

    def set(self, when: float | None) -> None:
        """Call back at `when` instead of any earlier choice; never, for `None`."""
        self.when = when
        if not self._asked and (when is not None or self._handle is not None):
            try:
                self._asked = True
                self.call(self._arm)
            except BaseException:  # an interrupt
                self._asked = False
                raise

    def _arm(self) -> None:
        self._asked = False
        if self._handle is not None:
            self._handle.cancel()
            self._handle = None
        when = self.when
        if when is not None and self.loop is not None:
            self._handle = self.loop.call_later(max(0.0, when - time.monotonic()), self._fire)

    def _fire(self) -> None:
        self._handle = None
        if self.when is not None:
            self._callback()
