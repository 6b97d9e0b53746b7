"""A Felt Mahjong player that never looks under a tile.

Finishing a triple that is in sight cannot hurt. The only real choice is where to dig when there is none, and the
rule below is within a hair of the best possible one, which benchmarks/mahjong_ceiling.py computes.
"""

from typing import cast

from nbgames.agents.baseline import check_playing
from nbgames.agents.mahjong.goals import winning_line
from nbgames.rules.actions import Pick
from nbgames.rules.mahjong.game import MahjongGame, Tile


def play(game: MahjongGame) -> Pick:
    """The pick that most likely leads to a win, judged by the free tiles and the tray alone.

    On a fanned table, where every tile can be seen, it follows a winning line.
    """
    check_playing(game)
    if line := winning_line(game):
        return cast(Pick, line[0])
    tray = game.tray
    room = game.tray_size - len(tray)
    free = [tile for tile in game.tiles if tile.free]
    by_kind: dict[str, list[Tile]] = {}
    for tile in free:
        by_kind.setdefault(tile.kind, []).append(tile)

    def promise(tile: Tile) -> tuple[int, ...]:
        held, in_sight = tray.count(tile.kind), by_kind[tile.kind]
        if 3 - held <= min(len(in_sight), room):
            return (2, held, tile.layer)
        seen, covering = held + len(in_sight), sum(other.layer > 0 for other in in_sight)
        if room <= 2:  # after this pick there is room only for the third of a pair, so make a pair
            return (tile.layer > 0, held, tile.layer, seen, covering)
        # A tall stack hides most, a kind that is seen twice leaves soonest, and each new kind is one more chance.
        return (tile.layer > 0, min(2, tile.layer), seen, -held, covering)

    return Pick(max(free, key=promise).id)
