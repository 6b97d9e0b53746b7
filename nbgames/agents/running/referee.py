"""One game of `evaluate` or a tournament: the true position, the agents' moves and times, and whose a fault is."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import partial
from typing import Any, NamedTuple

from nbgames.agents.baseline import Agent
from nbgames.agents.outcomes import Fault
from nbgames.agents.running import blame
from nbgames.agents.running.fixtures import Effort, Entrant, Fixture, GameResult, Player, pack_turns
from nbgames.agents.seat import Seat
from nbgames.rules.chance import Rng
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, RulesError
from nbgames.rules.notes import MAX_NOTE, encodable
from nbgames.rules.turns import Turn, is_waiting, read_turn
from nbgames.running import Reply, TooSlow, author
from nbgames.running.frames import Frame, frames_of
from nbgames.running.global_chance import GlobalChance, TurnChance
from nbgames.running.process import summary
from nbgames.running.stopping import is_users_file


class TimedTurn(NamedTuple):
    """A turn, with the processor time and the wall-clock time that the agent took for it."""

    turn: Turn
    seconds: float = 0
    wall_seconds: float = 0


class _Side:
    def __init__(self, entrant: Entrant, seat: Seat) -> None:
        self.entrant, self.seat, self.chance = entrant, seat, TurnChance(seat.chance_seed)
        self.asked, self.effort = 0, Effort()


class Referee:
    """What comes out of an agent is dealt with as `on_error` says. A fault in the true game is always raised.

    An error in a method of the agent's copy is the agent's, since it may have spoilt that. But a game for several is
    first tried by itself, so that its bug does not count against whoever looks furthest ahead.

    Args:
        fixture: The game and its agents.
        keep: Hears of each turn, for `follow` to go on from if this process is lost.
        loaded: What plays in the place of an agent, such as a hand-in's function.
        absent: By label, the agents that did not load. Each forfeits before the first move.
    """

    def __init__(
        self,
        fixture: Fixture,
        keep: Callable[[TimedTurn], object] | None = None,
        loaded: Mapping[Player, Agent] = {},
        absent: Mapping[str, Fault] = {},
    ) -> None:
        self.fixture, self.game, self.terms = fixture, fixture.game.copy(), fixture.terms
        self._sides = {
            player: _Side(each, Seat(loaded.get(player, each.agent), self.game, self.terms.peek, each.seat_name))
            for player, each in fixture.seats.items()
        }
        self.has_players = len(self._sides) > 1
        self._chance = GlobalChance(0) if self.has_players else self._sides[None].seat.global_chance
        self._keep, self._turns = keep, list(fixture.opening)
        self._faults = {player: absent[each.label] for player, each in fixture.seats.items() if each.label in absent}
        for turn in fixture.opening:
            turn.play(self.game)

    @property
    def player(self) -> Player:
        return engine(self.game).player

    # The global generators. In a game for one, they are the agent's throughout.

    def game_chance(self) -> AbstractContextManager[None]:
        return self._chance.in_place()

    def move_chance(self) -> AbstractContextManager[None]:
        """For an agent's call, within `game_chance`."""
        return self._sides[self.player].chance if self.has_players else nullcontext()

    def step_chance(self) -> Callable[[], AbstractContextManager[None]]:
        """Gives both, for each step that the agent to move takes while its game overlaps with others."""
        own = self.move_chance()

        @contextmanager
        def both() -> Iterator[None]:
            with self.game_chance(), own:
                yield

        return both

    # Playing

    def question(self) -> Callable[[], Any] | None:
        """The call that asks the agent for its next move, or `None` when the game has ended."""
        try:
            return author.limited(type(self.game), self._next_question)
        except Exception as error:
            self.blame_game(error)
            raise

    def _next_question(self) -> Callable[[], Any] | None:
        while self.game.end_reason is None and len(self._turns) < self.terms.max_moves and not self._faults:
            if not is_waiting(self.game):
                side = self._sides[self.player]
                side.asked += 1
                return partial(side.seat.answer, side.seat.copy_for_agent(self.game, side.asked - 1))
            self._play(TimedTurn(Turn()))
        return None

    def take(self, reply: Reply) -> None:
        """Play the agent's answer, or deal with its fault."""
        self.spend(reply.seconds, reply.wall_seconds)
        error, limit = reply.error, self.terms.move_timeout
        if isinstance(error, RulesError) and not self.has_players:
            self.blame_game(error)
            raise error
        if limit is not None and reply.wall_seconds > limit and (error is None or isinstance(error, TooSlow)):
            error = self.too_slow().with_traceback(None if error is None else error.__traceback__)
        if error is not None:
            frames = frames_of(error)
            if isinstance(error, RulesError) or blame.is_in_game(frames):
                self.try_game()
            self.fail(error, frames)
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
            is_refused = isinstance(error, IllegalActionError) and self.game.moves_made == made  # else it was the tick
            if not is_refused or (self.has_players and blame.is_in_game(frames_of(error))):
                self.blame_game(error)
                raise
            self.fail(error)

    def follow(self, turns: Iterable[TimedTurn]) -> None:
        for timed in turns:
            self.spend(timed.seconds, timed.wall_seconds)
            self._play(timed)

    def spend(self, seconds: float, wall_seconds: float) -> None:
        side = self._sides[self.player]
        moves, total, slowest, wall_total = side.effort
        side.effort = Effort(moves, total + seconds, max(slowest, seconds), wall_total + wall_seconds)

    def _play(self, timed: TimedTurn) -> None:
        side = self._sides[self.player]
        timed.turn.play(self.game)
        self._turns.append(timed.turn)
        side.effort = Effort(side.effort.moves + 1, *side.effort[1:])
        if self._keep is not None:
            self._keep(timed)

    # Faults

    def too_slow(self, where: str = "") -> TimeoutError:
        return TimeoutError(f"the agent took longer than move_timeout, {self.terms.move_timeout:g} s{where}")

    def fail(self, error: BaseException, frames: Sequence[Frame] = (), player: Player = None) -> None:
        """Let a player forfeit, by default the one to move; or raise the error with the agent, seed and position."""
        entrant = self._sides[player := player or self.player].entrant
        if self.terms.on_error == "raise":
            if not isinstance(error, Exception):  # or a script would end without a word
                cause, error = error, RuntimeError(f"the agent raised {error!r}")
                error.__cause__ = cause
            error.add_note(self._whereabouts(player))
            raise error
        place = blame.agents_place(entrant.agent, frames)
        self._faults[player] = Fault(entrant.label, encodable(summary(error)[:MAX_NOTE]), place, len(self._turns) + 1)

    def try_game(self) -> None:
        """Raise if a game for several fails even with no agent."""
        try:
            if self.has_players:
                author.muted(type(self.game), partial(blame.try_game, self.game))
        except Exception as error:
            self.blame_game(error)
            raise

    def blame_game(self, error: BaseException) -> None:
        places = [f", in {each.function}, line {each.line}" for each in frames_of(error) if is_users_file(each.file)]
        where = places[-1] if places else ""
        error.add_note(f"The fault is in the code of {type(self.game).__name__}{where}. It is not the agent's.")
        error.add_note(self._whereabouts(self.player))

    def _whereabouts(self, player: Player) -> str:
        seat = "" if player is None else f", playing {player}"
        text = (
            f"Agent {self._sides[player].entrant.label!r}{seat}, seed {self.game.seed!r}, move {len(self._turns) + 1}"
        )
        with suppress(Exception):  # drawing the position may be what fails
            text += f", in this position:\n{author.limited(type(self.game), self.game.__str__)}"
        return text

    def result(self) -> GameResult:
        game, rules = self.game, engine(self.game)
        return GameResult(
            score=game.score,
            status=game.status,
            end_reason=game.end_reason,
            winner=rules.winner,
            moves=len(self._turns),
            lines=rules.statistics().get("lines"),
            faults=self._faults,
            efforts={player: side.effort for player, side in self._sides.items()},
            course=self._course() if self.has_players else b"",
            packed_turns=pack_turns(self._turns),
        )

    def _course(self) -> bytes:
        """The seed counts only if the game has drawn chance."""
        has_drawn = engine(self.game).rng_state != Rng.from_seed(self.game.seed).state
        course = self.game.seed if has_drawn else None, [turn.action for turn in self._turns]
        return hashlib.sha256(ascii(course).encode()).digest()[:12]
