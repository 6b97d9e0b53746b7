"""Matching the rate of frames to what a page can draw, so that a slow page skips frames and does not fall behind."""

import math

SLACK = 0.1  # seconds by which an ack may be slower than the quickest one, which stands for the network
PATIENCE = 2.0  # seconds after which an ack counts as lost
FIRST_WINDOW = 4
MOST_WINDOW = 30


class FlowControl:
    """Asks for an ack after each window of frames, and holds frames back until it comes. It is told the time.

    The window grows by one with each prompt ack and halves with each late one. So a page that keeps up is seldom
    asked, which matters because each ack blinks the kernel's busy light.

    Attributes:
        listening: Whether frames may wait for an ack. While a script runs, the kernel may not hear one.
    """

    def __init__(self) -> None:
        self.listening = False
        self._number = 0
        self.reset()

    def reset(self) -> None:
        """Forget what is known of the page."""
        self._window = FIRST_WINDOW
        self._frames = 0  # since the last request
        self._asked_at: float | None = None
        self._quickest = math.inf

    def sent(self, now: float) -> int | None:
        """A frame went out. Returns the number of an ack to ask for, if one is due."""
        self._frames += 1
        if self._asked_at is None:
            if self._frames < self._window:
                return None
        elif now < self._asked_at + PATIENCE:
            return None
        elif self.listening:
            self._window = 1
        self._frames, self._asked_at = 0, now
        self._number += 1
        return self._number

    def ack(self, number: int, now: float) -> None:
        """The page has drawn all that went out before it was asked."""
        if self._asked_at is None or number != self._number:
            return
        took, self._asked_at = now - self._asked_at, None
        late = took > self._quickest + SLACK
        self._window = max(1, self._window // 2) if late else min(self._window + 1, MOST_WINDOW)
        self._quickest = min(took, self._quickest)

    def holds(self, now: float) -> bool:
        """Whether the next frame should wait."""
        if not self.listening or self._asked_at is None or now >= self._asked_at + PATIENCE:
            return False
        return self._frames + 1 >= self._window or now > self._asked_at + self._quickest + SLACK
