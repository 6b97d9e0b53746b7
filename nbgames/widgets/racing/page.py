"""A race's timer, and Python's end of the messages between its panel and the page."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from nbgames.session.guard import guarded
from nbgames.session.question import Question
from nbgames.session.racing.referee import Referee
from nbgames.widgets.connection.page import STALL, Message
from nbgames.widgets.connection.timer import Timer, running_loop
from nbgames.widgets.connection.views import LEASE, Views


class RaceConnection:
    """It pauses a race that nobody sees, and one whose people have lost the keys.

    Args:
        referee: The race.
        send: Sends a custom message to the panel.
        restart: What the Restart button does.
    """

    def __init__(self, referee: Referee, send: Callable[..., None], restart: Callable[[], None]) -> None:
        self._referee, self._send, self._restart = referee, send, restart
        self.views, self.timer = Views(), Timer(self.on_timer, send)
        self.has_people = any(racer.takes_input for racer in referee.racers)
        self._unseen_until = math.inf

    def expect_view(self) -> None:
        """Until this is called the race may run unseen, as it does for a script."""
        self._unseen_until = min(self._unseen_until, self._referee.now() + LEASE)

    # The timer

    def set_timer(self) -> None:
        if self.timer.when is None:  # views report only while it runs
            self.views.renew(self._referee.now())
        self.timer.set(self._referee.plan())

    def on_timer(self) -> None:
        self._guarded(self._run_due)

    def _run_due(self) -> None:
        referee, now = self._referee, self._referee.now()
        if self.timer.when is not None and now - self.timer.when > STALL:
            self.views.renew(now)
        if self.views.drop_lapsed(now):
            self._send({"type": "ping"})
        if self.views.on_screen or now < self._unseen_until:
            referee.run_due(self._ask)
        else:
            referee.set_pause("auto")

    def _ask(self, question: Question) -> None:
        if (loop := running_loop()) is None:
            question.ask_here()
        else:
            question.ask_aside(loop, self.on_timer, echo=False)

    def _guarded(self, work: Callable[[], object]) -> None:
        """No cell is running, so an error of the race's observers goes to the first board's red box."""
        if not self._referee.closed:
            guarded(self._referee.racers[0].session, partial(self._referee.change, work))

    # Messages

    def receive(self, panel: Any, content: Any, buffers: Any) -> None:
        if isinstance(content, dict) and "page" in content:
            self.timer.call(partial(self._answer, content))

    def _answer(self, message: Message) -> None:
        now = self._referee.now()
        is_fresh = self.views.is_fresh(message, now)
        self.views.hear(message, now)
        self._guarded(partial(self._hear, message, is_fresh))
        self._send({"type": "answer", "to": message["view"], "n": message["n"], "stale": not is_fresh})

    def _hear(self, message: Message, is_fresh: bool) -> None:
        referee, views, kind = self._referee, self.views, message["type"]
        if kind == "view":
            views.report(message, referee.now())
        elif kind == "gone":
            views.by_id.pop(message["view"], None)
        if kind in ("view", "gone"):
            self._unseen_until = -math.inf
            if not views.on_screen:
                referee.set_pause("auto")
            elif referee.pause == "auto" and not self.has_people:
                referee.resume()
        elif kind == "blur" and self.has_people:
            referee.set_pause("auto")
        elif kind == "press" and is_fresh:
            self._press(message["action"])

    def _press(self, action: str) -> None:
        referee = self._referee
        if action == "restart":
            self._restart()
        if action == "pause" and referee.pause is None:
            referee.set_pause("asked")
        else:
            referee.resume()
