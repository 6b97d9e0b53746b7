"""The search for a win in a game of Banana Merge that has a goal."""

from collections.abc import Iterator
from functools import cache

from nbgames.agents.goals import Guide, Line, search_ahead
from nbgames.rules import BananaGame, Drop
from nbgames.rules.banana.board import SPOTS, WIDTH, merge
from nbgames.rules.goals import missing

_BLOCK_COST = 9  # in points, of a block that is still to be cleared


def winning_line(game: BananaGame, peek: bool = False) -> Line | None:
    """Drops that reach the game's goal, if the search finds any."""
    return search_ahead(game, GUIDE, peek)


def distinct_drops(game: BananaGame) -> Iterator[Drop]:
    """The drops worth trying. Of those in one column that touch nothing of their colour, one stands for all."""
    return (drop for drop, stand_in in stand_ins(game) if drop is stand_in)


def stand_ins(game: BananaGame) -> Iterator[tuple[Drop, Drop]]:
    """Each legal drop, with the one that stands for it."""
    allowed = set(game.legal_actions()) if lists_own_actions(game) else None
    for piece, bunch in enumerate(game.queue):
        kin = sum(1 << index for index, block in enumerate(game.cells) if block and block.color == bunch.color)
        near_kin = kin << 1 | kin >> 1 | kin << WIDTH | kin >> WIDTH
        lowest: dict[int, Drop] = {}
        for bits, drop in _from_below(piece, bunch.shape):
            if not bits & game.taken and (allowed is None or drop in allowed):
                yield drop, drop if bits & near_kin else lowest.setdefault(drop.column, drop)


def lists_own_actions(game: BananaGame) -> bool:
    """Whether a user's subclass says which moves are legal."""
    return type(game).legal_actions is not BananaGame.legal_actions


@cache
def _from_below(piece: int, shape: str) -> list[tuple[int, Drop]]:
    """Each drop that stays on the board, with its spot's bits. Made once: actions are slow to build."""
    return [(spot.bits, Drop(piece, *first)) for first, spot in reversed(SPOTS[shape].items())]


def _nearness(game: BananaGame, left: int) -> float:
    asked = missing(game)
    points = _merge_waiting(game) - asked["score"] if "score" in asked else 0
    return points - _BLOCK_COST * asked.get("clear", 0)


def _merge_waiting(game: BananaGame) -> int:
    """The points of the pairs that gravity has made, which the next move will merge."""
    return sum(block.value for *_, block in merge(list(game.cells)))


GUIDE = Guide(lambda game, *_: distinct_drops(game), _nearness, 12_000)
