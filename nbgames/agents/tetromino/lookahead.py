"""What a tetromino player can do with a piece, and a beam search through the pieces that follow it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from nbgames.agents.tetromino.measures import Features, outcomes, weigh
from nbgames.rules.tetromino.game import TetrominoGame, with_next
from nbgames.rules.tetromino.well import Piece

BEAM = 6
LOST = -1e6
_UNSEEN = "O"  # is dealt in place of a hidden piece, so that nothing depends on what that is

Option = tuple[Any, ...]
"""The actions that bring one piece to rest: a placement, perhaps after `"hold"`."""

Weighed = tuple[float, bool]
"""A move's weighted sum, and whether it ends the game whatever piece follows."""


def weigh_pieces(game: TetrominoGame, pieces: Iterable[Piece], weights: Features) -> list[Weighed]:
    return [(weigh(values, weights), fatal) for values, fatal in outcomes(game, pieces)]


def weigh_placements(game: TetrominoGame, weights: Features, *first: str) -> dict[Option, Weighed]:
    offered = game.offered()
    options = [(*first, placement) for placement in offered] if first else zip(offered)
    return dict(zip(options, weigh_pieces(game, offered.values(), weights), strict=True))


def weigh_options(game: TetrominoGame, weights: Features, known: int) -> dict[Option, Weighed]:
    """Each option with a piece that the player knows: the held one, and the first `known` from the falling one on."""
    weighed = weigh_placements(game, weights) if known else {}
    if game.can_hold and (game.held or known > 1):
        weighed |= weigh_placements(game.after("hold"), weights, "hold")
    return weighed


def ranked(weighed: dict[Option, Weighed]) -> list[Option]:
    """The options, best first. Those that end the game are left out if there are others."""
    doomed = all(fatal for _, fatal in weighed.values())
    valued = [(option, value) for option, (value, fatal) in weighed.items() if doomed or not fatal]
    return [option for option, _ in sorted(valued, key=lambda pair: -pair[1])]


class _Step(NamedTuple):
    """An option that may be taken in `game`, at the end of a line.

    `first` is the option that began the line and `value` its weighted sum. `later` adds up those of the rest.
    """

    first: Option
    value: float
    later: float
    game: TetrominoGame
    option: Option


def replies(game: TetrominoGame, weights: Features, firsts: dict[Option, float], kinds: str) -> dict[Option, float]:
    """The mean weighted sum of the best moves that follow an option, if these kinds come next.

    `firsts` has the options' own sums, best first. One that the beam has dropped on the way is left out.
    """
    start = with_next(game, kinds + _UNSEEN * 2)
    steps: Iterable[_Step] = (_Step(first, value, 0, start, first) for first, value in firsts.items())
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
            known = 1 + len(kinds) - depth - (game.held is None and after.held is not None)
            weighed = weigh_options(after, weights, known)
            if weighed:
                best = max(LOST if fatal else (step.later + value) / depth for value, fatal in weighed.values())
                found[step.first] = max(found[step.first], best)
            if depth < len(kinds):
                following += [
                    _Step(step.first, step.value, step.later + value, after, option)
                    for option, (value, fatal) in weighed.items()
                    if not fatal
                ]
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
