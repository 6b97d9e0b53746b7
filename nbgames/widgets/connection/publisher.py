"""Merging a game's changes into frames, so that a fast script cannot flood the wire."""

import threading
import time
from collections.abc import Callable

from nbgames.running import has_threads, processor_time
from nbgames.widgets.connection.timer import running_loop

FRAME = 1 / 60
SCRIPT_FRAME = 1 / 25
SCRIPT_SHARE = 0.08  # of a busy script's time that drawing may take
ANIMATION_SHARE = 0.4


class Publisher:
    """Sends the first change at once and merges those that follow.

    What is left over goes out from a thread, because the loop stands still while a script runs. The thread only
    reports, and exits when there is nothing to send. `send` is called with `lock` held, and returns whether an
    animation wants another frame. While the page is `behind`, only frames that are asked for at once go out.
    """

    def __init__(self, lock: threading.RLock, send: Callable[[], bool], behind: Callable[[], bool]) -> None:
        self._send = send
        self._behind = behind
        self._lock = lock
        self._wake = threading.Condition(lock)
        self._thread: threading.Thread | None = None
        self._waiting = self._is_left = False
        self._closed = False
        self._sent_at = -1.0
        self._cost = 0.0
        self._due = 0.0

    def request(self, at_once: bool = False) -> None:
        """Note that something changed. `at_once` is for what a player or the clock did, which is never a flood."""
        with self._lock:
            self._due = self._sent_at + max(SCRIPT_FRAME, min(self._cost / SCRIPT_SHARE, 0.25))
            self._waiting = True
            if at_once or (time.monotonic() >= self._due and not self._behind()):
                self._flush()
            if self._waiting and self._thread is None:
                if has_threads():
                    thread = threading.Thread(target=self._run, name="nbgames-publisher", daemon=True)
                    thread.start()
                    self._thread = thread  # only now, in case of an interrupt
                else:
                    self._leave_to_loop()

    def _leave_to_loop(self) -> None:
        def again() -> None:
            self._is_left = False
            if self._waiting:
                self.request(at_once=not self._behind())

        if not self._is_left and (loop := running_loop()) is not None:
            self._is_left = True
            loop.call_later(max(self._due - time.monotonic(), FRAME / 2), again)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._waiting = False
            self._wake.notify_all()
            thread = self._thread
            # Waiting lets go of the lock however deeply it is held, which a bare `join` would not.
            if thread is None or thread is threading.current_thread():
                return
            self._wake.wait_for(lambda: self._thread is None, timeout=1)
        thread.join(timeout=1)

    def _flush(self) -> None:
        self._waiting = False
        if self._closed:
            return
        self._sent_at, started = time.monotonic(), processor_time()
        self._waiting = self._send() and not self._closed
        self._cost = processor_time() - started
        self._due = self._sent_at + max(FRAME, min(self._cost / ANIMATION_SHARE, 0.1))

    def _run(self) -> None:
        with self._lock:
            try:
                while self._waiting:
                    if (early := self._due - time.monotonic()) > 0:
                        self._wake.wait(early)
                    elif self._behind():
                        self._wake.wait(FRAME / 2)
                    else:
                        self._flush()
                        self._wake.wait(0.001)  # lets others take the lock even when frames are slow
            finally:
                self._thread = None
                self._wake.notify_all()
