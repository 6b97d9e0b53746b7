"""Comparing moves by playing each one out at random, where chance or hidden state leaves nothing sure."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from nbgames.agents.judging import with_risk
from nbgames.agents.own.lines import DISCOUNT
from nbgames.rules.chance import Rng
from nbgames.rules.game import Game
from nbgames.rules.turns import after_turn

DEPTH = 12  # turns of one rollout
TIE_BREAK = 0.01  # a stake that only prefers the later of two ends with the same points
SAMPLES = 24  # of a hidden state, which costs the author's `sample_hidden` and two pictures each


class Rollouts(NamedTuple):
    """How the moves that were tried did.

    Attributes:
        means: The mean of each one's rollouts, in points.
        fatal: Those that lost at once in every rollout.
        stake: What a win adds to a rollout, and a loss takes from it.
    """

    means: dict[Any, float]
    fatal: set[Any]
    stake: float

    def best(self) -> list[Any]:
        top = max(self.means.values())
        return [move for move, mean in self.means.items() if mean == top]

    def numbers(self) -> dict[Any, float]:
        """The means, but with a move that surely loses at once below all others."""
        rated = {move: (mean, move in self.fatal) for move, mean in self.means.items()}
        return {move: with_risk(mean, is_fatal, rated, self.stake) for move, (mean, is_fatal) in rated.items()}


def roll_out(game: Game, moves: Sequence[Any], turns: int, hides: bool, can_be_won: bool) -> Rollouts:
    """Compare the moves in about so many turns in all."""
    chance = Rng.from_seed(f"general:{game.moves_made}")
    tried = chance.shuffled(moves)[:turns]  # shuffled, so that a tie does not repeat one move for ever
    each = turns // len(tried)
    # Where something is hidden, seeing more of what it may be counts for more than seeing far.
    depth = min(DEPTH, max(1, each // SAMPLES) if hides else each)
    seeds = [chance.bits() for _ in range(min(SAMPLES, each) if hides else each // depth)]
    # Each move meets the same luck, so that the comparison needs fewer rollouts.
    samples = [(game.sample_hidden(seed), seed) for seed in seeds]
    results = {move: [_rollout(sample, move, seed, depth) for sample, seed in samples] for move in tried}
    every = [rollout for rollouts in results.values() for rollout in rollouts]
    # A game for points that is about to end whatever is played has only those points left to lose.
    is_ending = not can_be_won and all(ending for _, ending in every)
    stake = TIE_BREAK if is_ending else 1 + 2 * max(abs(points) for points, _ in every)
    means = {move: fmean(points + stake * ending for points, ending in results[move]) for move in tried}
    fatal = {move for move in tried if not is_ending and all(ending == -1 for _, ending in results[move])}
    return Rollouts(means, fatal, stake)


def _rollout(game: Game, move: Any, seed: int, depth: int) -> tuple[float, float]:
    """The points that follow a move, and 1 for a win or -1 for a loss. What comes later counts less."""
    chance, points = Rng(seed), 0.0
    for turn in range(depth):
        if turn:
            move = chance.choice(game.legal_actions() or [None])
        before, game = game.score, after_turn(game, move)
        points += (game.score - before) * DISCOUNT**turn
        if game.end_reason is not None:
            return points, (1 if game.status == "won" else -1) * DISCOUNT**turn
    return points, 0
