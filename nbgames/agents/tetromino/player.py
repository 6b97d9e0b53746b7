"""The players of BlockDrop 3D and Tetris: a weighted sum of features, and a look ahead when the stack is high."""

from typing import cast

from nbgames.agents.baseline import Agent, check_playing
from nbgames.agents.tetromino.goals import winning_line
from nbgames.agents.tetromino.measures import (
    WEIGHTS,
    Features,
    Weights,
    check_tetrominoes,
    outcomes,
    read_weights,
    weigh,
)
from nbgames.rules.actions import Placement
from nbgames.rules.game import Game
from nbgames.rules.tetromino.game import TetrominoGame, with_next

_WEIGHTS = WEIGHTS["dt20"]
_SAFE_HEIGHT = 7  # up to here the best-looking move is good enough
_CANDIDATES = 6
_LOST = -1e6


def play(game: Game) -> Placement:
    """The best placement by the DT-20 weights. On a high stack, the one that leaves the best next move.

    If it sees a way to reach the game's goal, it takes that.
    """
    game = check_tetrominoes(game)
    ranked = _ranked(game, _WEIGHTS)
    if line := winning_line(game):
        return cast(Placement, line[0])
    if game.well.height <= _SAFE_HEIGHT:
        return ranked[0][0]
    kinds = game.next_kinds

    def outlook(candidate: tuple[Placement, float]) -> float:
        placement, value = candidate
        return value + sum(_best_reply(game, placement, kind) for kind in kinds) / len(kinds)

    return max(ranked[:_CANDIDATES], key=outlook)[0]


def _best_reply(game: TetrominoGame, placement: Placement, kind: str) -> float:
    after = with_next(game, kind)
    after.act(placement)
    if after.status == "lost":
        return 2 * _LOST
    return max(
        _LOST if fatal else weigh(values, _WEIGHTS) for values, fatal in outcomes(after, after.offered().values())
    )


def _ranked(game: TetrominoGame, weights: Features) -> list[tuple[Placement, float]]:
    """The placements with their values, best first. Those that end the game are left out if there are others."""
    check_playing(game)
    offered = game.offered()
    found = outcomes(game, offered.values())
    doomed = all(fatal for _, fatal in found)
    valued = [
        (placement, weigh(values, weights))
        for placement, (values, fatal) in zip(offered, found, strict=True)
        if doomed or not fatal
    ]
    return sorted(valued, key=lambda pair: -pair[1])


class _Weighted:
    def __init__(self, weights: Weights) -> None:
        self.weights = read_weights(weights)
        self.__name__ = weights if isinstance(weights, str) else "weighted"

    def __call__(self, game: Game) -> Placement:
        return _ranked(check_tetrominoes(game), self.weights)[0][0]

    def __repr__(self) -> str:
        return f"agents.weighted({list(self.weights)})"


def weighted(weights: Weights) -> Agent:
    """A tetromino agent that takes the placement with the highest weighted sum of features.

    On a tie it takes the first. It ends the game only when it must.

    Args:
        weights: A name in `WEIGHTS`, nine numbers, or a dict from features' names to numbers.
    """
    return _Weighted(weights)
