"""Searching for a line of moves that wins with no luck, and following one that has been found."""

import heapq
import math
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import count, islice
from typing import Any, NamedTuple

from nbgames.agents.own.turns import PLAYED, Turns
from nbgames.rules.game import Game

DISCOUNT = 0.9  # of points that come one turn later
WIN_POINTS = 10  # what a win that the search for points comes upon adds to a move's number
TURNS_A_POSITION = 10  # so many are allowed on average, since many moves may lead to known positions
LAST_LAYER = 1.2  # times the limit, since the order of the scores may meet a win later than a plain search would
FULL_SIZE = 2000  # characters of state; larger positions cost more time and memory, so fewer are searched
MAZE_WEIGHT = 12  # 30,000 positions over the 2,500 cells of the largest grid
SIZE_EVERY = 128  # positions between two measurements of a state, which may grow
RARE = 0.1  # of all turns
SURE_SAMPLES = 64  # a line that wins with so many other draws counts as sure
LONGEST_DISTANT_WIN = 500  # moves
CHECKED_MOVES = 100  # of a known line, each time that it is followed

_Identity = tuple[Hashable, float, int]


def _identity(game: Any, counts_moves: bool, way: Turns = PLAYED) -> _Identity:
    return way.key(game), game.score, game.moves_made if counts_moves else 0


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
        self._rules, self._counts_moves = type(start), counts_moves
        self.moves = moves
        self._positions = [_identity(game, counts_moves) for game in _played(start, moves)]
        self._steps = {position: step for step, position in enumerate(self._positions[:-1])}

    def rest(self, game: Game) -> list[Any]:
        """The moves that are left, if the game is on this line. Its rules may read a variable that has changed."""
        if type(game) is not self._rules:
            return []
        if (step := self._steps.get(_identity(game, self._counts_moves))) is None:
            return []
        end = step + CHECKED_MOVES
        ahead = [_identity(each, self._counts_moves) for each in _played(game, self.moves[step:end])]
        return self.moves[step:] if ahead == self._positions[step : end + 1] else []


def _played(game: Game, moves: Sequence[Any]) -> Iterator[Game]:
    """This position, and those after the moves as far as they are legal."""
    yield game
    for move in moves:
        if game.end_reason is not None or move not in PLAYED.moves(game):
            return
        yield (game := PLAYED.after(game, move))


