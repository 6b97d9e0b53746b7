"""Who makes a game's moves. Each seat has a controller: a person, an agent, a replay or a racer."""

import math

from nbgames.session.question import Question

GLANCE = 0.25  # seconds between two looks at an agent that runs on a thread
LINGERING = 1.0  # seconds after which a stopped agent that still runs is worth a word


class Controller:
    """What a session and its scheduler ask of whoever has a seat. This base makes no move by itself.

    Attributes:
        takes_input: Whether keys and clicks reach a seat that belongs to it.
        is_agent: It plays by itself, so the game needs no pause when nobody attends to it.
        is_racing: A race owns its game's clock, pause and restart.
        question: What it is being asked, if anything.
        wait: The seconds until its next step.
    """

    takes_input = is_agent = is_racing = False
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
    """The seats of one game. Each game has a single seat, which its owner may lend to an agent.

    Attributes:
        owner: Whom the seat belongs to.
        to_move: The controller whose turn it is.
    """

    def __init__(self, owner: Controller) -> None:
        self.owner = self.to_move = owner
        self._stopped: dict[Question, float] = {}  # each with the time of its stop, until it has ended

    def lend(self, controller: Controller) -> None:
        self.to_move.give_up_question()
        self.to_move = controller

    def take_back(self) -> None:
        """The owner takes over from any agent."""
        self.lend(self.owner)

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
