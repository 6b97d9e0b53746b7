"""A player for any own game for one. It knows nothing but the legal moves, the score, and winning and losing.

It looks for a shortest win, then for a more distant one, then for points, and last compares random rollouts.
Its work is counted, not timed, so a position always gets the same move.
"""

import math
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from statistics import median
from typing import Any, NamedTuple, TypeVar

from nbgames.agents.baseline import check_playing
from nbgames.agents.judging import Judge, cached
from nbgames.agents.own import mentions
from nbgames.agents.own.lines import Detours, Line, ShortestWin, distant_win, points_in_reach, towards_points
from nbgames.agents.own.rollouts import Rollouts, roll_out
from nbgames.agents.own.turns import PLAYED, Atlas, Turns, hides_state
from nbgames.rules.actions import Action
from nbgames.rules.chance import Rng
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.goals import parts
from nbgames.rules.turns import after_turn
from nbgames.running import TooSlow, muted, run

T = TypeVar("T")


class Effort(NamedTuple):
    """How many positions to search for a shortest win, and how many turns to spend on a more distant one."""

    positions: int
    turns: int


PUZZLE = Effort(30_000, 20_000)  # for a game that can be won, unless it has both a clock and chance
OTHER = Effort(50, 0)
TURNS = 1000  # of the search for points, and again of all rollouts
SMALL_STATE = 1000  # characters of state; beyond them a turn costs more, so there are fewer
FIRST_MOVES = 300  # so many are always tried
KEPT_LINES = 8
DETOUR_TURNS = 8000  # for the wins after all the moves that leave a line
DRAWS, SEARCHED_DRAWS = 36, 6  # of a move with chance; and how many different ones may each get a whole search
# In moves, what it costs to lose the win from sight and to lose at once; and the latter with no win in sight.
NO_WIN, LOSS, LOSS_WITHOUT_WIN = 15, 20, 5
PATIENCE = 20.0  # seconds after which Hint gives up on a game with slow moves, since the kernel is busy meanwhile

# These only save time: from each of their positions, a new search would find the same move.
_shortest_lines: deque[Line] = deque(maxlen=KEPT_LINES)


def play(game: Game) -> Any:
    """The move towards a sure win or sure points, if any are found, and else the one whose rollouts do best."""
    return GeneralJudge(game).choice


