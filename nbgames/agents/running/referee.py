"""One game of `evaluate`: the true position, the agent's moves and times, and whose a fault is."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from traceback import walk_tb
from typing import Any, Literal, NamedTuple

from nbgames.agents.baseline import Agent
from nbgames.agents.outcomes import Outcome
from nbgames.agents.replays import pack
from nbgames.agents.seat import Seat
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, RulesError
from nbgames.rules.game import Game
from nbgames.rules.turns import Turn, is_waiting, read_turn
from nbgames.running import Reply, TooSlow, author
from nbgames.running.process import summary
from nbgames.running.stopping import is_users_file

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


class MatchResult(NamedTuple):
    outcome: Outcome
    packed_turns: bytes


class TimedTurn(NamedTuple):
    """A turn, with the processor time and the wall-clock time that the agent took for it."""

    turn: Turn
    seconds: float = 0
    wall_seconds: float = 0


class Referee:
    """`keep` hears of each turn, for `follow` to go on from if this process is lost.

    What comes out of an agent is dealt with as `on_error` says, even from a method of its copy, which it may have
    spoilt. A fault in the true game, or a refusal of its class, is always raised.
    """

    def __init__(self, match: Match, keep: Callable[[TimedTurn], object] | None = None) -> None:
        self.match, self.game, self.terms = match, match.game.copy(), match.terms
        self.seat = Seat(match.agent, self.game, match.terms.peek)
        self._keep, self._asked = keep, 0
        self._turns: list[Turn] = []
        self._seconds = self._slowest = self._wall_seconds = 0.0
        self._fault: str | None = None

    def question(self) -> Callable[[], Any] | None:
        """The call that asks the agent for its next move, or `None` when the game has ended."""
        try:
            return author.limited(type(self.game), self._next_question)
        except Exception as error:
            self._blame_game(error)
            raise

    def _next_question(self) -> Callable[[], Any] | None:
        while self.game.end_reason is None and len(self._turns) < self.terms.max_moves and not self._fault:
            if not is_waiting(self.game):
                self._asked += 1
                return partial(self.seat.answer, self.seat.copy_for_agent(self.game, self._asked - 1))
            self._play(TimedTurn(Turn()))
        return None

    def take(self, reply: Reply) -> None:
        """Play the agent's answer, or deal with its fault."""
        self.spend(reply.seconds, reply.wall_seconds)
        error, limit = reply.error, self.terms.move_timeout
        if isinstance(error, RulesError):
            self._blame_game(error)
            raise error
        if limit is not None and reply.wall_seconds > limit and (error is None or isinstance(error, TooSlow)):
            error = self.too_slow().with_traceback(None if error is None else error.__traceback__)
        if error is not None:
            self.fail(error)
            return
        try:
            turn = read_turn(reply.answer, self.game)
        except Exception as unreadable:
            self.fail(unreadable)
        else:
            self._play_answer(TimedTurn(turn, reply.seconds, reply.wall_seconds))

    def _play_answer(self, timed: TimedTurn) -> None:
        made = self.game.moves_made
        try:
            author.limited(type(self.game), partial(self._play, timed))
        except Exception as error:
            if not isinstance(error, IllegalActionError) or self.game.moves_made != made:  # then it was the tick
                self._blame_game(error)
                raise
            self.fail(error)

    def follow(self, turns: Iterable[TimedTurn]) -> None:
        for timed in turns:
            self.spend(timed.seconds, timed.wall_seconds)
            self._play(timed)

    def spend(self, seconds: float, wall_seconds: float) -> None:
        self._seconds, self._slowest = self._seconds + seconds, max(self._slowest, seconds)
        self._wall_seconds += wall_seconds

    def _play(self, timed: TimedTurn) -> None:
        timed.turn.play(self.game)
        self._turns.append(timed.turn)
        if self._keep is not None:
            self._keep(timed)

    def too_slow(self, where: str = "") -> TimeoutError:
        return TimeoutError(f"the agent took longer than move_timeout, {self.terms.move_timeout:g} s{where}")

    def fail(self, error: BaseException) -> None:
        """Forfeit the game, or raise the agent's error with the agent, the seed and the position."""
        if self.terms.on_error == "raise":
            if not isinstance(error, Exception):  # or a script would end without a word
                cause, error = error, RuntimeError(f"the agent raised {error!r}")
                error.__cause__ = cause
            error.add_note(self._whereabouts())
            raise error
        self._fault = summary(error)

    def _blame_game(self, error: BaseException) -> None:
        frames = [(frame.f_code, line) for frame, line in walk_tb(error.__traceback__)]
        places = [f", in {code.co_name}, line {line}" for code, line in frames if is_users_file(code.co_filename)]
        where = places[-1] if places else ""
        error.add_note(f"The fault is in the code of {type(self.game).__name__}{where}. It is not the agent's.")
        error.add_note(self._whereabouts())

    def _whereabouts(self) -> str:
        text = f"Agent {self.match.label!r}, seed {self.game.seed!r}, move {len(self._turns) + 1}"
        with suppress(Exception):  # drawing the position may be what fails
            text += f", in this position:\n{author.limited(type(self.game), self.game.__str__)}"
        return text

    def result(self) -> MatchResult:
        game = self.game
        status, reason = ("lost", None) if self._fault else (game.status, game.end_reason)
        lines = engine(game).statistics().get("lines")
        times = self._seconds, self._slowest, self._wall_seconds
        outcome = Outcome(game.seed, game.score, status, reason, len(self._turns), lines, self._fault, *times)
        return MatchResult(outcome, pack(self._turns))
