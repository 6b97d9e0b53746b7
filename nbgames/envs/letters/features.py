"""The features of the positions that Falling Letters' placements lead to."""

from itertools import pairwise

from nbgames.rules.actions import TilePlacement
from nbgames.rules.letters.game import LettersGame
from nbgames.rules.letters.well import EMPTY, HEIGHT, WIDTH

_CELLS = HEIGHT * WIDTH
NAMES = ("points", "words", "landing_height", "tiles", "height", "holes", "bumpiness", "lost")
LIMITS = (2.0**40, _CELLS, HEIGHT, _CELLS, HEIGHT, _CELLS, _CELLS, 1)


def measure(game: LettersGame, placement: TilePlacement) -> tuple[float, ...]:
    rows = [row for row, _ in game.target(placement)]
    after = game.copy()
    after.act(placement)
    stacks = [column.lstrip(EMPTY) for column in after.well.columns()]
    heights = list(map(len, stacks))
    holes = sum(stack.count(EMPTY) for stack in stacks)
    return (
        after.score - game.score,
        len(after.spelled) - len(game.spelled),
        HEIGHT - 1 - (min(rows) + max(rows)) / 2,
        sum(heights) - holes,
        max(heights),
        holes,
        sum(abs(left - right) for left, right in pairwise(heights)),
        after.status == "lost",
    )
