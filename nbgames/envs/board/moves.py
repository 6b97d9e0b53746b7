"""The action space of a board game whose author has not listed it."""

import inspect
from collections.abc import Callable
from functools import partial
from itertools import count, product
from typing import Any

from nbgames.rules.chance import Rng
from nbgames.rules.comparing import in_order
from nbgames.rules.errors import short_repr
from nbgames.rules.game import Default
from nbgames.rules.own.game import GridGame
from nbgames.rules.own.moves import is_cell
from nbgames.running import author

# The numbers of a trained policy's actions depend on these two.
POSITIONS = 400  # to find the moves in, and as many again to check them
LONGEST_GAME = 200


def lists_its_moves(game: GridGame) -> bool:
    return not isinstance(inspect.getattr_static(game, "all_actions"), Default)


def find_moves(example: GridGame, first: list[Any], deal: Callable[[int], GridGame]) -> list[Any]:
    """The `first` moves if random games show no others, and else all that they show, sorted.

    One new cell stands for the whole grid. If further games show still more, no sample can be trusted to have them all.
    """
    found, further = (author.muted(type(example), partial(_sample, deal, start)) for start in (0, POSITIONS))
    later = found.difference(first)
    if any(is_cell(move, example.rows, example.columns) for move in later):
        later.update(product(range(example.rows), range(example.columns)))
    moves = in_order(later.union(first)) if later else first
    if missing := further.difference(moves):
        raise unlisted(example, in_order(missing)[0])
    return moves


def unlisted(game: GridGame, move: Any) -> ValueError:
    return ValueError(
        f"{short_repr(move)} can be a legal move of {type(game).__name__}, but it is not in the action space; "
        "list every move that can ever be legal in the class's `all_actions`"
    )


def _sample(deal: Callable[[int], GridGame], first_seed: int) -> set[Any]:
    moves, rng, seeds = set[Any](), Rng.from_seed(f"moves:{first_seed}"), count(first_seed)
    game = deal(next(seeds))
    for _ in range(POSITIONS):
        moves.update(legal := game.legal_actions())
        game = game.after(rng.choice(legal)) if legal and game.moves_made < LONGEST_GAME else deal(next(seeds))
    return moves
