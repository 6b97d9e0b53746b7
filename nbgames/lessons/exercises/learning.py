"""Lesson 3: learning the weights."""

import math
from collections.abc import Iterator
from statistics import stdev
from typing import Any

from nbgames import agents
from nbgames.agents.tetromino.measures import read_weights
from nbgames.lessons.exercises import Case, Fault, near, shown
from nbgames.rules import TetrisGame

_GAMES, _PIECES = 5, 500
_SEARCH_SECONDS = 300  # the answer may be a search for the weights


def margin() -> Iterator[Case]:
    for lines in ([10, 30] * 15, [7] * 40, [game * game for game in range(100)]):
        expected = 2 * stdev(lines) / math.sqrt(len(lines))
        # The room allows for 1.96 in place of 2, and for either kind of standard deviation.
        yield Case((lines,), near(expected, 0.04 * expected + 1e-9), about=f"on the {len(lines)} scores {shown(lines)}")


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
