"""The one clock, pause and result of a race."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal, TypeVar

from nbgames.rules.game import Game
from nbgames.session.clock import LATE
from nbgames.session.guard import guarded
from nbgames.session.lock import GameLock
from nbgames.session.question import Question
from nbgames.session.racing.garbage import GarbageMeter
from nbgames.session.racing.racer import Racer, earliest
from nbgames.session.racing.result import Result, result_of
from nbgames.session.session import Listener, Session, Source

T = TypeVar("T")
Ask = Callable[[Question], None]

COUNTDOWN = 3  # seconds
SECOND = 1000


class Referee(Listener[Any]):
    """It takes what is due on all boards in the order of its times. Call its methods within `change`.

    It owns no timer: `plan` says when `run_due` is needed. Its lock is taken before a board's, and never after.

    Args:
        racers: The players, each with its session. Those have manual clocks.
        garbage: Whether cleared rows are sent to the others.
        manual: Time passes only by `advance`.
        on_change: Called under the lock at the end of each change.

    Attributes:
        ms: The time up to which all that was due has been done.
        pause: `None`; `"ready"` before the start; `"asked"`; or `"auto"`, which a game key ends.
    """

    now = staticmethod(Session.now)

    def __init__(self, racers: Sequence[Racer], garbage: bool, manual: bool, on_change: Callable[[], None]) -> None:
        self.racers, self.manual, self.lock, self._on_change = racers, manual, GameLock(), on_change
        self.meters = {racer: GarbageMeter(racer.session) for racer in racers if garbage}
        self.ms = self._horizon = 0
        self.pause: Literal["ready", "asked", "auto"] | None = "ready"
        self.result: Result | None = None
        self.closed = False
        self._goes_at = -math.inf  # when the countdown ends
        self._origin: float | None = None  # the real time at which `ms` would have been 0, while the clock runs
        self._boards_run = True  # what the boards were last told
        self._is_advancing = False
        self._starts = 0
        for racer in racers:
            racer.present = self._present
            racer.session.listen(self)

    @property
    def status(self) -> str:
        if self.result is not None:
            return "tied" if self.result.winner is None else "won"
        if self.pause is not None:
            return "ready" if self.pause == "ready" else "paused"
        return "playing" if self._goes_at == -math.inf else "countdown"

    @property
    def count(self) -> int:
        """The number that the countdown shows."""
        return max(1, math.ceil(self._goes_at - self.now() - 0.01)) if self.status == "countdown" else 0

    # Changes

    def change(self, work: Callable[[], T]) -> T:
        def change() -> T:
            if self.closed:
                raise RuntimeError("this race is closed; make a new one")
            try:
                return work()
            finally:
                if not self.closed:
                    self._review()
                    self._on_change()

        return work() if self.lock.held else self.lock.change(change, lambda: None)

    def settled(self) -> None:
        """A key or a script has changed a board. The race follows once that board's lock is free."""
        if not self.lock.held:
            board = next(racer.session for racer in self.racers if racer.session.lock.held)
            board.lock.pending_callbacks.append(self._follow)

    def _follow(self) -> None:
        if not self.closed:
            self.change(self._share_pause)

    def _share_pause(self) -> None:
        """A board that is paused or resumed, also by an error, takes the others with it."""
        if any((racer.session.pause is None) != self._boards_run for racer in self._in_play()):
            if self._boards_run:
                self.set_pause("asked")
            else:
                self.resume()

    def _review(self) -> None:
        self.ms = max(self.ms, *(racer.ms for racer in self.racers))
        self._judge()
        self._boards_run = self.status == "playing"
        if not self._boards_run:
            self._origin = None
            self._bring_up()
        for racer in self._in_play():
            if (racer.session.pause is None) != self._boards_run:
                stop = partial(racer.session.set_pause, "asked")
                racer.session.change(racer.session.resume if self._boards_run else stop, "player")

    def _judge(self) -> None:
        if self.result is not None or self.closed:
            return
        for sender, meter in self.meters.items():
            if attacks := meter.outgoing:
                meter.outgoing = []
                for other in self._in_play():
                    if other is not sender:
                        other.session.change(partial(self.meters[other].incoming.extend, attacks), "player")
        self.result = result_of(self.racers)
        if self.result is not None:
            for racer in self.racers:
                racer.give_up_question()

    def _in_play(self) -> list[Racer]:
        return [racer for racer in self.racers if racer.out is None]

    # Starting and stopping

    def begin(self, game: Game) -> None:
        """All start from this position. With real time, they wait for `resume`."""
        if closed := [racer.label for racer in self.racers if racer.session.closed]:
            raise RuntimeError(f"the board of {closed[0]!r} is closed; make a new race")
        for racer in self.racers:
            racer.session.change(partial(racer.begin, game.copy()), "player")
        self.ms, self.result, self._origin, self._starts = 0, None, None, self._starts + 1
        self.pause, self._goes_at, self._boards_run = None if self.manual else "ready", -math.inf, True

    def set_pause(self, pause: Literal["asked", "auto"]) -> None:
        if self.pause is None or (self.pause, pause) == ("auto", "asked"):
            self.ms, self.pause = self._present(), pause

    def resume(self) -> None:
        if self.pause is not None:
            self.pause, self._goes_at = None, -math.inf if self.manual else self.now() + COUNTDOWN

    # A script's time

    def advance(self, ms: int) -> None:
        """It needs no start and no countdown, and passes no time in a pause that was asked for."""
        if self.pause != "asked":
            self.ms, self.pause, self._goes_at, self._origin = self._present(), None, -math.inf, None
            self._review()
            self._run_until(self.ms + ms, Question.ask_here, "script")
            self._bring_up()

    # Real time

    def plan(self) -> float | None:
        """Start the clock if it should run, and return when `run_due` is needed."""
        if self.manual or self.status not in ("countdown", "playing"):
            return None
        if self.status == "countdown":
            return self._goes_at - self.count + 1
        if self._origin is None:
            self._origin = self.now() - self.ms / SECOND
        due, next_second = self._next_at(), (self.ms // SECOND + 1) * SECOND
        self._horizon = next_second if due is None else min(due, next_second)
        return self._origin + (self._horizon + 0.5) / SECOND

    def run_due(self, ask: Ask) -> None:
        """Do all that is due, and take the answers that have come."""
        if self.status == "countdown" and self.now() >= self._goes_at:
            self._goes_at = -math.inf
        elif self._origin is not None:
            at = int((self.now() - self._origin) * SECOND)
            if at - self._horizon > LATE * SECOND:  # a cell has kept the players' keys out, so that time is lost
                at, self._origin = self._horizon, self.now() - self._horizon / SECOND
            self._run_until(at, ask, "clock")

    def _present(self) -> int:
        if (origin := self._origin) is None:
            return self.ms
        return max(self.ms, min(int((self.now() - origin) * SECOND), self._horizon - 1))

    # Either time

    def _next_at(self) -> int | None:
        return earliest(*(racer.next_at for racer in self._in_play()))

    def _run_until(self, end: int, ask: Ask, source: Source) -> None:
        if self._is_advancing:
            raise RuntimeError("an observer of a board cannot advance its race, which is in the middle of a move")
        self._is_advancing, starts = True, self._starts
        try:
            while self.status == "playing" and self._starts == starts:
                at = self._next_at()
                is_last = at is None or at > end
                self.ms = max(self.ms, end if at is None or is_last else at)
                if not self._run_moment(ask, source) and is_last:
                    break
        finally:
            self._is_advancing = False

    def _run_moment(self, ask: Ask, source: Source) -> bool:
        """The race is judged only when all have had this moment, so that none gains by its place in the list."""
        has_run = False
        while self.status == "playing" and (due := [racer for racer in self._in_play() if self._is_due(racer)]):
            has_run = True
            for racer in due:
                if racer.session.closed:  # by an observer, just now
                    continue
                if source == "clock":
                    guarded(racer.session, partial(self._run, racer, ask, source), source)
                else:
                    self._run(racer, ask, source)
            self._share_pause()
        self._judge()
        return has_run

    def _is_due(self, racer: Racer) -> bool:
        at, question = racer.next_at, racer.question
        return (at is not None and at <= self.ms) or (question is not None and question.is_done)

    def _run(self, racer: Racer, ask: Ask, source: Source) -> None:
        if (question := racer.session.change(partial(racer.run, self.ms), source)) is not None:
            ask(question)

    def _bring_up(self) -> None:
        """Give each board the time that it is still owed, so that its replay has the race's."""
        for racer in self._in_play():
            if racer.ms < self.ms and racer.session.fault is None:
                racer.session.change(partial(racer.reach, self.ms))
