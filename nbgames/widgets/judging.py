"""Making a review in the background, so that cells and other games go on."""

import time
from collections.abc import Callable
from functools import partial

from nbgames.agents.review import AnyRow, Review, review_rows
from nbgames.history import Replay
from nbgames.running import author, start_thread
from nbgames.widgets.connection.timer import Timer

SLICE = 0.03  # seconds of judging between two turns of the event loop, where there are no threads
BREATH = 0.005  # seconds for which the loop is then left to others


class Judging:
    """Judges a replay's moves on a thread. Where there is none, it takes turns with all else on the event loop.

    Args:
        replay: The game to review.
        send: Sends a custom message to the page, as a `Timer` needs.
        on_progress: Called after each move, on any thread.
        on_end: Called on the event loop with the review, or with the error that ended it; never after `cancel`.
    """

    def __init__(
        self,
        replay: Replay,
        send: Callable[[dict[str, str], None], None],
        on_progress: Callable[[], object],
        on_end: Callable[[Review | Exception], object],
    ) -> None:
        self._replay, self._on_progress, self._on_end = replay, on_progress, on_end
        self._rules, self._to_come = type(replay[0]), review_rows(replay)
        self._rows: list[AnyRow] = []
        self._timer, self._is_over = Timer(self._take_turn, send), False

    @property
    def progress(self) -> dict[str, int]:
        return {"done": len(self._rows), "total": len(self._replay.moves)}

    def start(self) -> None:
        if not start_thread(self._judge_all, "review"):
            self._timer.set(time.monotonic() + BREATH)

    def cancel(self) -> None:
        """It ends with the move that is being judged."""
        self._is_over = True
        self._timer.set(None)

    def _judge_all(self) -> None:
        while self._judge_one():
            pass

    def _take_turn(self) -> None:
        until = time.monotonic() + SLICE
        while self._judge_one():
            if time.monotonic() >= until:
                self._timer.set(time.monotonic() + BREATH)
                return

    def _judge_one(self) -> bool:
        """Returns whether to go on."""
        if self._is_over:
            return False
        try:
            row = author.muted(self._rules, partial(next, self._to_come, None))
        except Exception as error:
            self._timer.call(partial(self._end, error))
            return False
        if row is None:
            self._timer.call(partial(self._end, Review(self._replay, self._rows)))
            return False
        self._rows.append(row)
        self._on_progress()
        return True

    def _end(self, result: Review | Exception) -> None:
        if not self._is_over:
            self._is_over = True
            self._on_end(result)
