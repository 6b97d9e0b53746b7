"""What a worker process does: it loads a game's agents, and plays that game."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import lru_cache, partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from nbgames.agents.baseline import Agent
from nbgames.agents.handins.entry import AgentFile, LoadError
from nbgames.agents.outcomes import Fault
from nbgames.agents.running.fixtures import Fixture, GameResult, Player
from nbgames.agents.running.journal import Stage, begin_game, write_stage, write_turn
from nbgames.agents.running.playing import Question, play_through
from nbgames.agents.running.referee import Referee, TimedTurn
from nbgames.running import Reply, garbage, reply_inline
from nbgames.running.alarm import run_under_alarm
from nbgames.running.global_chance import seed_both
from nbgames.running.portable import unpacked
from nbgames.running.process import summary
from nbgames.running.surroundings import Baseline, Surroundings, silence

BATCH_SECONDS = 0.25

_kept: dict[str, tuple[Agent, Agent]] = {}  # by label, as it was sent and as it plays


class Job(NamedTuple):
    """One game for a worker.

    Attributes:
        fixture: It has neither its game nor its agents.
        game: The first position and the classes that travel with it, packed.
        agents: By label, the file of each packed agent.
        loading: The seconds that each may take to load.
        absent: By label, the agents that are known not to load.
        journal: The worker's file for the journal.
    """

    fixture: Fixture
    game: bytes
    agents: Mapping[str, Path]
    loading: float | None
    absent: Mapping[str, Fault]
    journal: Path


class Refusal(NamedTuple):
    """Why a worker cannot unpack an agent, or the game."""

    label: str
    reason: str


class Finished(NamedTuple):
    """A game's result. `has_threads` says that an agent's thread is still running, so the worker is spoilt."""

    result: GameResult
    has_threads: bool


Answer = Finished | Refusal | Fault  # the last is that of a hand-in which does not load


def play(jobs: Sequence[Job]) -> list[Answer]:
    """The first few. It stops at one that is no plain result, and once a crash would waste too much."""
    answers, until = list[Answer](), time.monotonic() + BATCH_SECONDS
    with _new_journal(jobs[0]) as journal:
        for number, job in enumerate(jobs):
            answers.append(answer := _play(_Table(job, number, journal)))
            if not isinstance(answer, Finished) or answer.has_threads or time.monotonic() > until:
                break
    return answers


def _play(table: "_Table") -> Answer:
    if (failure := table.load()) is not None:
        return failure
    result = play_through(referee := table.referee(), lambda question: table.ask(referee.player, question))
    return Finished(result, bool(table.with_threads()))


def fails_alone(job: Job, player: Player, turns: Sequence[TimedTurn]) -> bool:
    """Whether an agent fails in any of a game's positions with no other agent in the process. It may also crash."""
    limit = job.fixture.terms.move_timeout
    with _new_journal(job) as journal:
        if (table := _Table(job, 0, journal)).load(only=player) is not None:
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


def _new_journal(job: Job) -> IO[bytes]:
    job.journal.unlink(missing_ok=True)  # a file that is emptied is written to the disk when it closes
    return job.journal.open("wb", buffering=0)


class _Table:
    """The agents of one game, as this process has them."""

    def __init__(self, job: Job, number: int, journal: IO[bytes]) -> None:
        self._job, self._number, self._journal = job, number, journal
        self._fixture, self._terms = job.fixture, job.fixture.terms
        self._classes: Sequence[type] = ()
        self._sent: dict[Player, Agent] = dict.fromkeys(job.fixture.seats, print)
        self._loaded: dict[Player, Agent] = {}
        self._surroundings: dict[Player, Surroundings] = {}

    def load(self, only: Player = None) -> Refusal | Fault | None:
        seats = self._fixture.seats
        write_stage(Stage(self._number, "starting"))
        begin_game(self._journal)
        try:
            game, self._classes = _unpack_game(self._job.game)
        except BaseException as error:
            return Refusal(next(iter(seats.values())).label, summary(error))
        self._fixture = self._fixture._replace(game=game)
        if self._terms.apart:
            silence()
            garbage.collect()
            usual = Baseline({*type(game).__mro__[:-1], *self._classes})
            self._surroundings = {player: Surroundings(usual) for player in seats}
        for player, (label, _, _) in seats.items():
            if label not in self._job.absent and only in (None, player):
                try:
                    self._sent[player], self._loaded[player] = self._agent_of(player, label)
                except LoadError as error:
                    return Fault(label, str(error), error.place, None)
                except BaseException as error:
                    return Refusal(label, summary(error))
        write_stage(Stage(self._number, "rules" if len(seats) > 1 else "choosing", None, self.with_threads()))
        return None

    def _agent_of(self, player: Player, label: str) -> tuple[Agent, Agent]:
        """Unless agents are kept apart, one keeps what it has learned from game to game, as in the notebook."""
        if label in _kept:
            return _kept[label]
        for other in _kept.keys() - self._job.agents.keys():
            del _kept[other]
        write_stage(Stage(self._number, "loading", player))
        seed_both(0)  # or a table that is drawn at import would differ from worker to worker
        agent: tuple[Agent, Agent] = self._run(player, partial(self._load, label), self._job.loading)
        if not self._terms.apart:
            _kept[label] = agent
        return agent

    def _load(self, label: str) -> tuple[Agent, Agent]:
        sent = unpacked(_read(self._job.agents[label]), self._classes)
        return sent, sent.load() if isinstance(sent, AgentFile) else sent

    def referee(self) -> Referee:
        keep = partial(write_turn, self._journal)
        return Referee(self._fixture.with_agents(self._sent), keep, self._loaded, self._job.absent)

    def ask(self, player: Player, question: Question) -> Reply:
        if player is not None:
            write_stage(Stage(self._number, "choosing", player, self.with_threads()))
        answer = partial(reply_inline, question, hears_interrupts=False)
        reply: Reply = self._run(player, answer, self._terms.move_timeout)
        if player is not None:
            write_stage(Stage(self._number, "rules", None, self.with_threads()))
        return reply

    def _run(self, player: Player, work: Callable[[], Any], seconds: float | None) -> Any:
        def within() -> Any:
            with self._surroundings.get(player) or nullcontext():
                return work()

        return run_under_alarm(within, seconds)

    def with_threads(self) -> tuple[Player, ...]:
        return tuple(
            player for player, own in self._surroundings.items() if any(thread.is_alive() for thread in own.threads)
        )


@lru_cache(maxsize=2)  # a pair plays its games in a row
def _read(file: Path) -> bytes:
    return file.read_bytes()


@lru_cache(maxsize=64)  # a tournament's pairs all play from the same few
def _unpack_game(data: bytes) -> Any:
    return unpacked(data)