class GeneralJudge(Judge[Game]):
    """With a win in sight, a move's number is minus the moves that the win then takes. Else it is the points to expect.

    In a puzzle with no win in sight the points are squeezed between -1 and 0, so that none of them counts for as much
    as a move that lost the win.
    """

    digits = 4

    def __init__(self, game: Game, earlier: "GeneralJudge | None" = None) -> None:
        if engine(game).players:
            name = type(game).__name__
            raise TypeError(f"{name} has several players, and this agent plays alone; use agents.best({name})")
        self.game = game
        self._atlas: Atlas | None = None if earlier is None else earlier._atlas
        self._next: _Position | None = None
        with muted():
            check_playing(game)
            engine(game).require_sampling()
            self._moves = game.legal_actions()
            if len(self._moves) == 1:
                self.choice = self._moves[0]
                return
            self._position = position = _Position(game)
            if earlier is not None:
                position.way = self._way()
                position.take_over(earlier._next)
            self.choice = position.line[0] if position.line else position.choose(self._moves)

    def following(self, game: Game) -> "GeneralJudge":
        if type(game) is not type(self.game) or (self._atlas and self._atlas.is_full):
            self._atlas = self._next = None
        return GeneralJudge(game, self)

    def _way(self) -> Atlas:
        self._atlas = self._atlas or Atlas(self._position.counts_moves)
        return self._atlas

    def rate(self, move: Any, closely: bool) -> float:
        if len(self._moves) == 1:
            return 0
        with muted():
            if self._position.line:
                return -self._moves_to_win(move, closely)
            if not self._position.is_puzzle:
                return self._points(move, closely)
            if closely and self._line_after(self._position.game, move):
                return 0
            return self._squeezed(move)

    def _moves_to_win(self, move: Any, closely: bool) -> float:
        fewest = len(self._position.line)
        if move == self.choice:
            return fewest
        game, turns = self._position.game, round(DETOUR_TURNS * self._position.share / len(self._moves))
        if engine(after := after_turn(game, move)).rng_state != engine(game).rng_state:
            return self._moves_to_win_by_luck(move, turns, closely)
        if after.status == "lost":
            return fewest + LOSS
        length = self._detours.length(move, turns)
        if closely and length > fewest and (line := self._line_after(game, move)):
            length = min(length, 1 + len(line))
        return self._capped(length)

    def _moves_to_win_by_luck(self, move: Any, turns: int, closely: bool) -> float:
        """The mean over many draws. Draws that lead to the same position are looked at once."""
        line, alike = self._position.line, dict[Hashable, list[Game]]()
        for seed in range(DRAWS):
            after = after_turn(sample := self._position.game.sample_hidden(seed), move)
            alike.setdefault((after.status, PLAYED.key(after)), []).append(sample)

        def length(sample: Game) -> float:
            if (status := after_turn(sample, move).status) != "playing":
                return len(line) + LOSS * (status == "lost")  # a quicker win by luck makes up for no risk
            found = Detours(sample, line, PLAYED).length(move, turns // len(alike))
            if (
                closely
                and found > len(line)
                and len(alike) <= SEARCHED_DRAWS
                and (rest := self._line_after(sample, move))
            ):
                found = min(found, 1 + len(rest))
            return max(len(line), self._capped(found))

        return sum(len(samples) * length(samples[0]) for samples in alike.values()) / DRAWS

    def _capped(self, length: float) -> float:
        most = len(self._position.line) + NO_WIN
        return most if math.isinf(length) else min(length, most - 1)

    @cached
    def _detours(self) -> Detours:
        return Detours(self._position.game, self._position.line, self._way())

    def _line_after(self, game: Game, move: Any) -> list[Any]:
        """The agent's whole search after a move. The judge of the next position takes it over."""
        if (after := after_turn(game, move)).end_reason is not None:
            return []
        self._next = _Position(after)
        self._next.way = self._way()
        return self._next.line

    def _points(self, move: Any, closely: bool) -> float:
        if self._position.rollouts is not None:
            return self._rolled_out[move] if move in self._rolled_out else median(self._rolled_out.values())
        if move == self.choice:
            return self._in_reach
        turns = self._position.turns(self._moves)
        if not closely:  # all moves together get four times the turns of the agent's own search
            turns = max(1, min(turns, 4 * turns // len(self._moves)))
        found = points_in_reach(self._position.game, move, turns, self._position.can_be_won)
        return -1 - 2 * abs(self._in_reach) if found is None else max(found, -abs(self._in_reach))

    @cached
    def _rolled_out(self) -> dict[Any, float]:
        return {} if self._position.rollouts is None else self._position.rollouts.numbers()

    @cached
    def _in_reach(self) -> float:
        position = self._position
        return points_in_reach(position.game, self.choice, position.turns(self._moves), position.can_be_won) or 0

    def _squeezed(self, move: Any) -> float:
        if move != self.choice and after_turn(self._position.game, move).status == "lost":
            return -LOSS_WITHOUT_WIN
        shortfall = max(0.0, self._points(self.choice, closely=False) - self._points(move, closely=False))
        return -shortfall / (1 + shortfall)


def patiently(game: Game, search: Callable[[], T]) -> T | None:
    """What a search for a hint finds, or `None` if it takes too long."""
    with muted():
        check_playing(game)
        try:
            return run(search, seconds=PATIENCE)
        except TooSlow:
            return None


def guess(game: Game) -> Any:
    with muted():
        return Rng.from_seed(f"guess:{game.moves_made}").choice(game.legal_actions())


class Adviser:
    """The general player for the hints of one session, where it may use what it has said and seen before."""

    def __init__(self) -> None:
        self._lines: deque[Line] = deque(maxlen=KEPT_LINES)

    def advise(self, game: Game, past: Callable[[], Iterable[Game]]) -> tuple[Action, bool]:
        """A move, and whether it is a guess. `past` gives the positions that the game has been in."""
        return patiently(game, partial(self._search, game, past)) or (guess(game), True)

    def _search(self, game: Game, past: Callable[[], Iterable[Game]]) -> tuple[Action, bool]:
        position = _Position(game)
        if not position.hides and (line := _rest(self._lines, position.game) or self._new_line(position)):
            return line[0], False
        return position.choose(position.to_new_positions(past)), True

    def _new_line(self, position: "_Position") -> list[Any]:
        if moves := position.line:
            self._lines.append(Line(position.game, moves, position.counts_moves))
        return moves


class _Position:
    """A position as a player knows it, and the effort that it is worth.

    Attributes:
        is_puzzle: The game can be won, and the search for `line` has met no chance.
        rollouts: Those that `choose` went by, if any.
    """

    way: Turns = PLAYED
    is_puzzle = False
    rollouts: Rollouts | None = None

    def __init__(self, game: Game) -> None:
        self.game = game.sample_hidden(0)
        self.hides = hides_state(game)
        in_moves = mentions.in_methods(type(game), ["actions", "apply", "tick"])
        self.counts_moves = "moves_made" in in_moves
        self.can_be_won = bool(parts(game)) or "win" in mentions.in_class(type(game))
        is_arcade = game.due_in is not None and "random" in in_moves  # as Snake, where no line outlasts an apple
        self._effort = PUZZLE if self.can_be_won and not self.hides and not is_arcade else OTHER
        self.share = min(1, SMALL_STATE / PLAYED.size(self.game))

    @cached
    def line(self) -> list[Any]:
        """The moves of a sure win, or none."""
        if self.hides:  # a win in one sample is no sure win
            return []
        return self._shortest_win() or distant_win(self.game, round(self._effort.turns * self.share**2), self.way)

    def take_over(self, other: "_Position | None") -> None:
        """Spare the search for `line`, if another has made it for the same position."""
        if other is not None and other.game == self.game:
            self.line, self.is_puzzle = other.line, other.is_puzzle

    def _shortest_win(self) -> list[Any]:
        if moves := _rest(_shortest_lines, self.game):
            return moves
        search = ShortestWin(self.game, self._effort.positions, self.counts_moves, self.way)
        self.is_puzzle = self._effort is PUZZLE and not search.lucky_turns
        if search.moves and not search.may_differ:
            _shortest_lines.append(Line(self.game, search.moves, self.counts_moves))
        return search.moves

    def to_new_positions(self, past: Callable[[], Iterable[Game]]) -> list[Any]:
        """The moves that do not lose and lead where the game has not been, or else where it was longest ago."""
        game = self.game
        moves, here = game.legal_actions(), engine(game)
        if len(moves) > FIRST_MOVES:
            return moves
        last_visits = {engine(earlier).key(): number for number, earlier in enumerate([*past(), game])}
        visits = {}
        for move in moves:
            after = after_turn(game, move)
            key = engine(after).key()
            only_scores = key == here.key() and after.score > game.score
            if only_scores or engine(after).rng_state != here.rng_state:  # where chance leads is not known
                visits[move] = -1
            elif after.status != "lost" or self.hides:
                visits[move] = last_visits.get(key, -1)
        oldest = min(visits.values(), default=None)
        return [move for move in visits if visits[move] == oldest] or moves

    def turns(self, moves: list[Any]) -> int:
        """What the search for points may spend on these moves, and the rollouts again."""
        return max(min(len(moves), FIRST_MOVES), round(TURNS * self.share))

    def choose(self, moves: list[Any]) -> Any:
        """The best of these moves, where no sure win is known."""
        turns = self.turns(moves)
        if len(moves) > 1 and self.hides:  # one sample only decides between moves that do alike in all
            self.rollouts = roll_out(self.game, moves, turns, hides=True, can_be_won=self.can_be_won)
            moves = self.rollouts.best()
        if len(moves) == 1:
            return moves[0]
        if (move := towards_points(self.game, moves, turns, self.can_be_won)) is not None:
            return move
        if self.hides:
            return moves[0]
        self.rollouts = roll_out(self.game, moves, turns, hides=False, can_be_won=self.can_be_won)
        return self.rollouts.best()[0]


def _rest(lines: deque[Line], game: Game) -> list[Any]:
    for line in lines.copy():  # an agent on another thread may add one
        if moves := line.rest(game):
            return moves
    return []
