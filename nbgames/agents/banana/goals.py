"""The search for a win in a game of Banana Merge that has a goal."""

from collections.abc import Iterator

from nbgames.agents.goals import Guide, Line, search_ahead
from nbgames.rules import BananaGame, Drop
from nbgames.rules.banana.board import SPOTS, WIDTH, merge
from nbgames.rules.goals import missing

_BLOCK_COST = 9  # in points, of a block that is still to be cleared


def winning_line(game: BananaGame, peek: bool = False) -> Line | None:
    """Drops that reach the game's goal, if the search finds any."""
    return search_ahead(game, Guide(lambda game, *_: distinct_drops(game), _nearness, 12_000), peek)


def distinct_drops(game: BananaGame) -> Iterator[Drop]:
    """The drops worth trying. Of those in one column that touch nothing of their colour, one stands for all."""
    for piece, bunch in enumerate(game.queue):
        kin = sum(1 << index for index, block in enumerate(game.cells) if block and block.color == bunch.color)
        near_kin = kin << 1 | kin >> 1 | kin << WIDTH | kin >> WIDTH
        plain_columns = set()
        for (row, column), spot in reversed(SPOTS[bunch.shape].items()):
            if spot.bits & game.taken:
                continue
            if not spot.bits & near_kin:
                if column in plain_columns:
                    continue
                plain_columns.add(column)
            yield Drop(piece, row, column)


def _nearness(game: BananaGame, left: int) -> float:
    asked = missing(game)
    points = _merge_waiting(game) - asked["score"] if "score" in asked else 0
    return points - _BLOCK_COST * asked.get("clear", 0)


def _merge_waiting(game: BananaGame) -> int:
    """The points of the pairs that gravity has made, which the next move will merge."""
    return sum(block.value for *_, block in merge(list(game.cells)))