class ShortestWin:
    """A breadth-first search. Within a layer it takes the best scores first, which often spares most of the last one.

    Ties go by the order of the legal moves. So a search from any position on the line that it finds looks at fewer
    positions, and finds the rest of the same line.

    A move that draws chance may end a line if it wins whatever is drawn. Where there is no other win and such moves
    are rare, as when a box on its goal gets a random colour, a line may also pass through them on that condition.

    Attributes:
        moves: The line, or an empty list.
        may_differ: A search from a later position of the line may not find the rest of it.
        lucky_turns: How many of the turns that it tried drew chance.
    """

    def __init__(self, start: Game, positions: int, counts_moves: bool, way: Turns = PLAYED) -> None:
        self._start, self._limit, self._counts_moves, self._way = start, positions, counts_moves, way
        self._turns = self.lucky_turns = 0
        self._passes_luck = self.may_differ = False
        self.moves = self._search_both_ways()
        if not self.moves and 0 < self.lucky_turns < self._turns * RARE:
            self._passes_luck = self.may_differ = True
            self.moves = self._search_both_ways()

    def _search_both_ways(self) -> list[Any]:
        # A win may depend on the score, or on the number of moves.
        seen: set[_Identity] = set()
        moves = self._search(seen, lambda game: _identity(game, self._counts_moves, self._way))
        # Where it does not, a point for each step has only multiplied the positions.
        if not moves and len({key for key, _, _ in seen}) < len(seen):
            seen.clear()
            moves = self._search(seen, lambda game: (self._way.key(game), 0, 0))
        return moves

    def _holds(self, path: _Path, after: Game, samples: int) -> bool:
        """Whether these moves also win with other draws, or short of a win come to the same score."""
        moves = path.moves()
        for seed in range(1, samples + 1):
            *earlier, other = _played(self._start.sample_hidden(seed), moves)
            self._turns += len(earlier)
            if len(earlier) < len(moves) or other.status != after.status:
                return False
            if other.score != after.score and after.status != "won":
                return False
        return True

    def _search(self, seen: set[_Identity], identify: Callable[[Game], _Identity]) -> list[Any]:
        way = self._way
        start, first_luck = way.position(self._start), PLAYED.luck(self._start)
        layer: dict[_Identity, tuple[Game, _Path | None]] = {identify(start): (start, None)}
        seen.update(layer)
        last_turn, room = self._turns + self._limit * TURNS_A_POSITION, self._limit * LAST_LAYER
        weight, used = _weight(way.size(start)), 0.0
        while layer and len(seen) <= self._limit:
            games, layer = deque(sorted(layer.values(), key=lambda each: -each[0].score)), {}
            while games:
                game, before = games.popleft()
                luck = way.luck(game)
                for move in way.moves(game):
                    self._turns += 1
                    if self._turns > last_turn or used > room:
                        return []
                    after, path = way.after(game, move), _Path(move, before)
                    if after.status == "won":
                        if way.luck(after) == first_luck or self._holds(path, after, SURE_SAMPLES):
                            self.may_differ |= weight > 1 and 2 * used > room  # other states would be measured
                            return path.moves()
                        continue
                    if way.luck(after) != luck:
                        self.lucky_turns += 1
                        if not (self._passes_luck and self._holds(path, after, 1)):
                            continue
                    if after.status == "lost":
                        continue
                    if (identity := identify(after)) not in seen:
                        seen.add(identity)
                        weight = weight if len(seen) % SIZE_EVERY else _weight(way.size(after))
                        used += weight
                    elif identity in layer and after.score > layer[identity][0].score:
                        del layer[identity]  # so a search that ignores the score finds the line of one that does not
                    else:
                        continue
                    layer[identity] = after, path
        return []


def _weight(characters: int) -> float:
    """For how many positions a large one counts. It rises fast, but leaves room for a maze on the largest grid."""
    size = characters / FULL_SIZE
    return max(1, size, min(size**2, MAZE_WEIGHT))


def distant_win(game: Game, turns: int, way: Turns = PLAYED) -> list[Any]:
    """A short win beyond the reach of `ShortestWin`, where the score tells of progress; or an empty list.

    Each sweep goes on from the best position that is left at each depth, and one move deeper than the last. Going on
    from the best of all depths would circle round one high score.
    """
    start = way.position(game)
    depths, luck, played = {way.key(start): 0}, way.luck(start), 0
    # At each depth the best score comes first, and then the order in which they were found.
    layers: dict[int, list[tuple[float, int, Game, _Path | None]]] = {0: [(0, 0, start, None)]}
    win: list[Any] = []
    longest = LONGEST_DISTANT_WIN
    while sweep := sorted(depth for depth in layers if depth < longest):
        for depth in sweep:
            _, _, game, before = heapq.heappop(layers[depth])
            if not layers[depth]:
                del layers[depth]
            for move in way.moves(game) if depth < longest else ():
                if (played := played + 1) > turns:
                    return win
                after, path = way.after(game, move), _Path(move, before)
                if way.luck(after) != luck or after.status == "lost":
                    continue
                if after.status == "won":
                    win, longest = path.moves(), depth  # only a shorter one is still of use
                    break
                if depth + 1 < depths.get(key := way.key(after), math.inf):
                    depths[key] = depth + 1
                    heapq.heappush(layers.setdefault(depth + 1, []), (-after.score, played, after, path))
    return win


