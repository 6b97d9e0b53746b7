"""The features of the position that an action of Banana Merge leads to. None depends on the piece that comes."""

from itertools import pairwise

from nbgames.rules.actions import Action
from nbgames.rules.banana.board import CELLS, HEIGHT, WIDTH, merge
from nbgames.rules.banana.game import BananaGame, Merged
from nbgames.rules.events import RowsCleared

NAMES = ("points", "merges", "rows", "waiting", "blocks", "height", "empty_columns", "bumpiness")
LIMITS = (2.0**48, len(CELLS), HEIGHT, 2.0**48, len(CELLS), HEIGHT, WIDTH, len(CELLS))


def measure(game: BananaGame, action: Action) -> tuple[float, ...]:
    after = game.copy()
    events = after.act(action)
    heights = [HEIGHT - after.cells[column::WIDTH].count(None) for column in range(WIDTH)]
    return (
        after.score - game.score,
        sum(isinstance(event, Merged) for event in events),
        sum(len(event.rows) for event in events if isinstance(event, RowsCleared)),
        sum(block.value for *_, block in merge(list(after.cells))),
        sum(heights),
        max(heights),
        heights.count(0),
        sum(abs(left - right) for left, right in pairwise(heights)),
    )
