"""A rough chance to win at Felt Mahjong, from the free tiles, the tray and the count of what is covered.

The player takes the triples in sight and then digs. The game goes on if, for some kind, the tiles that are missing turn
up while the tray still has room for its triple. That comes close to the exact chances of
benchmarks/mahjong_ceiling.py.
"""

from collections import Counter
from math import comb

from nbgames.rules.actions import Pick
from nbgames.rules.goals import missing, moves_left
from nbgames.rules.mahjong.game import MahjongGame

SLOT = 1.25  # the tiles that a free slot is worth turning up, since the player can still choose where to dig


def chance_after(game: MahjongGame, pick: Pick) -> float:
    """The chance from 0 to 1 after a pick that does not end the game, before the tile under it is seen."""
    index, stacks = game.stack_of(pick), game.stacks
    covered = Counter(kind for stack in stacks for kind in stack[:-1])
    held = Counter([*game.tray, stacks[index][-1]])
    free: dict[str, list[int]] = {}  # for each kind, how many tiles lie under each of its free ones, most last
    for stack in sorted(filter(None, stacks[:index] + stacks[index + 1 :]), key=len):
        free.setdefault(stack[-1], []).append(len(stack) - 1)
    unseen, picks, collected = int(len(stacks[index]) > 1), 1, 0

    while kind := _next_triple(held, free, game.tray_size):
        taken = [free[kind].pop() for _ in range(3 - held.pop(kind, 0))]
        unseen, picks, collected = unseen + sum(map(bool, taken)), picks + len(taken), collected + 3
        if missing(game).keys() == {"score"} and collected >= missing(game)["score"]:
            return float(picks <= (moves_left(game) or picks))

    room, hidden, risk = game.tray_size - held.total(), covered.total(), 1.0
    if not hidden:
        return float(room == game.tray_size)
    for kind, count in covered.items():
        if (spare := room - (3 - held[kind])) >= 0:
            needed = 3 - held[kind] - len(free.get(kind, ()))
            share = 1.0 if unseen + spare >= hidden else min(unseen + SLOT * spare, hidden - 0.5) / hidden
            risk *= sum(comb(count, few) * share**few * (1 - share) ** (count - few) for few in range(needed))
    return 1 - risk


def _next_triple(held: Counter[str], free: dict[str, list[int]], tray_size: int) -> str | None:
    """A kind whose triple is in sight and fits, with the most tiles in the tray."""
    room = tray_size - held.total()
    ready = [kind for kind in sorted({*held, *free}) if 3 - held[kind] <= min(len(free.get(kind, ())), room)]
    return max(ready, key=held.__getitem__, default=None)
