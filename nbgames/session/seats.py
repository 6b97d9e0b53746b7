"""Who makes a game's moves. Each seat has a controller: a person, an agent, a replay or a racer."""

import math
from collections.abc import Mapping

from nbgames.agents.baseline import Agent
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.session.question import Question

GLANCE = 0.25  # seconds between two looks at an agent that runs on a thread
LINGERING = 1.0  # seconds after which a stopped agent that still runs is worth a word


class Controller:
    """What a session and its scheduler ask of whoever has a seat. This base makes no move by itself.

    Attributes:
        takes_input: Whether keys and clicks reach a seat that belongs to it.
        is_agent: It plays by itself, so the game needs no pause when nobody attends to it.
        is_racing: A race owns its game's clock, pause and restart.
        has_failed: An error has stopped the game on its present turn.
        agent: The function that it asks, if any.
        question: What it is being asked, if anything.
        wait: The seconds until its next step.
    """

    takes_input = is_agent = is_racing = has_failed = False
    agent: Agent | None = None
    question: Question | None = None
    wait = math.inf

    @property
    def thinks_since(self) -> float | None:
        """When the event loop went on without its answer, if it has."""
        return None if self.question is None else self.question.left_at

    @property
    def holds_clock(self) -> bool:
        """Whether real time must leave the game's clock alone."""
        return False

    def plan(self, now: float, may_play: bool) -> float | None:
        """When `run_due` is needed next."""
        return None

    def catch_up(self) -> None:
        """Hand the game any time that has gone by on a clock other than the session's."""

    def run_due(self, now: float) -> Question | None:
        """Take the step that is due. If an agent must be asked first, return the question; `take_step` follows it."""
        return None

    def take_step(self) -> None:
        """Go on after a question has been put."""

    def begin_game(self) -> None:
        """It has a player's seat, and another game starts."""

    def begin_turn(self) -> None:
        """It has a player's seat, and that player is to move, perhaps once more."""

    def forget_plan(self) -> None:
        """Someone else has changed the game."""

    def give_up_question(self) -> None:
        """No answer is wanted any more."""


class Person(Controller):
    """Plays by keys and clicks, which the widget turns into moves."""

    takes_input = True


class Spectator(Controller):
    """Stands for a game that is played elsewhere, such as in an environment, and only shown here."""


class Seats:
    """The seats of one game, of which a game for one has a single one.

    Attributes:
        agents: The controllers of the players that have an agent of their own.
        owner: Whom all other seats belong to.
        holder: Who plays those: the owner, or an agent that they are lent to.
        seated: The one of `agents` whose turn it is, if any.
    """

    def __init__(self, owner: Controller) -> None:
        self.owner = self.holder = owner
        self.agents: Mapping[str, Controller] = {}
        self.seated: Controller | None = None
        self._stopped: dict[Question, float] = {}  # each with the time of its stop, until it has ended

    @property
    def to_move(self) -> Controller:
        return self.seated or self.holder

    def lend(self, controller: Controller) -> None:
        self.holder.give_up_question()
        self.holder = controller

    def take_back(self) -> None:
        """The owner takes over from an agent that its seats were lent to."""
        self.lend(self.owner)

    def pass_turn(self, player: str | None) -> None:
        """A turn of this player begins. With `None` it is the holder's."""
        seated = None if player is None else self.agents.get(player)
        if seated is not None or self.seated is not None:
            self.to_move.give_up_question()
        self.seated = seated
        if seated is not None:
            seated.begin_turn()

    def are_all_agents(self, game: Game) -> bool:
        return bool(self.agents) and all(player in self.agents for player in engine(game).players)

    def stops_undo(self, game: Game) -> bool:
        """Undo passes over the agents' turns, which they would only play again, unless nobody else has a seat."""
        return not self.agents or engine(game).player not in self.agents or self.are_all_agents(game)

    def require_players(self, game: Game) -> None:
        if missing := [player for player in self.agents if player not in engine(game).players]:
            raise ValueError(f"an agent plays {missing[0]!r} here, but that game has no such player; use its widget()")

    def stop(self, question: Question, now: float) -> None:
        """End an agent's code. In a call into C, such as a sleep or a request, it runs on until that returns."""
        question.give_up()
        self._stopped.setdefault(question, now)

    def plan(self, now: float) -> float | None:
        """When to look again at the agents that were stopped."""
        self._stopped = {question: at for question, at in self._stopped.items() if question.is_running}
        return now + GLANCE if self._stopped else None

    def has_lingering_agent(self, now: float) -> bool:
        return any(question.is_running and now - at >= LINGERING for question, at in self._stopped.items())
