"""One timer on the kernel's event loop.

A timer on the loop stands still while a cell blocks, just as the player's keys do. A thread would play on alone.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from nbgames.widgets.kernel import has_gui_loop, main_loop


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Timer:
    """Calls `callback` on the loop at a time of `time.monotonic`. It may be set from any thread.

    After `%gui qt` or the like, an idle kernel runs the toolkit's loop, and comes back to its own only for a message.
    So when there is work for the loop, `send` asks the page for one (static/core/loader.js).
    """

    def __init__(self, callback: Callable[[], None], send: Callable[[dict[str, str], None], None]) -> None:
        self.loop = main_loop(running_loop())
        self.when: float | None = None
        self._callback, self._send = callback, send
        self._handle: asyncio.TimerHandle | None = None
        self._knocker: threading.Timer | None = None
        self._asked = False

    def call(self, work: Callable[[], None]) -> None:
        """Do `work` on the loop: at once when already there, or when there is no loop."""
        here = running_loop()
        if self.loop is None or self.loop.is_closed():
            self.loop = main_loop(here)
        if self.loop is None or self.loop is here:
            work()
        else:
            with suppress(RuntimeError):  # the loop closed just now
                self.loop.call_soon_threadsafe(work)
            if has_gui_loop():
                self._knock()

    def _knock(self) -> None:
        self._send({"type": "knock"}, None)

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
        self._disarm()
        when = self.when
        if when is None or self.loop is None:
            return
        delay = max(0.0, when - time.monotonic())
        self._handle = self.loop.call_later(delay, self._fire)
        if has_gui_loop():
            self._knocker = threading.Timer(delay, self._knock)
            self._knocker.daemon = True
            self._knocker.start()

    def _disarm(self) -> None:
        for waiting in (self._handle, self._knocker):
            if waiting is not None:
                waiting.cancel()
        self._handle = self._knocker = None

    def _fire(self) -> None:
        self._disarm()
        if self.when is not None:
            self._callback()
