"""Searching for a line of moves that wins with no luck, and following one that has been found."""

import heapq
import math
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.goals import goal_of
from nbgames.rules.turns import after_turn

DISCOUNT = 0.9  # of points that come one turn later
TURNS_A_POSITION = 20  # so many are allowed on average, since many moves may lead to known positions
SIZE_A_POSITION = 2000  # characters of state; larger positions cost more time and memory, so fewer are searched
SIZE_EVERY = 128  # positions between two measurements of a state, which may grow
LONGEST_DISTANT_WIN = 500  # moves
CHECKED_MOVES = 100  # of a known line, each time that it is followed


def state_size(game: Game) -> int:
    """The characters that a position takes, as a measure of what a turn costs."""
    return len(repr(engine(game).full_key()))


class _Path(NamedTuple):
    """A move, and the path that led to it."""

    move: Any
    before: "_Path | None"

    def moves(self) -> list[Any]:
        moves: list[Any] = []
        path: _Path | None = self
        while path is not None:
            moves.append(path.move)
            path = path.before
        return moves[::-1]


class Line:
    """Moves that win, and the positions on the way."""

    def __init__(self, start: Game, moves: list[Any], counts_moves: bool) -> None:
        self._rules, self._goal, self._counts_moves = type(start), goal_of(start), counts_moves
        self.moves = moves
        self._positions = [self._position(game) for game in _played(start, moves)]
        self._steps = {position: step for step, position in enumerate(self._positions[:-1])}

    def rest(self, game: Game) -> list[Any]:
        """The moves that are left, if the game is on this line. Its rules may read a variable that has changed."""
        if type(game) is not self._rules or goal_of(game) != self._goal:
            return []
        if (step := self._steps.get(self._position(game))) is None:
            return []
        ahead = _played(game, self.moves[step : step + CHECKED_MOVES])
        holds = [self._position(each) for each in ahead] == self._positions[step : step + CHECKED_MOVES + 1]
        return self.moves[step:] if holds else []

    def _position(self, game: Game) -> Hashable:
        moves = game.moves_made if self._counts_moves or self._goal is not None else 0
        return engine(game).full_key(), game.score, moves


def _played(game: Game, moves: Sequence[Any]) -> Iterator[Game]:
    """This position, and those after the moves as far as they are legal."""
    yield game
    for move in moves:
        if game.end_reason is not None or move not in (game.legal_actions() or [None]):
            return
        yield (game := after_turn(game, move))


class ShortestWin:
    """A breadth-first search. Of the shortest wins it finds the first, in the order of the legal moves.

    So a search from any position on that line looks at fewer positions, and finds the rest of the same line.

    Attributes:
        moves: The line, or an empty list.
        was_close: The states were so large that a later search may give up, since it measures other ones.
    """

    def __init__(self, start: Game, positions: int, counts_moves: bool) -> None:
        self._start, self._limit = start, positions
        self.was_close = False
        # A win may depend on the score, or on the number of moves.
        seen: set[tuple[Hashable, float, int]] = set()
        self.moves = self._search(seen, 1, int(counts_moves))
        # Where it does not, a point for each step has only multiplied the positions.
        if not self.moves and len({key for key, _, _ in seen}) < len(seen):
            seen.clear()
            self.moves = self._search(seen, 0, 0)

    def _search(self, seen: set[tuple[Hashable, float, int]], per_point: int, per_move: int) -> list[Any]:
        start, luck = self._start, engine(self._start).rng_state
        seen.add((engine(start).full_key(), start.score * per_point, start.moves_made * per_move))
        frontier: deque[tuple[Game, _Path | None]] = deque([(start, None)])
        turns_left, size, bulk = self._limit * TURNS_A_POSITION, state_size(start), 0
        while frontier:
            game, path = frontier.popleft()
            for move in game.legal_actions() or [None]:
                turns_left -= 1
                if turns_left < 0 or len(seen) > self._limit or bulk > self._limit * SIZE_A_POSITION:
                    return []
                after = after_turn(game, move)
                reached = engine(after)
                if reached.rng_state != luck or after.status == "lost":
                    continue
                if after.status == "won":
                    self.was_close = size > SIZE_A_POSITION and 2 * bulk > self._limit * SIZE_A_POSITION
                    return _Path(move, path).moves()
                known = len(seen)
                seen.add((reached.full_key(), after.score * per_point, after.moves_made * per_move))
                if len(seen) > known:
                    frontier.append((after, _Path(move, path)))
                    size = size if known % SIZE_EVERY else state_size(after)
                    bulk += size
        return []


def distant_win(start: Game, turns: int) -> list[Any]:
    """A short win beyond the reach of `ShortestWin`, where the score tells of progress; or an empty list.

    Each sweep goes on from the best position that is left at each depth, and one move deeper than the last. Going on
    from the best of all depths would circle round one high score.
    """
    depths, luck, played = {engine(start).full_key(): 0}, engine(start).rng_state, 0
    # At each depth the best score comes first, and then the order in which they were found.
    layers: dict[int, list[tuple[float, int, Game, _Path | None]]] = {0: [(0, 0, start, None)]}
    win: list[Any] = []
    longest = LONGEST_DISTANT_WIN
    while sweep := sorted(depth for depth in layers if depth < longest):
        for depth in sweep:
            _, _, game, before = heapq.heappop(layers[depth])
            if not layers[depth]:
                del layers[depth]
            for move in (game.legal_actions() or [None]) if depth < longest else ():
                if (played := played + 1) > turns:
                    return win
                after, path = after_turn(game, move), _Path(move, before)
                if engine(after).rng_state != luck or after.status == "lost":
                    continue
                if after.status == "won":
                    win, longest = path.moves(), depth  # only a shorter one is still of use
                    break
                if depth + 1 < depths.get(key := engine(after).full_key(), math.inf):
                    depths[key] = depth + 1
                    heapq.heappush(layers.setdefault(depth + 1, []), (-after.score, played, after, path))
    return win


def towards_points(start: Game, first_moves: Sequence[Any], turns: int) -> Any:
    """The first move towards a win, or else towards points, that takes no luck on the way; or `None`."""
    numbers, seen, luck = count(1), {engine(start).full_key()}, engine(start).rng_state
    best, most = None, 0.0
    # The best score comes first, and then the order in which they were found.
    frontier: list[tuple[float, int, int, Any, Game]] = [(0, 0, 0, None, start)]
    while frontier:
        _, _, depth, first, game = heapq.heappop(frontier)
        for move in (game.legal_actions() or [None]) if depth else first_moves:
            after, first, number = after_turn(game, move), first if depth else move, next(numbers)
            lucky = engine(after).rng_state != luck
            if number > turns or (lucky and not depth):
                return best if depth else None
            if after.status == "won" and not lucky:
                return first
            if after.score < game.score:  # points that can be lost again are not worth chasing
                best, most = None, math.inf
            if after.status != "lost" and (gain := (after.score - start.score) * DISCOUNT**depth) > most:
                best, most = first, gain
            if after.status == "playing" and not lucky and (key := engine(after).full_key()) not in seen:
                seen.add(key)
                heapq.heappush(frontier, (-after.score, number, depth + 1, first, after))
    return best
