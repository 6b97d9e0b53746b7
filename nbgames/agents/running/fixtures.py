"""A game that is to be played, and how it went."""

import pickle
import zlib
from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

from nbgames.agents.baseline import Agent
from nbgames.agents.handins.entry import AgentFile
from nbgames.agents.outcomes import Fault
from nbgames.rules.game import Game
from nbgames.rules.turns import Turn

OnError = Literal["raise", "forfeit"]
Player = str | None  # `None` in a game for one


class Terms(NamedTuple):
    """What is the same for all games of a run. With `apart`, each seat has a fresh copy of its agent, and no output."""

    max_moves: int
    peek: bool
    on_error: OnError
    move_timeout: float | None
    apart: bool = False


class Entrant(NamedTuple):
    """A label stands for one agent throughout a run. The numbers that it draws depend on the `seat_name`."""

    label: str
    agent: Agent
    seat_name: str = ""


Seats = Mapping[Player, Entrant]


class Fixture(NamedTuple):
    """One game. The `opening` is played before any agent is asked."""

    seats: Seats
    game: Game
    terms: Terms
    opening: tuple[Turn, ...] = ()

    @property
    def agents(self) -> dict[str, Agent]:
        return {entrant.label: entrant.agent for entrant in self.seats.values()}

    @property
    def has_handin(self) -> bool:
        return any(isinstance(entrant.agent, AgentFile) for entrant in self.seats.values())

    def with_agents(self, agents: Mapping[Player, Agent]) -> Self:
        return self._replace(seats={player: self.seats[player]._replace(agent=agents[player]) for player in self.seats})

    def without_agents(self) -> Self:
        return self.with_agents(dict.fromkeys(self.seats, print))


class Effort(NamedTuple):
    """One agent's moves in a game, with its processor time for all and for the slowest, and its wall-clock time."""

    moves: int = 0
    seconds: float = 0.0
    slowest: float = 0.0
    wall_seconds: float = 0.0


class GameResult(NamedTuple):
    """The game as it stood at its end, or at a forfeit. Two games with the same `course` have gone alike."""

    score: int
    status: str
    end_reason: str | None
    winner: str | None
    moves: int
    lines: int | None
    faults: dict[Player, Fault]
    efforts: dict[Player, Effort]
    course: bytes
    packed_turns: bytes


def pack_turns(turns: list[Turn]) -> bytes:
    return zlib.compress(pickle.dumps([tuple(turn) for turn in turns]))


def unpack_turns(data: bytes) -> list[Turn]:
    return [Turn(*fields) for fields in pickle.loads(zlib.decompress(data))]
