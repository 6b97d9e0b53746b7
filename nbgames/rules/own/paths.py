"""A search for an author's `hint_moves`. It goes over plain values, which is far quicker than over copies of a game."""

from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, TypeVar

from nbgames.rules.errors import NoHintError

Position = TypeVar("Position", bound=Hashable)
Move = TypeVar("Move")


def find_path(
    start: Position,
    steps: Callable[[Position], Iterable[tuple[Move, Position, float]]],
    estimate: Callable[[Position], float],
    limit: int = 2_000_000,
) -> list[Move] | None:
    """The moves of a cheapest way to a goal, found by A*, or `None` if there is none.

    Args:
        start: A position, as any hashable value.
        steps: Gives `(move, next_position, cost)` for each move from a position. No cost may be negative.
        estimate: Gives the cost that is left from a position: 0 at a goal and nowhere else, or `math.inf` where no goal
            can be reached. If it is ever too high, the way may not be a cheapest one.
        limit: Past so many positions it raises `ValueError` rather than fill the memory. Hint shows that message.
    """
    order, costs = count(), dict[Position, float]({start: 0})
    frontier: list[tuple[float, float, int, float, Position, Any]] = [(0, estimate(start), next(order), 0, start, None)]
    while frontier:
        _, left, _, cost, position, trail = heappop(frontier)
        if left == 0:
            return _moves(trail)
        if cost > costs[position]:  # a cheaper way here has been found since
            continue
        if len(costs) > limit:
            raise NoHintError(f"The search has found no way to win among {limit:,} positions.")
        for move, there, price in steps(position):
            if price < 0:
                raise ValueError(f"find_path needs costs of 0 or more, but the move {move!r} costs {price!r}")
            if (total := cost + price) < costs.get(there, inf) and (left := estimate(there)) < inf:
                costs[there] = total
                heappush(frontier, (total + left, left, next(order), total, there, (move, trail)))
    return None


def _moves(trail: Any) -> list[Any]:
    """A trail is the last move and the trail before it, so that ways share their beginning."""
    moves = []
    while trail is not None:
        move, trail = trail
        moves.append(move)
    return moves[::-1]
