"""Python's end of the messages between a game and its views. docs/architecture.md lists them."""

import asyncio
import math
from collections.abc import Callable
from functools import partial
from typing import Any

from nbgames.rules.engine import engine
from nbgames.rules.errors import FormatError
from nbgames.running import author
from nbgames.session.guard import guarded
from nbgames.session.question import Question
from nbgames.session.scheduler import Scheduler
from nbgames.session.session import Session, Source
from nbgames.widgets import bundle
from nbgames.widgets.connection.flow import FlowControl
from nbgames.widgets.connection.publisher import Publisher
from nbgames.widgets.connection.timer import Timer, running_loop
from nbgames.widgets.connection.views import Views

Message = dict[str, Any]
Command = Callable[[], object]
"""What a message asks for that may run user code, and so waits until the lock is free."""

STALL = 1.0  # seconds; a timer that is this late was locked out, and so were the views' messages

CHILD_REQUESTS = ("review", "cancel", "play-from-here", "back")
_REQUESTS = ("font", "download", "sheets", "seek", *CHILD_REQUESTS)
_NOT_INPUT = ("view", "gone", "blur", "dismiss", "stop", "sync", "value", *_REQUESTS)


class PageConnection:
    """Keeps a session's timer on the event loop, knows its views, and paces its frames.

    Args:
        session: The game.
        views: Where to keep what is known of its views.
        send: Sends a custom message, with buffers.
        send_frame: Sends what has changed, and returns whether an animation wants another frame.
        handle: Called under the lock with each message, and whether it counts as a player's input.
        restarted: Deals the game that a restart would.

    Attributes:
        shown: Whether any page may be looking. Until then no frame is made.
    """

    def __init__(
        self,
        session: Session[Any],
        views: Views,
        send: Callable[[Message, list[bytes] | None], None],
        send_frame: Callable[[], bool],
        handle: Callable[[Message, bool], Command | None],
        restarted: Callable[[], Any],
    ) -> None:
        self.views, self.flow, self.timer = views, FlowControl(), Timer(self.on_timer, send)
        self.publisher = Publisher(session.lock.state, self._send_frame, self.is_behind)
        self.scheduler, self.shown = Scheduler(session), False
        self._session, self._send, self._make_frame, self._handle = session, send, send_frame, handle
        self._restarted = restarted

    def close(self) -> None:
        self.publisher.close()
        self._session.close()
        self.timer.set(None)

    # Frames

    def publish(self, at_once: bool = False) -> None:
        """Have a frame sent, now or soon."""
        if self.shown:
            self.publisher.request(at_once)

    def publish_change(self, source: Source) -> None:
        if source == "clock" and self.scheduler.awaited:  # a cell is running, so acks may not be heard
            source = "script"
        # What a player or the clock did is never a flood, unless a very quick agent is playing.
        steady = source == "clock" and self._session.controller.wait > 0.015 and not self.is_behind()
        if source != "fault":
            self.flow.listening = source != "script"
        self.publish(at_once=steady or source in ("player", "fault"))

    def is_behind(self) -> bool:
        """Whether the page has yet to draw so much that a frame that can wait should do so."""
        with self._session.lock.state:
            return self.flow.holds(self._session.now()) and self.views.on_screen

    def _send_frame(self) -> bool:
        animating = self._make_frame()
        flowing = animating or self.timer.when is not None or not self.flow.listening
        if flowing and self.views.on_screen and (number := self.flow.sent(self._session.now())) is not None:
            self._send({"type": "ack", "n": number}, None)
        return animating

    # The timer

    def set_timer(self) -> None:
        if self.timer.when is None or self.scheduler.awaited:  # views report only while it runs, and no cell does
            self.views.renew(self._session.now())
        wake_at = self.scheduler.plan()
        self.timer.set(None if wake_at is None else min(wake_at, self.views.lapses_at() or math.inf))

    def on_timer(self) -> None:
        session, question = self._session, None

        def run_due() -> None:
            nonlocal question
            question = session.change(self._run_due, "clock")

        guarded(session, run_due, "clock")
        if question is not None:
            self._ask(question)
            guarded(session, partial(session.change, self.scheduler.take_step, "clock"), "clock")

    def _ask(self, question: Question) -> None:
        if (loop := running_loop()) is None:
            question.ask_here()
        else:
            question.ask_aside(loop, self._wake, echo=not self.shown)

    def _wake(self) -> None:
        if self._session.controller.thinks_since is not None:
            self.on_timer()

    async def agent_finished(self) -> None:
        """Keep the agent playing, seen or not, until it is a person's turn or the game has ended or failed."""
        session, holder = self._session, self._session.seats.holder

        def attend(more: int) -> None:
            with session.lock.state:
                self.scheduler.awaited += more
                if not session.closed:
                    self.set_timer()
                    self.publish()

        attend(1)
        try:
            while session.controller.is_agent and session.seats.holder is holder and session.fault is None:
                await asyncio.sleep(0.02)  # any thread may end it
        finally:
            attend(-1)

    def _run_due(self) -> Question | None:
        session, now = self._session, self._session.now()
        if self.timer.when is not None and now - self.timer.when > STALL:
            self.views.renew(now)
            session.clock.stop()
        if self.views.drop_lapsed(now):
            self._send({"type": "ping"}, None)
            if not self.views.on_screen:
                session.auto_pause(silent=True)
        return self.scheduler.run_due()

    # Messages

    def receive(self, content: Any) -> bool:
        """Take a custom message, and return whether it was one of ours."""
        if not isinstance(content, dict):
            return False
        if content.get("type") == "ack":
            with self._session.lock.state:
                self.flow.ack(content["n"], self._session.now())
        elif "page" in content:
            # With subshells a message arrives on another thread. On the loop it waits for a cell, as the clock does.
            self.timer.call(partial(self._answer, content))
        return content.get("type") == "ack" or "page" in content

    def _answer(self, message: Message) -> None:
        session, buffers = self._session, []
        answer = {"type": "answer", "to": message["view"], "n": message["n"], "stale": False}

        def hear() -> Command | None:
            self.shown = True
            answer["stale"] = not self._in_time(message)
            if message["type"] == "font":
                buffers.append(bundle.font(message["name"]))
            self._follow_view(message)
            return self._handle(message, not answer["stale"] and message["type"] not in _NOT_INPUT)

        def obey() -> None:
            if command := session.change(hear, "player"):
                command()
                if not session.closed:  # as it is by going on to the next puzzle
                    session.change(session.clock.touch, "player")
            if message["type"] == "download":
                file = self._replay_file(message["warned"])
                answer["warn"] = file is None
                buffers.extend(filter(None, [file]))

        guarded(session, obey)
        self._send(answer, buffers or None)

    def _replay_file(self, is_warned: bool) -> bytes | None:
        """`None` if the file would give a deal away, and the player has yet to be told what that costs."""
        session, rules = self._session, type(self._session.game)
        restarted = author.muted(rules, self._restarted)
        with session.lock.state:
            history = session.history.last_played()
            # A leaderboard refuses a game for several, so only a best score could depend on who has seen its deal.
            is_ranked = session.keeps_bests or not engine(history.game).players
            replay, costs = history.replay(), is_ranked and history.keeps_a_secret(restarted)
        if costs and not is_warned:
            session.change(session.auto_pause, "player")
            return None
        try:
            file = author.muted(rules, replay.to_json).encode()
        except FormatError as error:
            raise FormatError(f"this game cannot be downloaded. {error}") from None
        if costs:
            session.change(partial(session.give_away, history), "player")
        return file

    def _in_time(self, message: Message) -> bool:
        now = self._session.now()
        fresh = self.views.is_fresh(message, now)
        if self.views.hear(message, now):
            self._session.come_back()
        return fresh

    def _follow_view(self, message: Message) -> None:
        session, views, kind = self._session, self.views, message["type"]
        was_on_screen, knew_a_page = views.on_screen, views.newest_page is not None
        if kind == "gone":
            views.by_id.pop(message["view"], None)
            if not views.by_id and not self.scheduler.awaited:
                session.controller.give_up_question()  # with the last view goes the Stop that could end a loop
        elif kind == "view" and views.report(message, session.now()) and knew_a_page:
            # Most likely a reload, which the old page may not have reported. If it lives, it will answer.
            views.keep_only(message["page"])
            self._send({"type": "ping"}, None)
            session.auto_pause()
        elif kind == "dismiss":
            session.fault = None
        elif kind == "stop":
            session.stop_agent()
            session.auto_pause()
        if kind == "value":
            session.highlights.pointed = session.commentary.considered(message["decision"], message["line"])
        elif kind not in ("view", "font", "sheets", "blur", "focus") or message.get("first") or not views.on_screen:
            session.highlights.pointed = None
        if kind in ("view", "gone"):
            self.scheduler.expect_view(-math.inf)
        if message.get("first"):
            self.flow.reset()
        if kind == "blur" or (was_on_screen and not views.on_screen):
            session.auto_pause()
