"""An agent at the controls: its moves, cut into the steps that a player would make."""

from numbers import Real
from typing import Any, NamedTuple

from nbgames.agents.baseline import Agent
from nbgames.agents.pace import wait_after
from nbgames.agents.running.seat import Seat
from nbgames.rules.actions import Action, Placement
from nbgames.rules.errors import short_repr
from nbgames.rules.falling import FallingGame
from nbgames.rules.game import Game
from nbgames.rules.notes import Note
from nbgames.rules.own.turns import is_waiting
from nbgames.session.commentary import Commentary
from nbgames.session.question import PATIENCE, Question

MAX_MOVES_PER_SECOND = 1000


class Step(NamedTuple):
    """An action to take, or with `aim` only to point at, and the seconds to wait after it."""

    action: Action | None  # `None` where an own game only has a tick to wait for
    aim: bool
    seconds: float
    note: Note | None


class Autoplay:
    """One run of an agent.

    Game time stands still while the agent answers with placements, as it does in `evaluate`: gravity would
    otherwise pull the piece off the route that its keys take. In an own game, one tick follows each move,
    and one row of gravity follows a `KeyStep`.

    Attributes:
        question: What the agent is being asked. There is one at a time.
        is_slow: Its last answer took so long that the next is not worth waiting for.
    """

    def __init__(self, agent: Agent, moves_per_second: Any, peek: bool) -> None:
        if not callable(agent):
            raise TypeError(f"an agent is a function from a game to an action, not {short_repr(agent)}")
        if not isinstance(moves_per_second, Real):
            raise TypeError(f"moves_per_second must be a number, not {short_repr(moves_per_second)}")
        if not 0 < float(moves_per_second) <= MAX_MOVES_PER_SECOND:
            raise ValueError(f"moves_per_second must be above 0 and at most 1,000, not {moves_per_second}")
        self._agent, self._period, self._peek = agent, 1 / float(moves_per_second), peek
        self._seat: Seat | None = None
        self._number: int | None = None  # of the next question
        self._plan: list[Step] = []
        self.question: Question | None = None
        self.is_slow = False
        self.stops_time = True
        self.step_at: float | None = None  # in real time, while it runs
        self.wait = 0.0  # seconds until the next step

    @property
    def has_plan(self) -> bool:
        return bool(self._plan)

    @property
    def thinks_since(self) -> float | None:
        return None if self.question is None else self.question.left_at

    def forget_plan(self) -> None:
        """Someone else changed the game, so the rest of the route, or an answer to come, may lead elsewhere."""
        self._plan, self._number = [], None
        if self.question is not None:
            self.question.stale = True

    def give_up_question(self) -> None:
        if self.question is not None:
            self._number = None
            self.question.give_up()

    def prepare(self, game: Game, commentary: Commentary) -> Question | None:
        """With no plan: the question that leads to one, or `None` if an own game only has a tick to wait for."""
        if self.question is None and is_waiting(game):
            self._plan = self._steps(game, None, None)
        elif self.question is None:
            if self._seat is None or self._seat.seed != game.seed:
                self._seat = Seat(self._agent, game, self._peek)
            number = game.moves_made if self._number is None else self._number
            self.question, self._number = Question(self._seat, game.copy(), number, commentary), number + 1
        return self.question

    def collect(self, now: float) -> None:
        """Make a plan of the answer, if that has come."""
        if (question := self.question) is not None and question.is_done:
            self.question = None
            self.is_slow = question.left_at is not None and (not self.is_slow or now - question.left_at > PATIENCE)
            if answer := question.answer():
                self._plan = self._steps(question.game, *answer)
            else:
                self.wait = self._period

    def next_step(self) -> Step:
        step = self._plan.pop(0)
        self.wait = step.seconds
        return step

    def _steps(self, game: Game, action: Action | None, note: Note | None) -> list[Step]:
        self.stops_time = isinstance(action, Placement) or wait_after(game, action) > 0
        if isinstance(action, str | None) or self._period < 0.05:  # too quick for the eye to follow the steps
            return [Step(action, False, self._period, note)]
        if isinstance(game, FallingGame) and isinstance(action, Placement):
            keys = game.keys_for(action)
            return [Step(key, False, self._period / len(keys), note) for key in keys]
        return [Step(action, True, self._period * 0.4, note), Step(action, False, self._period * 0.6, note)]
