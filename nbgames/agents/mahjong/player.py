"""A Felt Mahjong player that never looks under a tile.

Finishing a triple that is in sight cannot hurt. The only real choice is where to dig when there is none, and the
rule below is within a hair of the best possible one, which benchmarks/mahjong_ceiling.py computes.
"""

from typing import Any

from nbgames.agents.baseline import check_playing
from nbgames.agents.judging import Judge
from nbgames.agents.mahjong.chances import chance_after
from nbgames.agents.mahjong.goals import winning_line
from nbgames.rules.actions import Pick
from nbgames.rules.mahjong.game import MahjongGame, Tile, is_fanned

WON, HOPELESS, LOST = 100, 1, 0


def play(game: MahjongGame) -> Pick:
    """The pick that most likely leads to a win, judged by the free tiles and the tray alone.

    On a fanned table, where every tile can be seen, it follows a winning line.
    """
    choice: Pick = MahjongJudge(game).choice
    return choice


class MahjongJudge(Judge[MahjongGame]):
    """A pick's number is the chance to win after it, in percent: a rough one, unless the table is fanned."""

    def __init__(self, game: MahjongGame) -> None:
        check_playing(game)
        self.game, self._line = game, winning_line(game)
        self.choice = self._line[0] if self._line else _by_rule(game)

    def rate(self, move: Any, closely: bool) -> float:
        after = self.game.sample_hidden(0).after(move)
        if after.end_reason is not None:
            return WON if after.status == "won" else LOST
        if not is_fanned(after):
            return HOPELESS + (WON - HOPELESS) * chance_after(self.game, move)
        if move == self.choice or not self._line:
            return WON if self._line else HOPELESS
        return WON if winning_line(after, shares=1 if closely else 4) else HOPELESS


def _by_rule(game: MahjongGame) -> Pick:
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
