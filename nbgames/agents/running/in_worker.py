"""What a worker process does: it loads a game's agents, and plays that game."""

import pickle
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from nbgames.agents.baseline import Agent
from nbgames.agents.handins.entry import AgentFile, LoadError
from nbgames.agents.outcomes import Fault
from nbgames.agents.running.fixtures import Fixture, GameResult, Player
from nbgames.agents.running.journal import Stage
from nbgames.agents.running.playing import Question, play_through
from nbgames.agents.running.referee import Referee, TimedTurn
from nbgames.running import Reply, reply_inline
from nbgames.running.global_chance import TurnChance
from nbgames.running.portable import unpacked
from nbgames.running.process import run_under_alarm, summary
from nbgames.running.surroundings import Surroundings, silence

_kept: dict[str, tuple[Agent, Agent]] = {}  # by label, as it was sent and as it plays


class Job(NamedTuple):
    """One game for a worker.

    Attributes:
        fixture: It has neither its game nor its agents.
        game: The first position and the classes that travel with it, packed.
        agents: By label, the file of each packed agent, and the seconds that it may take to load.
        absent: By label, the agents that are known not to load.
        journal: The file for the journal.
        scratch: The name of a folder for hand-ins' files.
    """

    fixture: Fixture
    game: bytes
    agents: Mapping[str, tuple[Path, float | None]]
    absent: Mapping[str, Fault]
    journal: Path
    scratch: Path


class Refusal(NamedTuple):
    """Why a worker cannot unpack an agent, or the game."""

    label: str
    reason: str


class Finished(NamedTuple):
    """A game's result. `has_threads` says that an agent's thread is still running, so the worker is spoilt."""

    result: GameResult
    has_threads: bool


def play(job: Job) -> Finished | Refusal | Fault:
    """A `Fault` is that of a hand-in which does not load."""
    with _opened(job) as table:
        if (failure := table.load()) is not None:
            return failure
        result = play_through(referee := table.referee(), lambda question: table.ask(referee.player, question))
        return Finished(result, bool(table.with_threads()))


def fails_alone(job: Job, player: Player, turns: Sequence[TimedTurn]) -> bool:
    """Whether an agent overruns in any of a game's positions with no other agent in the process. It may also crash."""
    limit = job.fixture.terms.move_timeout
    with _opened(job) as table:
        if table.load(only=player) is not None:
            return True
        referee = table.referee()
        for done in range(len(turns) + 1):
            if (question := referee.question()) and referee.player == player:
                with referee.move_chance():
                    reply = table.ask(player, question)
                if reply.error is not None or (limit is not None and reply.wall_seconds > limit):
                    return True
            referee.follow(turns[done : done + 1])
    return False


@contextmanager
def _opened(job: Job) -> Iterator["_Table"]:
    with job.journal.open("wb", buffering=0) as journal:
        yield _Table(job, lambda entry: journal.write(pickle.dumps(entry)))
    if job.fixture.terms.apart:
        shutil.rmtree(job.scratch, ignore_errors=True)


class _Table:
    """The agents of one game, as this process has them."""

    def __init__(self, job: Job, write: Callable[[Stage | TimedTurn], object]) -> None:
        self._job, self._write, self._fixture, self._terms = job, write, job.fixture, job.fixture.terms
        self._classes: Sequence[type] = ()
        self._sent: dict[Player, Agent] = dict.fromkeys(job.fixture.seats, print)
        self._loaded: dict[Player, Agent] = {}
        self._surroundings: dict[Player, Surroundings] = {}

    def load(self, only: Player = None) -> Refusal | Fault | None:
        seats = self._fixture.seats
        try:
            game, self._classes = _unpack_game(self._job.game)
        except BaseException as error:
            return Refusal(next(iter(seats.values())).label, summary(error))
        self._fixture = self._fixture._replace(game=game)
        if self._terms.apart:
            silence()
            classes = {*type(game).__mro__[:-1], *self._classes}
            self._surroundings = {player: Surroundings(list(classes)) for player in seats}
        for player, (label, _, _) in seats.items():
            if label not in self._job.absent and only in (None, player):
                try:
                    self._sent[player], self._loaded[player] = self._agent_of(player, label)
                except LoadError as error:
                    return Fault(label, str(error), error.place, None)
                except BaseException as error:
                    return Refusal(label, summary(error))
        self._write(Stage("rules" if len(seats) > 1 else "choosing", None, self.with_threads()))
        return None

    def _agent_of(self, player: Player, label: str) -> tuple[Agent, Agent]:
        """Unless agents are kept apart, one keeps what it has learned from game to game, as in the notebook."""
        if label in _kept:
            return _kept[label]
        for other in _kept.keys() - self._job.agents.keys():
            del _kept[other]
        file, seconds = self._job.agents[label]
        self._write(Stage("loading", player))
        # The same numbers for every load, or a table that is drawn at import would differ from worker to worker.
        with TurnChance(0).in_place():
            agent: tuple[Agent, Agent] = self._run(player, partial(self._load, file), seconds)
        if not self._terms.apart:
            _kept[label] = agent
        return agent

    def _load(self, file: Path) -> tuple[Agent, Agent]:
        if not isinstance(sent := unpacked(file.read_bytes(), self._classes), AgentFile):
            return sent, sent
        self._job.scratch.mkdir(exist_ok=True)
        return sent, sent.load(self._job.scratch)

    def referee(self) -> Referee:
        return Referee(self._fixture.with_agents(self._sent), self._write, self._loaded, self._job.absent)

    def ask(self, player: Player, question: Question) -> Reply:
        if player is not None:
            self._write(Stage("choosing", player, self.with_threads()))
        answer = partial(reply_inline, question, hears_interrupts=False)
        reply: Reply = self._run(player, answer, self._terms.move_timeout)
        if player is not None:
            self._write(Stage("rules", None, self.with_threads()))
        return reply

    def _run(self, player: Player, work: Callable[[], Any], seconds: float | None) -> Any:
        def within() -> Any:
            with self._surroundings[player].in_place() if self._surroundings else nullcontext():
                return work()

        return run_under_alarm(within, seconds)

    def with_threads(self) -> tuple[Player, ...]:
        return tuple(
            player for player, own in self._surroundings.items() if any(thread.is_alive() for thread in own.threads)
        )


@lru_cache(maxsize=64)  # a tournament's pairs all play from the same few
def _unpack_game(data: bytes) -> Any:
    return unpacked(data)
