"""One game of `evaluate`: the true position, the agent's moves and times, and its faults."""

from collections.abc import Callable, Iterable
from functools import partial
from traceback import TracebackException
from typing import Any, Literal, NamedTuple

from nbgames.agents.baseline import Agent
from nbgames.agents.pace import wait_after
from nbgames.agents.replays import Turn, pack
from nbgames.agents.results import Outcome
from nbgames.agents.running.seat import Seat
from nbgames.rules.game import Game
from nbgames.rules.notes import read_decision
from nbgames.rules.own.turns import is_waiting, lasting
from nbgames.rules.tetromino.game import TetrominoGame

OnError = Literal["raise", "forfeit"]


class Terms(NamedTuple):
    """What is the same for all games of a run."""

    max_moves: int
    peek: bool
    on_error: OnError
    move_timeout: float | None


class Match(NamedTuple):
    label: str
    agent: Agent
    game: Game
    terms: Terms


class Played(NamedTuple):
    outcome: Outcome
    packed_turns: bytes


class Entry(NamedTuple):
    """A turn, with the processor time and the wall-clock time that the agent took for it."""

    turn: Turn
    seconds: float
    wall_seconds: float


def summary(error: BaseException) -> str:
    """Its type and its message, even where its `__str__` fails."""
    return f"{type(error).__name__}: {TracebackException(type(error), error, None)}".removesuffix(": ")


class Referee:
    """`keep` hears of each turn, for `follow` to go on from if this process is lost.

    In a process that hears no interrupts, a `KeyboardInterrupt` is the agent's own fault.
    """

    def __init__(
        self, match: Match, keep: Callable[[Entry], object] | None = None, hears_interrupts: bool = True
    ) -> None:
        self._hears_interrupts = hears_interrupts
        self.match, self.game, self.terms = match, match.game.copy(), match.terms
        self.seat = Seat(match.agent, self.game, match.terms.peek)
        self._keep, self._asked = keep, 0
        self._turns: list[Turn] = []
        self._seconds = self._slowest = self._wall_seconds = 0.0
        self._fault: str | None = None

    def question(self) -> Callable[[], Any] | None:
        """The call that asks the agent for its next move, or `None` when the game has ended."""
        while self.game.end_reason is None and len(self._turns) < self.terms.max_moves and not self._fault:
            if not is_waiting(self.game):
                self._asked += 1
                return partial(self.seat.ask, self.game, self._asked - 1)
            self._play(Entry((None, None), 0, 0))
        return None

    def take(self, answer: Any, seconds: float, wall_seconds: float) -> None:
        self.spend(seconds, wall_seconds)
        if self.terms.move_timeout is not None and wall_seconds > self.terms.move_timeout:
            raise self.too_slow()
        action, note = read_decision(answer, self.game)
        self._play(Entry((lasting(self.game, action), note), seconds, wall_seconds))

    def follow(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self.spend(entry.seconds, entry.wall_seconds)
            self._play(entry)

    def spend(self, seconds: float, wall_seconds: float) -> None:
        self._seconds, self._slowest = self._seconds + seconds, max(self._slowest, seconds)
        self._wall_seconds += wall_seconds

    def _play(self, entry: Entry) -> None:
        if not is_waiting(self.game):
            self.game.act(entry.turn[0])  # type: ignore[arg-type]
        if ms := wait_after(self.game, entry.turn[0]):
            self.game.advance(ms)
        self._turns.append(entry.turn)
        if self._keep is not None:
            self._keep(entry)

    def too_slow(self, where: str = "") -> TimeoutError:
        return TimeoutError(f"the agent took longer than move_timeout, {self.terms.move_timeout:g} s{where}")

    def fail(self, error: BaseException) -> None:
        """Forfeit the game, or raise the error with the agent, the seed and the position."""
        interrupted = self._hears_interrupts and isinstance(error, KeyboardInterrupt)
        if interrupted or self.terms.on_error == "raise":
            if not interrupted and not isinstance(error, Exception):  # or a script would end without a word
                cause, error = error, RuntimeError(f"the agent raised {error!r}")
                error.__cause__ = cause
            error.add_note(self.whereabouts())
            raise error
        self._fault = summary(error)

    def whereabouts(self) -> str:
        who = f"Agent {self.match.label!r}, seed {self.game.seed!r}"
        return f"{who}, move {len(self._turns) + 1}, in this position:\n{self.game}"

    def played(self) -> Played:
        game = self.game
        status, reason = ("lost", None) if self._fault else (game.status, game.end_reason)
        lines = game.lines if isinstance(game, TetrominoGame) else None
        times = self._seconds, self._slowest, self._wall_seconds
        outcome = Outcome(game.seed, game.score, status, reason, len(self._turns), lines, self._fault, *times)
        return Played(outcome, pack(self._turns))
