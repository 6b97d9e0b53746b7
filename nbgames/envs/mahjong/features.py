"""The features of each pick in Felt Mahjong. They are worked out from observations, so nothing hidden gets in."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames.envs.mahjong.records import COVERED, SLOTS
from nbgames.envs.spaces import Observation
from nbgames.rules.mahjong.board import MAX_TILES

NAMES = ("points", "held", "free", "under", "covering", "triple", "room", "lost")
LIMITS = (3, 2, MAX_TILES, MAX_TILES, MAX_TILES, 1, SLOTS, 1)


def measure(seen: Observation, free: NDArray[np.bool_]) -> NDArray[np.float32]:
    """A table for each game of a batch. `free` is its action masks."""
    tiles, room = seen["tiles"], seen["room"]
    offsets = (COVERED + 1) * np.arange(len(tiles))[:, None]
    kinds = tiles + offsets  # so that one count serves all games

    def of_its_kind(counted: Any) -> Any:
        return np.bincount(counted.ravel(), minlength=(COVERED + 1) * len(tiles))[kinds]

    ids = np.arange(tiles.shape[1])
    # A stack's covered tiles come just before its free one, and after a tile that is free or gone.
    last_uncovered = np.maximum.accumulate(np.where(free | (tiles == 0), ids, -1), axis=1)
    under = np.diff(last_uncovered, axis=1, prepend=-1) - 1
    held, in_sight = of_its_kind(seen["tray"] + offsets), of_its_kind(kinds[free])
    matches = held == 2
    room_after = room - 1 + 3 * matches
    triple = 3 - held <= np.minimum(in_sight, room)
    columns = 3 * matches, held, in_sight, under, of_its_kind(kinds[free & (under > 0)]), triple, room_after
    table = np.stack([*columns, room_after == 0], axis=-1, dtype=np.float32)
    table[~free] = 0
    return table
