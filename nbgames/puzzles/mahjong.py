"""Puzzles of Felt Mahjong: clear a fanned table with a small tray. A winning order of picks is laid out backwards."""

from nbgames.rules.actions import Pick
from nbgames.rules.chance import Rng
from nbgames.rules.goals import Goal
from nbgames.rules.mahjong.board import KINDS
from nbgames.rules.mahjong.game import MahjongGame

# For each grade: the kinds, the stacks, and the slots in the tray.
_GRADES = {1: (4, 5, 6), 2: (5, 5, 5), 3: (7, 6, 5), 4: (9, 6, 5), 5: (11, 7, 4)}
_TALLEST = 5


def make(rules: type[MahjongGame], seed: str, grade: int, chance: Rng) -> tuple[MahjongGame, list[Pick]] | None:
    kinds, count, tray_size = _GRADES[grade]
    stacks: list[list[str]] = [[] for _ in range(count)]
    places = []
    for kind in reversed(_order(chance.shuffled(KINDS)[:kinds], tray_size, chance)):
        index = chance.choice([index for index, stack in enumerate(stacks) if len(stack) < _TALLEST])
        places.append((index, len(stacks[index])))
        stacks[index].append(kind)
    if not all(stacks):
        return None
    board = " ".join("/".join(stack) for stack in stacks)
    game = rules(seed, board=board, tray_size=tray_size, time_limit=None, goal=Goal(clear=True))
    return game, [Pick(game.first_ids[index] + layer) for index, layer in reversed(places)]


def _order(kinds: list[str], tray_size: int, chance: Rng) -> list[str]:
    """An order of picks that never fills the tray."""
    held, order = dict.fromkeys(kinds, 0), []
    while held:
        room, has_pair = tray_size - sum(held.values()), 2 in held.values()
        # After the pick, some triple must still have room to be finished.
        kind = chance.choice(
            [kind for kind, count in held.items() if count == 2 or room > (1 if has_pair or count else 2)]
        )
        order.append(kind)
        held[kind] += 1
        if held[kind] == 3:
            del held[kind]
    return order
