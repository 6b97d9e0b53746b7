"""An agent at the controls: its moves, cut into the steps that a player would make."""

from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any, NamedTuple

from nbgames.rules.actions import Action, Placement
from nbgames.rules.errors import short_repr
from nbgames.rules.falling import FallingGame
from nbgames.rules.game import Game
from nbgames.rules.own.turns import is_waiting, wait_after_move

Agent = Callable[[Any], Any]

MAX_MOVES_PER_SECOND = 1000


class AgentError(Exception):
    """An agent raised, or returned an action that the rules refuse. That error is the `__cause__`."""


class Step(NamedTuple):
    """An action to take, or with `aim` only to point at, and the seconds to wait after it."""

    action: Action | None  # `None` where an own game only has a tick to wait for
    aim: bool
    seconds: float


class Autoplay:
    """One run of an agent.

    Game time stands still while the agent answers with placements, as it does in `evaluate`: gravity would
    otherwise pull the piece off the route that its keys take. In an own game, one tick follows each move.
    """

    def __init__(self, agent: Agent, moves_per_second: Any, peek: bool) -> None:
        if not callable(agent):
            raise TypeError(f"an agent is a function from a game to an action, not {short_repr(agent)}")
        if not isinstance(moves_per_second, Real):
            raise TypeError(f"moves_per_second must be a number, not {short_repr(moves_per_second)}")
        if not 0 < float(moves_per_second) <= MAX_MOVES_PER_SECOND:
            raise ValueError(f"moves_per_second must be above 0 and at most 1,000, not {moves_per_second}")
        self._agent = agent
        self._period = 1 / float(moves_per_second)
        self._peek = peek
        self._asked = 0
        self._plan: list[Step] = []
        self.stops_time = True
        self.step_at: float | None = None  # in real time, while it runs
        self.wait = 0.0  # seconds until the next step

    def forget_plan(self) -> None:
        """Someone else changed the game, so the rest of the route, or an answer to come, may lead elsewhere."""
        self._plan = []

    @property
    def has_plan(self) -> bool:
        return bool(self._plan)

    def question(self, game: Game) -> Callable[[], None]:
        """A call that asks the agent about this position. It needs no lock, and must be made without one."""
        self._asked += 1
        return partial(self._ask, game.copy(), self._asked, self._plan)

    def _ask(self, game: Game, number: int, plan: list[Step]) -> None:
        try:
            if not (waiting := is_waiting(game)):
                action = self._agent(game.copy() if self._peek else game.sample_hidden(number))
                game.copy().act(action)  # an illegal action raises here, before any key of it is pressed
        except Exception as error:
            raise AgentError from error
        plan += self._steps(game, None if waiting else action)
        if plan is not self._plan:
            self.wait = self._period

    def next_step(self) -> Step:
        step = self._plan.pop(0)
        self.wait = step.seconds
        return step

    def _steps(self, game: Game, action: Action | None) -> list[Step]:
        self.stops_time = isinstance(action, Placement) or wait_after_move(game) > 0
        if isinstance(action, str | None) or self._period < 0.05:  # too quick for the eye to follow the steps
            return [Step(action, False, self._period)]
        if isinstance(game, FallingGame) and isinstance(action, Placement):
            keys = game.keys_for(action)
            return [Step(key, False, self._period / len(keys)) for key in keys]
        return [Step(action, True, self._period * 0.4), Step(action, False, self._period * 0.6)]
