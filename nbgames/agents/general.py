"""A player for any game of one's own. It knows nothing but the legal moves, the score, and winning and losing.

Where moves draw no chance, it searches for a win or else the nearest points. Failing that, it plays each move out a
few times at random, and takes the best on average.
Its work is counted, not timed, so a position always gets the same move.
"""

import heapq
import math
from itertools import count
from statistics import fmean
from typing import Any, NamedTuple

from nbgames.agents.baseline import check_playing
from nbgames.rules.chance import Chance
from nbgames.rules.game import Game
from nbgames.rules.own.game import GridGame
from nbgames.rules.own.turns import drew_chance, state_size, take_turn

SEARCHED = 1000  # positions
TURNS = 1000  # in all the rollouts of one move
DEPTH = 12  # turns of one rollout
DISCOUNT = 0.9
SMALL_GRID, SMALL_STATE = 150, 1000  # cells, and characters of state; beyond them a turn costs more, so there are fewer
FIRST_MOVES = 300  # so many are always tried


def play(game: GridGame) -> Any:
    """The move towards a sure win or sure points, if any are found, and else the one whose rollouts do best."""
    check_playing(game)
    moves = game.legal_actions()
    if len(moves) == 1:
        return moves[0]
    share = min(1, SMALL_GRID / (game.rows * game.columns), SMALL_STATE / state_size(game))
    least = min(len(moves), FIRST_MOVES)
    found = _search(game.sample_hidden(0), max(least, round(SEARCHED * share)))
    return _best_by_rollouts(game, moves, max(least, round(TURNS * share))) if found is None else found


class _Line(NamedTuple):
    """Some moves ahead. Lines sort by the best score first, and then in the order in which they were found."""

    minus_score: float
    number: int
    depth: int
    first: Any
    game: GridGame


def _search(start: GridGame, budget: int) -> Any:
    """The first move towards a win, or else towards points, that takes no luck on the way; or `None`."""
    numbers, seen, best, most = count(1), {Game.key(start)}, None, 0.0
    frontier = [_Line(0, 0, 0, None, start)]
    while frontier:
        line = heapq.heappop(frontier)
        for move in line.game.legal_actions():
            after, first, number = line.game.copy(), line.first if line.depth else move, next(numbers)
            take_turn(after, move)
            lucky = drew_chance(line.game, after)
            if number > budget or (lucky and not line.depth):
                return best if line.depth else None
            if after.status == "won" and not lucky:
                return first
            if after.score < line.game.score:  # points that can be lost again are not worth chasing
                best, most = None, math.inf
            if after.status != "lost" and (gain := (after.score - start.score) * DISCOUNT**line.depth) > most:
                best, most = first, gain
            if after.status == "playing" and not lucky and (key := Game.key(after)) not in seen:
                seen.add(key)
                heapq.heappush(frontier, _Line(-after.score, number, line.depth + 1, first, after))
    return best


def _best_by_rollouts(game: GridGame, moves: list[Any], turns: int) -> Any:
    chance = Chance.from_seed(f"general:{game.moves_made}")
    tried = chance.shuffled(moves)[:turns]  # shuffled, so that a tie does not repeat one move for ever
    depth = min(DEPTH, turns // len(tried))
    # Each move meets the same luck, so that the comparison needs fewer rollouts.
    seeds = [chance.bits() for _ in range(turns // (len(tried) * depth))]
    results = {move: [_rollout(game, move, seed, depth) for seed in seeds] for move in tried}
    stake = 1 + 2 * max(abs(points) for rollouts in results.values() for points, _ in rollouts)
    return max(tried, key=lambda move: fmean(points + stake * ending for points, ending in results[move]))


def _rollout(start: GridGame, move: Any, seed: int, depth: int) -> tuple[float, float]:
    """The points that follow a move, and 1 for a win or -1 for a loss. What comes later counts less."""
    game, chance, points = start.sample_hidden(seed), Chance(seed), 0.0
    for turn in range(depth):
        before = game.score
        take_turn(game, move)
        points += (game.score - before) * DISCOUNT**turn
        if game.end_reason is not None:
            return points, (1 if game.status == "won" else -1) * DISCOUNT**turn
        move = chance.choice(game.legal_actions() or [None])
    return points, 0
