"""The highest win rate that any player of Felt Mahjong can have without seeing the covered tiles.

    python -m benchmarks mahjong_ceiling        (a few minutes, about 1 GB)

It is an expectimax over all that matters in a position: for each kind, how many of its tiles are in the tray and
how many lie free on 0, 1 or 2 others. Two shortcuts lose nothing: a triple in sight that fits is taken at once, and
a tile that covers nothing is picked only for a triple. Each deal's value is exact; the deals are sampled.
"""

from itertools import product
from typing import Any

import numpy as np
from numba import njit, typed, types

from nbgames.rules import MahjongGame

DEALS = 50_000
TRAY_SIZE = 7

# A sort of kind: its tiles in the tray, then its free tiles on layers 0, 1 and 2.
_SORTS = sorted((sort for sort in product(range(4), repeat=4) if sum(sort) <= 3), key=sum)
SORTS = np.array(_SORTS)
UNSEEN = 3 - SORTS.sum(axis=1)
# A position is the number of kinds of each sort, then the tiles yet to be turned up on layers 0 and 1, then the tray.
PENDING = len(_SORTS)
TRAY = PENDING + 2
KEYS = np.random.default_rng(0).integers(0, 2**58, TRAY + 1)


def _changed(by: int) -> Any:
    """For each sort and place, the sort with so many more tiles in that place."""
    index = {sort: number for number, sort in enumerate(_SORTS)}
    return np.array([[index.get(tuple(sort + step), -1) for step in by * np.eye(4, dtype=int)] for sort in SORTS])


MORE, FEWER = _changed(1), _changed(-1)


@njit  # type: ignore[untyped-decorator]
def take_triples(position: Any) -> None:
    for sort in range(PENDING - 1, -1, -1):  # those with most in the tray come first, and make room for the others
        while position[sort] and not UNSEEN[sort] and 3 - SORTS[sort, 0] <= TRAY_SIZE - position[TRAY]:
            position[sort] -= 1
            position[TRAY] -= SORTS[sort, 0]
            position[PENDING] += SORTS[sort, 2]
            position[PENDING + 1] += SORTS[sort, 3]


@njit  # type: ignore[untyped-decorator]
def chance_to_win(position: Any, known: Any) -> float:
    take_triples(position)
    key = covered = 0
    for sort in range(PENDING):
        covered += position[sort] * UNSEEN[sort]
    for index in range(TRAY + 1):
        key += position[index] * KEYS[index]
    layer = 1 if position[PENDING + 1] else 0 if position[PENDING] else -1
    if layer < 0 and (not covered or position[TRAY] == TRAY_SIZE - 1):
        return 1.0 if position[TRAY] == 0 else 0.0
    if key in known:
        return float(known[key])
    value = 0.0
    for sort in range(PENDING):
        if position[sort] and layer >= 0 and UNSEEN[sort]:  # chance turns a tile up
            after = position.copy()
            after[PENDING + layer] -= 1
            after[sort] -= 1
            after[MORE[sort, layer + 1]] += 1
            value += chance_to_win(after, known) * position[sort] * UNSEEN[sort] / covered
        elif position[sort] and layer < 0:  # the player digs
            for dug in (1, 2):
                if SORTS[sort, dug + 1]:
                    after = position.copy()
                    after[sort] -= 1
                    after[MORE[FEWER[sort, dug + 1], 0]] += 1
                    after[TRAY] += 1
                    after[PENDING + dug - 1] += 1
                    value = max(value, chance_to_win(after, known))
    known[key] = value
    return value


def position_of(game: MahjongGame) -> Any:
    """What a player sees of a new deal."""
    sorts = {tile.kind: [0, 0, 0, 0] for tile in game.tiles}
    for tile in game.tiles:
        sorts[tile.kind][tile.layer + 1] += tile.free
    return np.bincount([_SORTS.index(tuple(sort)) for sort in sorts.values()], minlength=TRAY + 1).astype(np.int8)


def main() -> None:
    known = typed.Dict.empty(types.int64, types.float64)
    values = np.array([chance_to_win(position_of(MahjongGame(seed)), known) for seed in range(DEALS)])
    error = 1.96 * values.std() / DEALS**0.5
    print(
        f"perfect play wins {100 * values.mean():.2f} ± {100 * error:.2f} % ({DEALS:,} deals, {len(known):,} positions)"
    )


if __name__ == "__main__":
    main()
