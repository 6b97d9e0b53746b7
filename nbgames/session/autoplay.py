"""An agent at the controls: its turns, cut into the steps that a player would make."""

import math
from numbers import Real
from typing import Any, NamedTuple

from nbgames.agents.baseline import Agent
from nbgames.agents.seat import Seat
from nbgames.rules.actions import Placement, Tuck
from nbgames.rules.engine import engine
from nbgames.rules.errors import short_repr
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.rules.turns import Turn, is_waiting
from nbgames.running import author
from nbgames.session.clock import LATE
from nbgames.session.commentary import Commentary
from nbgames.session.question import PATIENCE, Question, check_agent
from nbgames.session.seats import GLANCE, Controller
from nbgames.session.session import Session

MAX_MOVES_PER_SECOND = 1000
TOO_QUICK = 0.05  # seconds a move under which the eye cannot follow its steps


def seconds_a_move(moves_per_second: Any) -> float:
    if not isinstance(moves_per_second, Real):
        raise TypeError(f"moves_per_second must be a number, not {short_repr(moves_per_second)}")
    if not 0 < float(moves_per_second) <= MAX_MOVES_PER_SECOND:
        raise ValueError(f"moves_per_second must be above 0 and at most 1,000, not {moves_per_second}")
    return 1 / float(moves_per_second)


class PlannedStep(NamedTuple):
    """A turn to take, or with `only_aim` to point at, and the seconds to wait after it."""

    turn: Turn
    seconds: float
    only_aim: bool = False


class Autoplay(Controller):
    """One run of an agent. Call its methods within the session's `change`.

    Game time stands still while the agent answers with placements, as it does in `evaluate`: gravity would otherwise
    pull the piece off the route that its keys take. It also does where each turn brings its own wait.
    """

    is_agent = True
    agent: Agent

    def __init__(self, session: Session[Any], agent: Agent, moves_per_second: Any, peek: bool) -> None:
        check_agent(agent)
        self._session, self.agent, self._period, self._peek = session, agent, seconds_a_move(moves_per_second), peek
        self._seat: Seat | None = None
        self._number: int | None = None  # of the next question
        self._steps: list[PlannedStep] = []
        self._is_slow = False  # its last answer took so long that the next is not worth waiting for
        self._stops_time = True
        self._step_at: float | None = None  # in real time, while it runs
        self.wait = 0.0

    def start(self) -> None:
        session = self._session
        session.require_player()
        session.require_assists("autoplay")
        session.history.count("autoplay")
        session.seats.lend(self)
        session.commentary, session.highlights.pointed = Commentary(of_agent=True), None
        session.resume()

    # In real time

    @property
    def holds_clock(self) -> bool:
        return self._stops_time or self.thinks_since is not None

    def plan(self, now: float, may_play: bool) -> float | None:
        self._step_at = max(self._step_at or now, self._session.clock.held_until) if may_play else None
        return self._step_at if self.thinks_since is None else now + GLANCE

    def run_due(self, now: float) -> Question | None:
        session = self._session
        if self.thinks_since is None:
            if self._step_at is None or now < max(self._step_at, session.clock.held_until):
                return None
            if session.playing and not self._steps and (question := self._prepare()):
                return question
        self.take_step()
        return None

    def take_step(self) -> None:
        """Take the step that is due and set the time of the next, or leave the agent to think."""
        session = self._session
        self._collect(now := session.now())
        if self.question is not None:
            self.question.left_at = self.thinks_since or now
        elif session.playing and (due := self._step_at) is not None:
            if self._steps:  # there are none if the position changed while the agent was thinking
                self._step()
            self._step_at = max(due, session.now() - LATE) + self.wait

    # In a script's time

    def spend(self, ms: int, events: list[Event]) -> tuple[int, Question | None]:
        """Play for `ms` milliseconds, or to a question or another's turn. Returns the time left, and that question."""
        session = self._session
        while session.playing and session.controller is self and ms > 0:
            self._collect(session.now())
            if self.question is not None:
                return ms, self.question
            if self.wait > 0:
                waited = min(ms, math.ceil(self.wait * 1000))
                ms, self.wait = ms - waited, self.wait - waited / 1000 - 1e-9
                if not self._stops_time:
                    events += session.pass_time(waited)
            elif self._steps:
                events += self._step()
            else:
                self._prepare()
        return ms, None

    # Questions and steps

    def forget_plan(self) -> None:
        """The rest of the route, or an answer to come, may now lead elsewhere."""
        self._steps, self._number = [], None
        if self.question is not None:
            self.question.stale = True

    def give_up_question(self) -> None:
        if self.question is not None:
            self._number = None
            self._session.seats.stop(self.question, self._session.now())

    def _prepare(self) -> Question | None:
        """With no steps left: the question that leads to more, or `None` if the game only has a tick to wait for."""
        game = self._session.game
        if self.question is None and author.muted(type(game), lambda: is_waiting(game)):
            self._steps = self._cut(game, Turn())
        elif self.question is None:
            if self._seat is None or self._seat.seed != game.seed:
                self._seat = self._new_seat(game)
            number = game.moves_made if self._number is None else self._number
            self.question = Question(self._seat, game, number, self._session.commentary, self._is_slow)
            self._number = number + 1
        return self.question

    def _new_seat(self, game: Game) -> Seat:
        return Seat(self.agent, game, self._peek)

    def _collect(self, now: float) -> None:
        """Make steps of the answer, if that has come."""
        if (question := self.question) is not None and question.is_done:
            self.question = None
            self._is_slow = question.left_at is not None and (not self._is_slow or now - question.left_at > PATIENCE)
            if (turn := question.answer()) is not None:
                self._steps = self._cut(question.game, turn)
            else:
                self.wait = self._period

    def _cut(self, game: Game, turn: Turn) -> list[PlannedStep]:
        self._stops_time = isinstance(turn.action, Placement | Tuck) or turn.wait(game) > 0
        if isinstance(turn.action, str | None) or self._period < TOO_QUICK:
            return [PlannedStep(turn, self._period)]
        if keys := engine(game).keys_for(turn.action):
            return [PlannedStep(Turn(key, turn.note), self._period / len(keys)) for key in keys]
        return [PlannedStep(turn, self._period * 0.4, only_aim=True), PlannedStep(turn, self._period * 0.6)]

    def _step(self) -> list[Event]:
        session, (turn, self.wait, only_aim) = self._session, self._steps.pop(0)
        if only_aim and turn.action is not None:
            session.commentary.show(turn.note, session.game)
            session.aim(turn.action, by_hint=False)
            return []
        return turn.record(session)
