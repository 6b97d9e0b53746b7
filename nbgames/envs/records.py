"""What the NumPy record of every compiled game holds."""

from typing import Any, TypeVar, cast

import numpy as np

from nbgames.rules.fields import Field
from nbgames.rules.game import Game
from nbgames.rules.saving import from_document, to_document

G = TypeVar("G", bound=Game)

# A record's "chance": its own generator and seed, the next episode's seed, and the generator of those after it.
DEAL, SEED, NEXT_SEED, LATER_SEEDS = range(4)
LEAVE_ALONE = -1  # in place of an action


def game_record(*fields: Any) -> np.dtype[Any]:
    shared = [
        ("chance", np.uint64, 4),
        *[(name, np.int64) for name in ("score", "moves_made", "steps")],
        *[(name, np.int64) for name in ("given_at", "given_end")],  # its stretch of the given pieces
        ("setup", np.int64),  # which options it was started with
        ("has_board", np.bool_),  # a board was given, so none is dealt
        ("over", np.bool_),  # the rules have ended the game
        ("finished", np.bool_),  # a step has reported the episode's end, so the next one starts anew
    ]
    return np.dtype([*shared, *fields], align=True)


def restored(new: G, record: Any, state: dict[str, Any]) -> G:
    """The rules game in a record. `new` has its seed and its options, and `state` is in the saved form."""
    shared = {"chance": f"{record['chance'][DEAL]:x}", **{name: int(record[name]) for name in ("score", "moves_made")}}
    return cast(G, from_document(Field(to_document(new) | shared | state, "a vector's game")))
