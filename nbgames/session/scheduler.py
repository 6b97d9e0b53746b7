"""What a session does by itself as time goes by: gravity and ticks, and its controller's steps."""

import math
from functools import partial
from typing import Any, cast

from nbgames.history.assists import Assist
from nbgames.rules.engine import engine
from nbgames.rules.events import Event
from nbgames.session.autoplay import Autoplay
from nbgames.session.guard import fail
from nbgames.session.question import AgentError, Question
from nbgames.session.seated import SeatedAgent
from nbgames.session.session import Session


class Scheduler:
    """It owns no timer: `plan` says when `run_due` is needed, by the session's `now`.

    Attributes:
        awaited: How many coroutines wait for the agent to finish. For them it plays on unseen.
    """

    def __init__(self, session: Session[Any]) -> None:
        self._session = session
        self._unseen_until, self.awaited = math.inf, 0

    def expect_view(self, seconds: float) -> None:
        """An agent may play on unseen for at most this long. Until this is called, it has no limit."""
        self._unseen_until = min(self._unseen_until, self._session.now() + seconds)

    def plan(self) -> float | None:
        """Start or stop the clock and the controller to suit the state of things, and return when the next is due."""
        session, now = self._session, self._session.now()
        # While a cell awaits the agent, the kernel may not hear that the pointer has left.
        goes_on = session.playing and (session.highlights.pointed is None or self.awaited > 0)
        times = (
            self._plan_clock(now, goes_on),
            session.controller.plan(now, goes_on and self._is_wanted(now)),
            session.seats.plan(now),
        )
        return min((at for at in times if at is not None), default=None)

    def _is_wanted(self, now: float) -> bool:
        """Whether real time is to bring the controller's next step."""
        controller, clock = self._session.controller, self._session.clock
        if isinstance(controller, SeatedAgent) and (clock.manual or controller.answers_unseen):
            return not clock.manual or self.awaited > 0
        return clock.seen() or self.awaited > 0 or now < self._unseen_until

    def _plan_clock(self, now: float, goes_on: bool) -> float | None:
        session = self._session
        due, controller, clock = session.due_in, session.controller, session.clock
        if goes_on and due is not None and not controller.holds_clock and self._is_attended():
            return clock.run(now, due, attended=controller.is_agent)
        clock.stop()
        return None

    def _is_attended(self) -> bool:
        session, clock = self._session, self._session.clock
        if session.controller.is_agent:
            return clock.seen() or self.awaited > 0
        return clock.seen() and (clock.touched or not engine(session.game).clock_waits_for_player)

    def catch_up(self) -> None:
        """Hand the game the time that has gone by."""
        session = self._session
        if session.playing and (ms := session.clock.take(session.now(), session.game.due_in)):
            session.pass_time(ms)
        session.controller.catch_up()

    def run_due(self) -> Question | None:
        """Do all that is due. If an agent must be asked first, return the question; `take_step` follows it."""
        session, now = self._session, self._session.now()
        if session.clock.is_idle(now):
            session.auto_pause()
        self.catch_up()
        return session.controller.run_due(now)

    def take_step(self) -> None:
        self._session.controller.take_step()

    def pass_by_ticks(self, ms: int) -> list[Event]:
        """Let a script's time pass with a change for each tick, so that observers see every move as it ends."""
        session, events, by = self._session, list[Event](), cast(Assist | None, "script")
        while True:
            due = session.change(lambda: session.game.due_in)
            part = ms if due is None else min(ms, due)
            events += session.scripted(partial(session.pass_time, part, by))
            ms, by = ms - part, None
            if not ms:
                return events

    def advance(self, ms: int) -> list[Event]:
        """Let game time pass for a script, in which the agent takes its steps. Call it outside a change."""
        events: list[Event] = []
        while True:
            try:
                ms, question = self._session.change(partial(self._advance_until_asked, ms, events))
            except AgentError as error:
                fail(self._session, error)
                return []
            if question is None:
                return events
            question.ask_here()

    def _advance_until_asked(self, ms: int, events: list[Event]) -> tuple[int, Question | None]:
        session = self._session
        while ms > 0 and session.playing and isinstance(agent := session.controller, Autoplay):
            ms, question = agent.spend(ms, events)
            if question is not None:
                return ms, question
        events += session.pass_time(ms)
        return 0, None
