"""A player for any game of one's own. It knows nothing but the legal moves, the score, and winning and losing.

It looks for a shortest win, then for a more distant one, then for points, and last compares random rollouts.
Its work is counted, not timed, so a position always gets the same move.
"""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from nbgames.agents.baseline import check_playing
from nbgames.agents.own import mentions
from nbgames.agents.own.lines import Line, ShortestWin, distant_win, state_size, towards_points
from nbgames.agents.own.rollouts import best_moves
from nbgames.rules.actions import Action
from nbgames.rules.chance import Rng
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.goals import parts
from nbgames.rules.turns import after_turn
from nbgames.running import TooSlow, muted, run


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
PATIENCE = 20.0  # seconds after which Hint gives up on a game with slow moves, since the kernel is busy meanwhile

# These only save time: from each of their positions, a new search would find the same move.
_shortest_lines: deque[Line] = deque(maxlen=KEPT_LINES)


def play(game: Game) -> Any:
    """The move towards a sure win or sure points, if any are found, and else the one whose rollouts do best."""
    with muted():
        check_playing(game)
        engine(game).require_sampling()
        moves = game.legal_actions()
        if len(moves) == 1:
            return moves[0]
        position = _Position(game)
        if line := position.shortest_win() or position.distant_win():
            return line[0]
        return position.choose(moves)


class Adviser:
    """The general player for the hints of one session, where it may use what it has said and seen before."""

    def __init__(self) -> None:
        self._lines: deque[Line] = deque(maxlen=KEPT_LINES)

    def advise(self, game: Game, past: Callable[[], Iterable[Game]]) -> tuple[Action, bool]:
        """A move, and whether it is a guess. `past` gives the positions that the game has been in."""
        with muted():
            check_playing(game)
            try:
                return run(partial(self._search, game, past), seconds=PATIENCE)
            except TooSlow:
                return Rng.from_seed(f"guess:{game.moves_made}").choice(game.legal_actions()), True

    def _search(self, game: Game, past: Callable[[], Iterable[Game]]) -> tuple[Action, bool]:
        position = _Position(game)
        if not position.hides and (line := _rest(self._lines, position.game) or self._new_line(position)):
            return line[0], False
        return position.choose(position.to_new_positions(past)), True

    def _new_line(self, position: "_Position") -> list[Any]:
        if moves := position.shortest_win() or position.distant_win():
            self._lines.append(Line(position.game, moves, position.counts_moves))
        return moves


class _Position:
    """A position as a player knows it, and the effort that it is worth."""

    def __init__(self, game: Game) -> None:
        self.game = game.sample_hidden(0)
        # An author's `sample_hidden` may also deal anew what was not found to be hidden.
        self.hides = bool(engine(game).hidden_names()) or (
            engine(self.game).full_key() != engine(game.sample_hidden(1)).full_key()
        )
        in_moves = mentions.in_methods(type(game), ["actions", "apply", "tick"])
        self.counts_moves = "moves_made" in in_moves
        can_be_won = bool(parts(game)) or "win" in mentions.in_class(type(game))
        is_arcade = game.due_in is not None and "random" in in_moves  # as Snake, where no line outlasts an apple
        self._effort = PUZZLE if can_be_won and not self.hides and not is_arcade else OTHER
        self._share = min(1, SMALL_STATE / state_size(self.game))

    def shortest_win(self) -> list[Any]:
        if self.hides:  # a win in one sample is no sure win
            return []
        if moves := _rest(_shortest_lines, self.game):
            return moves
        search = ShortestWin(self.game, self._effort.positions, self.counts_moves)
        if search.moves and not search.may_differ:
            _shortest_lines.append(Line(self.game, search.moves, self.counts_moves))
        return search.moves

    def distant_win(self) -> list[Any]:
        return [] if self.hides else distant_win(self.game, round(self._effort.turns * self._share**2))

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

    def choose(self, moves: list[Any]) -> Any:
        """The best of these moves, where no sure win is known."""
        turns = max(min(len(moves), FIRST_MOVES), round(TURNS * self._share))
        if len(moves) > 1 and self.hides:  # one sample only decides between moves that do alike in all
            moves = best_moves(self.game, moves, turns, hides=True)
        if len(moves) == 1:
            return moves[0]
        if (move := towards_points(self.game, moves, turns)) is not None:
            return move
        return moves[0] if self.hides else best_moves(self.game, moves, turns, hides=False)[0]


def _rest(lines: deque[Line], game: Game) -> list[Any]:
    for line in lines.copy():  # an agent on another thread may add one
        if moves := line.rest(game):
            return moves
    return []
