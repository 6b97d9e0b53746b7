"""Real time and the player: when a game's clock runs, when it pauses, and what held keys and agents do."""

import math
from collections.abc import Callable
from typing import Any, Literal, Protocol

from nbgames.rules.actions import Action
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.session.autoplay import Autoplay
from nbgames.widgets.connection.views import LEASE, Views
from nbgames.widgets.keys import HeldKeys

IDLE = 10.0  # seconds for which a game that nobody has touched runs
LATE = 0.1  # a timer that is later than this has lost its time, and does not catch up
COMEBACK = 30.0  # seconds within which a page that fell silent plays on by itself
STALL = 1.0  # a timer that is this late was locked out, and so were the views' messages


class Driven(Protocol):
    """What a driver needs of its widget."""

    @property
    def _game(self) -> Game: ...
    def _apply(self, action: Action) -> list[Event]: ...
    def _pass(self, ms: int) -> list[Event]: ...
    def _aim(self, action: Action) -> None: ...
    def send(self, content: Any) -> None: ...


class Driver:
    """The state of play around the rules. It owns no timer: each call is told the time, in seconds.

    Attributes:
        pause: `None`; `"asked"`, by the player or a script; or `"auto"`, which a click ends.
    """

    def __init__(self, widget: Driven, manual: bool) -> None:
        self.widget = widget
        self.manual = manual
        self.views = Views()
        self.keys = HeldKeys()
        self.pause: Literal["asked", "auto"] | None = None
        self.autoplay: Autoplay | None = None
        self.held_until = -math.inf  # the game waits for an animation until then
        self._touched = False
        self._lapsed_at = -math.inf  # when the page's silence caused the present pause
        self._idle_at: float | None = None
        self._counted: float | None = None  # game time has been passed up to here, while the clock runs
        self._step_at: float | None = None
        self._unseen_until = math.inf  # an agent plays without a view until then
        self._wake_at: float | None = None

    @property
    def playing(self) -> bool:
        return self.pause is None and self.widget._game.end_reason is None

    @property
    def running(self) -> bool:
        """Whether a timer is needed."""
        return self._wake_at is not None

    @property
    def _timed(self) -> bool:
        return not self.manual and self.widget._game.due_in is not None

    # What happens to a game

    def begin(self) -> None:
        """A game starts, or comes back to life: it pauses soon, unless somebody touches it."""
        self._touched = False
        self._idle_at = self._counted = None
        self.held_until = -math.inf

    def touch(self) -> None:
        """Somebody is here. Setting a game up before it is seen does not count, or Run All would lose it."""
        self._touched = self._touched or self.views.on_screen

    def displayed(self, now: float) -> None:
        self._unseen_until = min(self._unseen_until, now + LEASE)

    def set_pause(self, pause: Literal["asked", "auto"] | None) -> None:
        if self.widget._game.end_reason is None:
            self.pause, self._lapsed_at = pause, -math.inf
            self.keys.clear()

    def look_away(self) -> None:
        """The player has gone. Only a game that time would harm needs a pause."""
        self.keys.clear()
        if self.pause is None and self._timed and self.autoplay is None:
            self.set_pause("auto")

    def hear(self, message: dict[str, Any], now: float) -> bool:
        """Note any message of a page, and return whether it has come in time to count as a player's input."""
        late = self.views.lateness(message, now)
        if late is not None:
            self.keys.confirm(now - late)
        if self.views.hear(message, now) and self.pause == "auto" and now < self._lapsed_at + COMEBACK:
            self.set_pause(None)  # the page had only stalled
        return late is not None

    def report(self, message: dict[str, Any], now: float) -> None:
        """A view attached, moved, changed its size, beat its heart or went."""
        was_on_screen, known = self.views.on_screen, self.views.newest_page is not None
        self._unseen_until = -math.inf
        if message["type"] == "gone":
            self.views.by_id.pop(message["view"], None)
        elif self.views.report(message, now) and known:
            # Most likely a reload, which the old page may not have reported. If it lives, it will answer.
            self.views.keep_only(message["page"])
            self.widget.send({"type": "ping"})
            self.look_away()
        if was_on_screen and not self.views.on_screen:
            self.look_away()

    def start_agent(self, autoplay: Autoplay) -> None:
        self.autoplay = autoplay
        self._step_at = None

    def stop_agent(self) -> None:
        if self.autoplay is not None:
            self.autoplay = None
            self.begin()

    def forget_plan(self) -> None:
        if self.autoplay is not None:
            self.autoplay.forget_plan()

    def restart_interval(self) -> None:
        """A script gave the game a fresh interval, to which time that went before does not belong."""
        self._counted = None

    # Time

    def catch_up(self, now: float) -> None:
        """Hand the game the time that has gone by, but never more than its next step."""
        due = self.widget._game.due_in
        if self._counted is None or due is None or now <= self._counted:
            return
        ms = min(int((now - self._counted) * 1000), due)
        self._counted += ms / 1000
        if now - self._counted > LATE:
            self._counted = now
        if ms:
            self.widget._pass(ms)

    def ring(self, now: float) -> Callable[[], None] | None:
        """Do all that is due. If the agent must be asked first, return the question; `take_step` follows it."""
        if self._wake_at is not None and now - self._wake_at > STALL:
            self.views.renew(now)
            self.keys.clear()
            self._counted = self._idle_at = None
        if self.views.drop_lapsed(now):
            self.widget.send({"type": "ping"})
            if not self.views.on_screen and self.pause is None:
                self.look_away()
                self._lapsed_at = now
        if self._idle_at is not None and now >= self._idle_at and not self._touched:
            self.look_away()
        if self.playing:
            self.catch_up(now)
        for action in self.keys.take_due(now):
            if self.playing and now >= self.held_until:
                self.widget._apply(action)
        if self._step_at is None or now < max(self._step_at, self.held_until):
            return None
        if self.playing and self.autoplay is not None and not self.autoplay.has_plan:
            return self.autoplay.question(self.widget._game)
        self.take_step(now)
        return None

    def take_step(self, now: float) -> None:
        """Take the agent's step that is due, and set the time of the next."""
        if self.playing and (auto := self.autoplay) is not None and self._step_at is not None:
            self._step(auto)
            self._step_at = max(self._step_at, now - LATE) + auto.wait

    def advance(self, ms: int, events: list[Event]) -> tuple[int, Callable[[], None] | None]:
        """Let game time pass for a script, and add to `events`. An agent at the controls takes its steps in that time.

        It stops where the agent must be asked, and returns the milliseconds that are left and the question.
        """
        while self.playing and (auto := self.autoplay) is not None and ms > 0:
            if auto.wait > 0:
                waited = min(ms, math.ceil(auto.wait * 1000))
                ms, auto.wait = ms - waited, auto.wait - waited / 1000 - 1e-9
                if not auto.stops_time:
                    events += self.widget._pass(waited)
            elif auto.has_plan:
                events += self._step(auto)
            else:
                return ms, auto.question(self.widget._game)
        events += self.widget._pass(ms)
        return 0, None

    def _step(self, auto: Autoplay) -> list[Event]:
        if not auto.has_plan:  # the position changed while the agent was thinking
            return []
        step = auto.next_step()
        if step.aim:
            self.widget._aim(step.action)
            return []
        return self.widget._apply(step.action)

    def plan(self, now: float) -> float | None:
        """Start or stop the clock to suit the state of things, and return when `ring` is next needed."""
        due = self.widget._game.due_in
        if self.widget._game.end_reason is not None:
            self.pause = self.autoplay = None
            self.keys.clear()
        auto, seen = self.autoplay, self.views.on_screen
        if not self.running:
            self.views.renew(now)

        if not self.playing or not seen or self.manual or due is None or (auto is not None and auto.stops_time):
            self._counted = self._idle_at = None
        else:
            self._counted = max(now if self._counted is None else self._counted, self.held_until)
            self._idle_at = None if self._touched or auto is not None else self._idle_at or now + IDLE
        if auto is None or not self.playing or not (seen or now < self._unseen_until):
            self._step_at = None
        else:
            self._step_at = max(now if self._step_at is None else self._step_at, self.held_until)

        step_down = None if self._counted is None or due is None else self._counted + (due + 0.5) / 1000
        times = [at for at in (step_down, self._idle_at, self._step_at, self.keys.next_at()) if at is not None]
        self._wake_at = min(*times, self.views.lapses_at() or math.inf) if times else None
        return self._wake_at
