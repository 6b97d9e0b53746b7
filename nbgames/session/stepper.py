"""An agent that makes one move each time a script asks."""

from functools import partial
from typing import Any

from nbgames.agents.baseline import Agent, check_playing
from nbgames.agents.seat import Seat
from nbgames.rules.decision import Decision
from nbgames.rules.game import Game
from nbgames.rules.turns import Turn, is_waiting
from nbgames.running import author
from nbgames.session.question import AgentError, Question, check_agent
from nbgames.session.session import Session


class Stepper:
    """It keeps its agent's seat from step to step, so that a loop of steps plays the game that `evaluate` would."""

    def __init__(self, session: Session[Any]) -> None:
        self._session = session
        self._seat: Seat | None = None
        self._seated: tuple[object, ...] = ()  # the agent, and the history and seed of its game
        self._left: Game | None = None  # the position after the last step
        self._number = 0

    def step(self, agent: Agent) -> Decision:
        """Call it outside a change."""
        check_agent(agent)
        session = self._session
        if (question := session.change(partial(self._question, agent))) is None:
            session.scripted(partial(self._take, Turn()))
            return Decision(None)  # type: ignore[arg-type]
        question.ask_here()
        try:
            turn = question.answer()
        except AgentError as error:
            cause = error.__cause__ or error
        else:
            if turn is None:
                raise KeyboardInterrupt
            session.scripted(partial(self._take, turn))
            return question.decision
        raise cause  # outside the `except`, so that the cell shows the agent's error alone

    def _question(self, agent: Agent) -> Question | None:
        """`None` if there is no move to make until the clock has ticked."""
        session, game = self._session, self._session.game
        session.require_player()
        session.require_assists("step")
        session.stop_agent()
        if author.muted(type(game), partial(is_waiting, game)):
            return None
        author.muted(type(game), partial(check_playing, game))
        if self._seat is None or self._seated != (agent, session.history, game.seed):
            self._seat, self._seated = Seat(agent, game, peek=False), (agent, session.history, game.seed)
        number = self._number if game is self._left else game.moves_made
        self._number = number + 1
        return Question(self._seat, game, number, session.commentary, is_slow=False)

    def _take(self, turn: Turn) -> None:
        session = self._session
        session.history.count("autoplay")
        turn.record(session)
        self._left = session.game
