"""An agent that has one player's seat in a game for several."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from nbgames.agents.baseline import Agent
from nbgames.agents.handins.entry import AgentFile
from nbgames.agents.seat import Seat
from nbgames.agents.valuing import explained
from nbgames.rules.decision import Decision
from nbgames.rules.engine import engine
from nbgames.rules.errors import short_repr
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.rules.turns import Turn
from nbgames.session.autoplay import Autoplay, PlannedStep
from nbgames.session.guard import fail
from nbgames.session.question import AgentError, Question
from nbgames.session.session import Session

PAUSE = 0.4  # seconds before an agent is asked, in which the eye takes in the last move


def read_agents(players: Any, game: Game) -> dict[str, Agent]:
    """The option `players`, without the seats that it leaves to people."""
    names = engine(game).players
    example = f"players={{{names[-1]!r}: agent}}"
    if not isinstance(players, Mapping):
        raise TypeError(f"players must map players to agents, as {example} does, not {short_repr(players)}")
    for name, agent in players.items():
        if name not in names:
            known = ", ".join(map(repr, names))
            raise ValueError(f"{type(game).__name__} has no player {short_repr(name)}; its players are {known}")
        if isinstance(agent, AgentFile):
            raise TypeError(
                f"players[{name!r}] is a hand-in, whose code runs only in workers; give it to agents.tournament"
            )
        if agent is not None and not callable(agent):
            raise TypeError(
                f"players[{name!r}] must be an agent, which is a function from a game to a move, or None for a person, "
                f"not {short_repr(agent)}"
            )
    return {name: players[name] for name in names if players.get(name) is not None}


class SeatedAgent(Autoplay):
    """It waits a moment at each of its turns, is asked, and moves.

    Attributes:
        answers_unseen: Somebody waits for this move, so it is made even off screen.
    """

    def __init__(self, session: Session[Any], agent: Agent) -> None:
        super().__init__(session, explained(agent), 1 / PAUSE, peek=False)
        self._is_built_in, self.answers_unseen = self.agent is not agent, False
        self._asked_in: Game | None = None  # the position that a script is waiting for an answer to

    def begin_game(self) -> None:
        self._seat = None
        if self._is_built_in:  # or the board would make room for its values and notes in the middle of the game
            self._session.commentary.expect_values()
            self._session.commentary.expect_notes()

    def begin_turn(self) -> None:
        self.forget_plan()
        self.wait, self._step_at, self.has_failed = PAUSE, None, False
        self.answers_unseen = not self._session.seats.are_all_agents(self._session.game)

    def plan(self, now: float, may_play: bool) -> float | None:
        if self._session.playing:
            self.has_failed = False
        if self._step_at is None:
            self._step_at = now + self.wait
        return super().plan(now, may_play)

    def give_up_question(self) -> None:
        if self.question is not None:
            super().give_up_question()
            self.question = None
            if not self._session.pause:  # the last view has gone, and with it the Pause that could end a loop
                self.answers_unseen = False

    def _new_seat(self, game: Game) -> Seat:
        return Seat(self.agent, game, peek=False, name=engine(game).player or "")

    def _cut(self, game: Game, turn: Turn) -> list[PlannedStep]:
        return [PlannedStep(turn, PAUSE)]

    def move_now(self) -> tuple[Decision, list[Event]] | None:
        """Move for a script, with no pause. Call it outside a change. An error goes to the red box, and is raised.

        The result is `None` if another thread has moved the game on meanwhile.
        """
        session = self._session
        try:
            while (question := session.change(self._question_now)) is not None:
                question.ask_here()
                if (events := session.change(partial(self._take_answer, question))) is not None:
                    return question.decision, events
        except AgentError as error:
            fail(session, error)
            cause = error.__cause__ or error
        else:
            return None
        raise cause  # outside the `except`, so that the cell shows the agent's error alone

    def _question_now(self) -> Question | None:
        if self._session.controller is not self:
            return None
        # It is not the seat's own question, which the timer would take up and a pause would end.
        self.give_up_question()
        self.forget_plan()
        question, self.question = self._prepare(), None
        self._asked_in = self._session.game
        return question

    def _take_answer(self, question: Question) -> list[Event] | None:
        if self._session.game is not self._asked_in:
            return None
        if (turn := question.answer()) is None:
            raise KeyboardInterrupt
        return turn.record(self._session)
