"""What a tetromino player can do with a piece, and a beam search through the pieces that follow it."""

from collections.abc import Iterable, Iterator
from math import inf
from operator import itemgetter, mul
from typing import Any, NamedTuple

from nbgames.agents.tetromino.measures import Features, outcomes
from nbgames.rules.tetromino.game import TetrominoGame, with_next

BEAM = 6
LOST = -1e6
_UNSEEN = "O"  # is dealt in place of a hidden piece, so that nothing depends on what that is

Option = tuple[Any, ...]
"""The actions that bring one piece to rest: a placement, perhaps after `"hold"`."""

Weighed = tuple[Option, float, bool]
"""An option, its weighted sum, and whether it ends the game whatever piece follows."""


def weigh_placements(game: TetrominoGame, weights: Features, *first: str) -> list[Weighed]:
    """The falling piece's placements, each as an option that begins with the actions `first`."""
    offered = game.offered()
    return [
        ((*first, placement), sum(map(mul, values, weights)), fatal)
        for placement, (values, fatal) in zip(offered, outcomes(game, offered.values()), strict=True)
    ]


def hands(game: TetrominoGame, known: int) -> dict[Option, TetrominoGame]:
    """The game as it is and after a hold, where the player knows its piece: a held one, or one of the first `known`."""
    found: dict[Option, TetrominoGame] = {(): game} if known else {}
    if game.can_hold and (game.held or known > 1):
        found[("hold",)] = game.after("hold")
    return found


def weigh_options(games: dict[Option, TetrominoGame], weights: Features) -> list[Weighed]:
    """Each option with these `hands`."""
    weighed = []
    for first, game in games.items():
        weighed += weigh_placements(game, weights, *first)
    return weighed


def _best_sum(game: TetrominoGame, weights: Features) -> float:
    sums = [sum(map(mul, values, weights)) for values, fatal in outcomes(game, game.offered().values()) if not fatal]
    return max(sums, default=-inf)


def ranked(weighed: list[Weighed]) -> list[Weighed]:
    """Best first, and equals in their order. Those that end the game are left out if there are others."""
    return sorted([each for each in weighed if not each[2]] or weighed, key=itemgetter(1), reverse=True)


class _Step(NamedTuple):
    """An option that may be taken in `game`, at the end of a line.

    `first` is the option that began the line and `value` its weighted sum. `later` adds up those of the rest.
    """

    first: Option
    value: float
    later: float
    game: TetrominoGame
    option: Option


def replies(game: TetrominoGame, weights: Features, firsts: list[Weighed], kinds: str) -> dict[Option, float]:
    """The mean weighted sum of the best moves that follow an option, if these kinds come next.

    `firsts` are the options, best first. One that the beam has dropped on the way is left out.
    """
    start = with_next(game, kinds + _UNSEEN * 2)
    steps: Iterable[_Step] = (_Step(first, value, 0, start, first) for first, value, _ in firsts)
    found: dict[Option, float] = {}
    for depth in range(1, len(kinds) + 1):
        beam = list(_taken(steps, distinct=depth > 1 or game.can_hold))
        if won := next((step for step, after in beam if after.status == "won"), None):
            return {won.first: won.value}
        if depth > 1 and all(after.status == "lost" for _, after in beam):
            break
        found = {step.first: 2 * LOST for step, _ in beam}
        following = []
        for step, after in beam:
            if after.status == "lost":
                continue
            games = hands(after, 1 + len(kinds) - depth - (game.held is None and after.held is not None))
            if depth < len(kinds):
                safe = [each for each in weigh_options(games, weights) if not each[2]]
                following += [_Step(step.first, step.value, step.later + value, after, move) for move, value, _ in safe]
                best = max([value for _, value, _ in safe], default=-inf)
            else:  # no line goes on from here, so it saves time to name no option
                best = max([_best_sum(each, weights) for each in games.values()])
            found[step.first] = max(found[step.first], LOST, (step.later + best) / depth)
        steps = sorted(following, key=lambda step: -step.value - step.later)
    return found


def _taken(steps: Iterable[_Step], distinct: bool) -> Iterator[tuple[_Step, TetrominoGame]]:
    """The first few steps, each with the game after it. If `distinct`, no two lead to the same position."""
    reached: list[tuple[int, str | None]] = []
    for step in steps:
        after = step.game.copy()
        for action in step.option:
            after.act(action)
        if not distinct or (after.well.bits, after.held) not in reached:
            reached.append((after.well.bits, after.held))
            yield step, after
        if len(reached) == BEAM:
            return
