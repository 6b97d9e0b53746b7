"""Lesson 3: learning the weights."""

import math
from collections.abc import Iterator
from functools import partial
from numbers import Real
from statistics import pstdev, stdev
from typing import Any

from nbgames import agents
from nbgames.agents.tetromino.measures import read_weights
from nbgames.lessons.exercises import Case, Fault, mismatch, plain, shown
from nbgames.rules import TetrisGame

_GAMES, _PIECES = 5, 500
_SEARCH_SECONDS = 300  # the answer may be a search for the weights


def _judge_margin(lines: list[int], got: Any) -> Fault | None:
    """It allows for 1.96 in place of 2, for either kind of standard deviation, and for rounding."""
    least, expected = 1.96 * pstdev(lines) / math.sqrt(len(lines)), 2 * stdev(lines) / math.sqrt(len(lines))
    is_close = isinstance(plain(got), Real) and 0.99 * least <= got <= 1.01 * expected + 1e-9
    return None if is_close else mismatch(got, f"about {expected:.4g}")


def margin() -> Iterator[Case]:
    for lines in ([10, 30] * 15, [7] * 40, [game * game for game in range(100)]):
        yield Case((lines,), partial(_judge_margin, lines), about=f"on the {len(lines)} scores {shown(lines)}")


def _judge_three(got: Any) -> Fault | None:
    weights = read_weights(got)
    used = {name: round(weight, 2) for name, weight in weights._asdict().items() if weight}
    if len(used) > 3:
        return Fault(f"returned: {used}\nexpected: at most three weights that are not 0")
    player = agents.weighted(weights)
    for seed in range(_GAMES):
        game = TetrisGame(seed)
        while game.status == "playing" and game.moves_made < _PIECES:
            game.act(player(game))
        if game.status == "lost":
            return Fault(f"returned: {used}\nwhich lost the game with seed {seed} at piece {game.moves_made}", game)
    return None


def three_weights() -> Iterator[Case]:
    yield Case((), _judge_three, about=f"to last {_PIECES} pieces in each of {_GAMES} games", seconds=_SEARCH_SECONDS)


EXERCISES = {cases.__name__: cases for cases in (margin, three_weights)}