class Detours:
    """How many moves a win takes after a move that leaves a winning line, as far as a short search can tell."""

    def __init__(self, start: Game, line: list[Any], way: Turns) -> None:
        self._start, self._line, self._way = way.position(start), line, way
        self._left: dict[Hashable, int] = {}
        position = self._start
        for step, move in enumerate(line[:CHECKED_MOVES]):
            self._left[way.key(position)] = len(line) - step
            position = way.after(position, move)
        # If the sure line draws chance too, chance is taken to be harmless. Otherwise a win by one draw is no win.
        self._is_luck_harmless = way.luck(position) != way.luck(self._start)

    def length(self, first: Any, turns: int) -> float:
        """The moves of the shortest win that is found after `first`, with that one; infinity if there is none."""
        way, start = self._way, self._way.after(self._start, first)
        if start.status != "playing":
            return 1 if start.status == "won" else math.inf
        best = min(self._in_other_order(start, first), 1 + self._left.get(way.key(start), math.inf))
        layer, seen, luck = [start], {way.key(start)}, way.luck(start)
        for depth in count(2):
            tries, layer = ((each, move) for each in layer for move in way.moves(each)), []
            for position, move in tries:
                if (turns := turns - 1) < 0 or best <= max(depth, len(self._line)):
                    return best
                after = way.after(position, move)
                if after.status == "won" and (self._is_luck_harmless or way.luck(after) == luck):
                    return depth
                if after.status == "playing" and way.luck(after) == luck and (key := way.key(after)) not in seen:
                    seen.add(key)
                    layer.append(after)
                    best = min(best, depth + self._left.get(key, math.inf))
            if not layer:
                break
        return best

    def _in_other_order(self, position: Any, first: Any) -> float:
        """The length of the line with `first` moved to its front, if that wins. In many puzzles order is nothing."""
        rest = self._line[:CHECKED_MOVES]
        if first in rest:
            rest.remove(first)
        for length, move in enumerate(rest, 2):
            if position.status != "playing" or move not in self._way.moves(position):
                break
            if (position := self._way.after(position, move)).status == "won":
                return length
        return math.inf


class _Try(NamedTuple):
    """One turn of the search for points. `depth` counts the turns before it, of which `first` was the first."""

    first: Any
    depth: int
    before: Game
    after: Game
    is_lucky: bool


def _best_first(start: Game, first_moves: Sequence[Any], seen: set[Hashable]) -> Iterator[_Try]:
    """The turns from each position that takes no luck to reach, in the order of the scores."""
    numbers, luck = count(1), PLAYED.luck(start)
    # The best score comes first, and then the order in which they were found.
    frontier: list[tuple[float, int, int, Any, Game]] = [(0, 0, 0, None, start)]
    while frontier:
        _, _, depth, first, game = heapq.heappop(frontier)
        for move in PLAYED.moves(game) if depth else first_moves:
            after, first = PLAYED.after(game, move), first if depth else move
            yield _Try(first, depth, game, after, is_lucky := PLAYED.luck(after) != luck)
            if after.status == "playing" and not is_lucky and (key := PLAYED.key(after)) not in seen:
                seen.add(key)
                heapq.heappush(frontier, (-after.score, next(numbers), depth + 1, first, after))


def _is_loss(game: Game, can_be_won: bool) -> bool:
    """A game for points may just run out of moves, and then its last points count as any others do."""
    return game.status == "lost" and (can_be_won or game.end_reason != "no_moves")


def towards_points(start: Game, first_moves: Sequence[Any], turns: int, can_be_won: bool) -> Any:
    """The first move towards a win, or else towards points, that takes no luck on the way; or `None`."""
    best, most = None, 0.0
    tries = _best_first(start, first_moves, {PLAYED.key(start)})
    for number, (first, depth, before, after, is_lucky) in enumerate(tries, 1):
        if number > turns or (is_lucky and not depth):
            return best if depth else None
        if after.status == "won" and not is_lucky:
            return first
        if after.score < before.score:  # points that can be lost again are not worth chasing
            best, most = None, math.inf
        if not _is_loss(after, can_be_won) and (gain := (after.score - start.score) * DISCOUNT**depth) > most:
            best, most = first, gain
    return best


def points_in_reach(start: Game, first: Any, turns: int, can_be_won: bool) -> float | None:
    """The most that the search for points finds after a move, or `None` if the move loses at once."""
    gains = [
        (after.score - start.score + WIN_POINTS * (after.status == "won")) * DISCOUNT**depth
        for _, depth, _, after, _ in islice(_best_first(start, [first], set()), turns)
        if not _is_loss(after, can_be_won)
    ]
    return max(gains, default=None)
