"""The players of BlockDrop 3D and Tetris: a weighted sum of features, and a look ahead when the stack is high."""

from collections.abc import Iterable
from statistics import fmean
from typing import Any

from nbgames.agents.baseline import Agent, check_playing
from nbgames.agents.goals import GoalJudge
from nbgames.agents.judging import Judge, cached, with_risk
from nbgames.agents.tetromino.goals import GUIDE, winning_line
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
from nbgames.rules.tetromino.game import TetrominoGame, before_drop, drop_from, with_next
from nbgames.rules.tetromino.well import HEIGHT, Piece

_WEIGHTS = WEIGHTS["dt20"]
_SAFE_HEIGHT = 7  # up to here the best-looking move is good enough
_RISKY_HEIGHT = HEIGHT - 7  # below it, no piece can lie where the next one appears
_CANDIDATES = 6
_LOST = -1e6

_Weighed = tuple[float, bool]  # a move's weighted sum, and whether it ends the game whatever piece follows


def play(game: Game) -> Placement:
    """The best placement by the DT-20 weights. On a high stack, the one that leaves the best next move.

    If it sees a way to reach the game's goal, it takes that.
    """
    choice: Placement = TetrominoJudge(game).choice
    return choice


class TetrominoJudge(GoalJudge[TetrominoGame]):
    """A move's number is its weighted sum of features; on a high stack, the mean of that and the next move's."""

    stake = 200
    guide = GUIDE

    def __init__(self, game: Game) -> None:
        self.game = game = check_tetrominoes(game)
        check_playing(game)
        self._weighed = _weigh_offered(game, _WEIGHTS)
        self._replies: dict[Placement, list[float]] = {}
        if line := winning_line(game):
            self.choice, self.line = line[0], line
            return
        ranked = _ranked(self._weighed)
        if game.well.height <= _SAFE_HEIGHT:
            self.choice = ranked[0]
            return
        for placement in ranked[:_CANDIDATES]:
            self._replies[placement] = [_best_reply(game, placement, kind) for kind in game.next_kinds]
        self.choice = max(self._replies, key=lambda placement: self._outlook(placement, self._replies[placement]))

    def _outlook(self, placement: Placement, replies: list[float]) -> float:
        return (self._weighed[placement][0] + sum(replies) / len(replies)) / 2

    def worth(self, move: Any) -> float:
        if move in self._rated:
            number, risk = self._rated[move]
        else:  # a tuck
            piece = before_drop(self.game, move)
            number, risk = _weigh(self.game, [piece], _WEIGHTS)[0][0] + self._drift, self._risk(piece)
        return with_risk(number, risk, self._rated, self.stake)

    @cached
    def _rated(self) -> dict[Placement, tuple[float, float]]:
        """Each placement's number, and the probability that it tops out at once."""
        rated = {}
        for placement, piece in self.game.offered().items():
            value = self._weighed[placement][0]
            # A next move that tops out costs half the stake in the mean.
            replies = [value - self.stake if reply <= _LOST else reply for reply in self._replies.get(placement, ())]
            rated[placement] = self._outlook(placement, replies) if replies else value + self._drift, self._risk(piece)
        return rated

    @cached
    def _drift(self) -> float:
        """A move whose next move was not searched is taken to gain as little by it as any that was."""
        gains = [
            self._outlook(placement, replies) - self._weighed[placement][0]
            for placement, replies in self._replies.items()
            if min(replies) > _LOST
        ]
        return min(gains, default=-self.stake / 2 if self._replies else 0.0)

    def _risk(self, piece: Piece) -> float:
        if self.game.well.height < _RISKY_HEIGHT:
            return 0.0
        afters = [with_next(self.game, kind) for kind in self.game.next_kinds]
        for after in afters:
            drop_from(after, piece)
        return fmean(after.end_reason == "topped_out" for after in afters)


def _best_reply(game: TetrominoGame, placement: Placement, kind: str) -> float:
    after = with_next(game, kind)
    after.act(placement)
    if after.status == "lost":
        return 2 * _LOST
    return max(
        _LOST if fatal else weigh(values, _WEIGHTS) for values, fatal in outcomes(after, after.offered().values())
    )


def _weigh(game: TetrominoGame, pieces: Iterable[Piece], weights: Features) -> list[_Weighed]:
    return [(weigh(values, weights), fatal) for values, fatal in outcomes(game, pieces)]


def _weigh_offered(game: TetrominoGame, weights: Features) -> dict[Placement, _Weighed]:
    offered = game.offered()
    return dict(zip(offered, _weigh(game, offered.values(), weights), strict=True))


def _ranked(weighed: dict[Placement, _Weighed]) -> list[Placement]:
    """The placements, best first. Those that end the game are left out if there are others."""
    doomed = all(fatal for _, fatal in weighed.values())
    valued = [(placement, value) for placement, (value, fatal) in weighed.items() if doomed or not fatal]
    return [placement for placement, _ in sorted(valued, key=lambda pair: -pair[1])]


class _WeightedJudge(Judge[TetrominoGame]):
    """A move's number is its weighted sum of features."""

    digits = None  # the weights may be of any size

    def __init__(self, game: Game, weights: Features) -> None:
        self.game = check_tetrominoes(game)
        check_playing(game)
        self._weights, self._weighed = weights, _weigh_offered(self.game, weights)
        self.choice = _ranked(self._weighed)[0]

    def following(self, game: TetrominoGame) -> "_WeightedJudge":
        return _WeightedJudge(game, self._weights)

    def rate(self, move: Any, closely: bool) -> float:
        value, fatal = self._weighed[move]
        if not fatal:
            return value
        stake = TetrominoJudge.stake * sum(map(abs, self._weights)) / sum(map(abs, _WEIGHTS))
        return with_risk(value, fatal, self._weighed, stake or 1)


class Weighted:
    def __init__(self, weights: Weights) -> None:
        self.weights = read_weights(weights)
        self.__name__ = weights if isinstance(weights, str) else "weighted"

    def __call__(self, game: Game) -> Placement:
        choice: Placement = self.judge(game).choice
        return choice

    def judge(self, game: Game) -> Judge[TetrominoGame]:
        return _WeightedJudge(game, self.weights)

    def __repr__(self) -> str:
        return f"agents.weighted({list(self.weights)})"


def weighted(weights: Weights) -> Agent:
    """A tetromino agent that takes the placement with the highest weighted sum of features.

    On a tie it takes the first. It ends the game only when it must.

    Args:
        weights: A name in `WEIGHTS`, nine numbers, or a dict from features' names to numbers.
    """
    return Weighted(weights)
