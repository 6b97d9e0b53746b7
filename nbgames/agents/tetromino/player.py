"""The players of BlockDrop 3D and Tetris: a weighted sum of features, and a look ahead when the stack is high."""

from statistics import fmean
from typing import Any

from nbgames.agents.baseline import Agent, check_playing
from nbgames.agents.goals import GoalJudge, Guide
from nbgames.agents.judging import Judge, cached, with_risk
from nbgames.agents.tetromino.goals import guide_for, winning_line
from nbgames.agents.tetromino.lookahead import (
    LOST,
    Option,
    Weighed,
    hands,
    ranked,
    replies,
    weigh_options,
    weigh_placements,
)
from nbgames.agents.tetromino.measures import (
    WEIGHTS,
    Features,
    Weights,
    check_tetrominoes,
    features,
    read_weights,
    weigh,
)
from nbgames.rules.actions import Action, Placement
from nbgames.rules.game import Game
from nbgames.rules.tetromino.game import TetrominoGame, before_drop, drop_from, with_next
from nbgames.rules.tetromino.well import WIDTH, Piece

_WEIGHTS = WEIGHTS["dt20"]
_SAFE_ROOM = 13  # with so many rows above the stack of a wide well, the best-looking move is good enough
_RISKY_ROOM = 7  # with more, no piece can lie where the next one appears


def play(game: Game) -> Action:
    """The best placement by the DT-20 weights. On a high stack, the one that leaves the best moves for what comes.

    It gives `"hold"` if the other piece has a better one. If it sees a way to reach the game's goal, it takes that.
    """
    choice: Action = TetrominoJudge(game).choice
    return choice


class TetrominoJudge(GoalJudge[TetrominoGame]):
    """A move's number is its weighted sum of features; on a high stack, the mean of that and the next moves'.

    The number of `"hold"` is that of the best placement after it.
    """

    stake = 200

    def __init__(self, game: Game) -> None:
        self.game = game = check_tetrominoes(game)
        check_playing(game)
        self._holds_blindly = game.can_hold and game.held is None and len(game.next_kinds) > 1
        self._hands = hands(self._known if game.can_hold else game, 1 if self._holds_blindly else 2)
        self._weighed = weigh_options(self._hands, _WEIGHTS)
        self._replies: dict[Option, list[float]] = {}
        if line := winning_line(game):
            self.choice, self.line = line[0], line
            return
        options = ranked(self._weighed)
        best = options[0][0]
        if game.rows - game.well.height < _SAFE_ROOM or game.columns < WIDTH:
            self._look_ahead(options)
            best = max(self._replies, key=lambda option: self._outlook(option, self._replies[option]))
        self.choice = "hold" if self._holds_blindly and self._blind_gain > 0 else best[0]

    @cached
    def guide(self) -> Guide:
        return guide_for(self.game, peek=False)

    def _look_ahead(self, options: list[Weighed]) -> None:
        game = self.game
        for kinds in ["".join(game.coming)] if game.coming else game.next_kinds:
            for option, reply in replies(game, _WEIGHTS, options, kinds).items():
                self._replies.setdefault(option, []).append(reply)

    @cached
    def _sums(self) -> dict[Option, float]:
        return {option: value for option, value, _ in self._weighed}

    def _outlook(self, option: Option, following: list[float]) -> float:
        depth = max(1, self.game.settings.preview)
        return (self._sums[option] + depth * sum(following) / len(following)) / (1 + depth)

    @cached
    def _blind_gain(self) -> float:
        """How much better than this piece the hidden one that a hold would bring is likely to fit, at a glance."""

        def glance(weighed: list[Weighed]) -> float:
            no_room = min(self._sums.values()) - self.stake
            return max((value - self.stake * fatal for _, value, fatal in weighed), default=no_room)

        others = [with_next(self.game, kind).after("hold") for kind in self.game.next_kinds]
        return fmean(glance(weigh_placements(other, _WEIGHTS)) for other in others) - glance(self._weighed)

    def worth(self, move: Any) -> float:
        if move == "hold":
            return self._of_hold
        if (move,) in self._rated:
            return self._of_option((move,))
        piece = before_drop(self.game, move)  # a tuck
        number = weigh(features(self.game, move), _WEIGHTS) + self._drift
        return with_risk(number, _risk(self.game, piece), self._rated, self.stake)

    def _of_option(self, option: Option) -> float:
        return with_risk(*self._rated[option], self._rated, self.stake)

    @cached
    def _of_hold(self) -> float:
        numbers = {option: self._of_option(option) for option in self._rated}
        if self._holds_blindly:
            return max(numbers.values()) + self._blind_gain
        no_room = with_risk(min(numbers.values()), 1, self._rated, self.stake)
        return max((number for option, number in numbers.items() if option[0] == "hold"), default=no_room)

    @cached
    def _rated(self) -> dict[Option, tuple[float, float]]:
        """Each option's number, and the probability that it tops out at once."""
        rated = {}
        for first, game in self._hands.items():
            for placement, piece in game.offered().items():
                value = self._sums[option := (*first, placement)]
                # A next move that tops out costs the stake, in its share of the mean.
                following = [value - self.stake if each <= LOST else each for each in self._replies.get(option, ())]
                number = self._outlook(option, following) if following else value + self._drift
                rated[option] = number, _risk(game, piece)
        return rated

    @cached
    def _drift(self) -> float:
        """A move whose next moves were not searched is taken to gain as little by them as any that was."""
        gains = [
            self._outlook(option, following) - self._sums[option]
            for option, following in self._replies.items()
            if min(following) > LOST
        ]
        return min(gains, default=-self.stake / 2 if self._replies else 0.0)


def _risk(game: TetrominoGame, piece: Piece) -> float:
    if game.rows - game.well.height > _RISKY_ROOM:
        return 0.0
    afters = [with_next(game, kind) for kind in game.next_kinds]
    for after in afters:
        drop_from(after, piece)
    return fmean(after.end_reason == "topped_out" for after in afters)


class _WeightedJudge(Judge[TetrominoGame]):
    """A placement's number is its weighted sum of features."""

    digits = None  # the weights may be of any size

    def __init__(self, game: Game, weights: Features) -> None:
        self.game = check_tetrominoes(game)
        check_playing(game)
        self._weights, self._weighed = weights, weigh_placements(self.game, weights)
        (self.choice,), _, _ = ranked(self._weighed)[0]

    def following(self, game: TetrominoGame) -> "_WeightedJudge":
        return _WeightedJudge(game, self._weights)

    def moves(self) -> list[Any]:
        return self.game.placements()

    @cached
    def _rated(self) -> dict[Placement, tuple[float, float]]:
        return {placement: (value, fatal) for (placement,), value, fatal in self._weighed}

    def rate(self, move: Any, closely: bool) -> float:
        value, fatal = self._rated[move]
        if not fatal:
            return value
        stake = TetrominoJudge.stake * sum(map(abs, self._weights)) / sum(map(abs, _WEIGHTS))
        return with_risk(value, fatal, self._rated, stake or 1)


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

    On a tie it takes the first. It ends the game only when it must. Like the papers' agents, it knows only the falling
    piece, so it never holds.

    Args:
        weights: A name in `WEIGHTS`, nine numbers, or a dict from features' names to numbers.
    """
    return Weighted(weights)
