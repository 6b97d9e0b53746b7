"""An agent that plays one of the other seats of an environment, for one episode."""

from functools import partial

from nbgames.agents.baseline import Agent
from nbgames.agents.handins.entry import AgentFile
from nbgames.agents.seat import Seat
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.errors import short_repr
from nbgames.rules.game import Game
from nbgames.rules.own.moves import one_of
from nbgames.rules.turns import read_turn
from nbgames.running import reply_inline
from nbgames.running.process import summary


def read_opponent(agent: object, name: str) -> Agent:
    """The `opponent` of the game of this name, or an error that says what it can be."""
    if agent is None:
        raise TypeError(
            f"{name} has several players, so its environment needs an agent for the other seats, as in "
            f"envs.make({name}, opponent=agents.random()); envs.make_aec({name}) leaves all seats to you"
        )
    if isinstance(agent, AgentFile):
        raise TypeError(
            "an agent of agents.load runs only in worker processes, so it cannot be an environment's opponent; "
            "import a file that you trust and give its function, or let a policy meet it in agents.tournament"
        )
    if not callable(agent):
        raise TypeError(
            f"opponent must be one function from a game to a move, such as agents.random(), not {short_repr(agent)}"
        )
    return agent


class Opponent:
    """It is handed what `evaluate` hands an agent, and all its chance follows from the game's seed."""

    def __init__(self, agent: Agent, game: Game, player: str) -> None:
        self._name = str(getattr(agent, "__name__", type(agent).__name__))
        self._seat, self._player, self._asked = Seat(agent, game, False, player), player, 0

    def move(self, game: Game) -> Action:
        """Its legal move, or a `RuntimeError`, which cannot be taken for the learner's illegal action."""
        copy, legal = self._seat.copy_for_agent(game, self._asked), game.legal_actions()
        self._asked += 1
        with self._seat.global_chance.in_place():
            reply = reply_inline(partial(self._seat.answer, copy))
        error = reply.error
        if error is None:
            try:
                move: Action = one_of(legal, read_turn(reply.answer, game).action, type(game).__name__)
                return move
            except Exception as refusal:
                error = refusal
        failure = RuntimeError(
            f"the opponent {self._name!r}, playing {self._player}, failed at move {game.moves_made + 1} "
            f"with seed {game.seed!r}: {summary(error)}"
        )
        failure.add_note(f"In this position:\n{engine(game).seen_text()}")
        raise failure from error
