"""What a session does by itself as time goes by: gravity and ticks, and an agent's steps."""

import math
from functools import partial
from typing import Any

from nbgames.agents.pace import wait_after
from nbgames.rules.events import Event
from nbgames.rules.own.game import GridGame
from nbgames.session.autoplay import Autoplay
from nbgames.session.clock import LATE
from nbgames.session.question import AgentError, Question
from nbgames.session.session import Session

GLANCE = 0.25  # seconds between two looks at an agent that is thinking, for what it has printed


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
        """Start or stop the clock and the agent to suit the state of things, and return when the next is due."""
        now = self._session.now()
        times = (self._plan_clock(now), self._plan_agent(now))
        return min((at for at in times if at is not None), default=None)

    def _plan_clock(self, now: float) -> float | None:
        session = self._session
        due, auto, clock = session.due_in, session.autoplay, session.clock
        # An own game may be lost within a second, so its clock waits for the player's first click.
        if auto is None:
            waits = (isinstance(session.game, GridGame) and not clock.touched) or not session.seen()
        else:
            waits = auto.stops_time or auto.thinks_since is not None or not (session.seen() or self.awaited)
        if session.playing and due is not None and not waits:
            return clock.run(now, due, attended=auto is not None)
        clock.stop()
        return None

    def _plan_agent(self, now: float) -> float | None:
        session, auto = self._session, self._session.autoplay
        if auto is None:
            return None
        runs = session.playing and (session.seen() or self.awaited or now < self._unseen_until)
        auto.step_at = max(auto.step_at or now, session.clock.held_until) if runs else None
        return auto.step_at if auto.thinks_since is None else now + GLANCE

    def catch_up(self) -> None:
        """Hand the game the time that has gone by."""
        session = self._session
        if session.playing and (ms := session.clock.take(session.now(), session.game.due_in)):
            session.pass_time(ms)

    def run_due(self) -> Question | None:
        """Do all that is due. If the agent must be asked first, return the question; `take_step` follows it."""
        session, now = self._session, self._session.now()
        if session.clock.is_idle(now):
            session.auto_pause()
        self.catch_up()
        auto = session.autoplay
        if auto is None:
            return None
        if auto.thinks_since is None:
            if auto.step_at is None or now < max(auto.step_at, session.clock.held_until):
                return None
            if session.playing and not auto.has_plan and (question := auto.prepare(session.game, session.commentary)):
                return question
        self.take_step()
        return None

    def take_step(self) -> None:
        """Take the agent's step that is due and set the time of the next, or leave it to think."""
        session, auto = self._session, self._session.autoplay
        if auto is None:
            return
        auto.collect(now := session.now())
        if auto.question is not None:
            auto.question.left_at = auto.thinks_since or now
        elif session.playing and auto.step_at is not None:
            self._step(auto)
            auto.step_at = max(auto.step_at, session.now() - LATE) + auto.wait

    def _step(self, auto: Autoplay) -> list[Event]:
        if not auto.has_plan:  # the position changed while the agent was thinking
            return []
        session, (action, aim, _, note) = self._session, auto.next_step()
        if aim and action is not None:
            session.commentary.show(note)
            session.aim(action, by_hint=False)
            return []
        events = [] if action is None else session.play(action, note)
        return events + session.pass_time(ms) if (ms := wait_after(session.game, action)) else events

    def advance(self, ms: int) -> list[Event]:
        """Let game time pass for a script, in which the agent takes its steps. Call it outside a change."""
        events: list[Event] = []
        while True:
            try:
                ms, question = self._session.change(partial(self._advance_until_asked, ms, events))
            except AgentError as error:
                self._session.fail(error)
                return []
            if question is None:
                return events
            question.ask_here()

    def _advance_until_asked(self, ms: int, events: list[Event]) -> tuple[int, Question | None]:
        session = self._session
        while session.playing and (auto := session.autoplay) is not None and ms > 0:
            auto.collect(session.now())
            if auto.question is not None:
                return ms, auto.question
            if auto.wait > 0:
                waited = min(ms, math.ceil(auto.wait * 1000))
                ms, auto.wait = ms - waited, auto.wait - waited / 1000 - 1e-9
                if not auto.stops_time:
                    events += session.pass_time(waited)
            elif auto.has_plan:
                events += self._step(auto)
            else:
                auto.prepare(session.game, session.commentary)
        events += session.pass_time(ms)
        return 0, None
