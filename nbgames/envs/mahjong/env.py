"""The environment of Felt Mahjong."""

from typing import Any

import gymnasium
import numpy as np

from nbgames.envs.base import GameEnv, Observation, box
from nbgames.rules.actions import Action, Pick
from nbgames.rules.errors import BoardError, require_int
from nbgames.rules.mahjong.board import CODES, KINDS, MAX_TILES
from nbgames.rules.mahjong.game import HEIGHTS, MahjongGame, is_fanned

COVERED = len(KINDS) + 1
_SLOTS = 7


class MahjongEnv(GameEnv[MahjongGame]):
    """`nbgames/FeltMahjong-v0`. An action's number is a tile's id. It observes `"tiles"`, `"tray"` and `"room"`.

    Args:
        render_mode: `"ansi"`, `"rgb_array"`, or `"human"` for the game's widget in a notebook.
        max_tiles: The size of the action space, for typed boards with more than the 45 tiles of a deal.
        **options: Arguments for the rules game of every episode, such as `tray_size=`.
    """

    name = "mahjong"
    _reset_options = ("board", "tray_size", "time_limit", "goal")

    def __init__(self, render_mode: str | None = None, *, max_tiles: int = sum(HEIGHTS), **options: Any) -> None:
        self._max_tiles = require_int(max_tiles, "max_tiles", 3, MAX_TILES)
        super().__init__(render_mode, **options)

    def _all_actions(self, example: MahjongGame) -> list[Action]:
        return [Pick(tile) for tile in range(max(self._max_tiles, example.total))]

    def _spaces(self, example: MahjongGame) -> dict[str, gymnasium.Space[Any]]:
        return {
            "tiles": box(0, COVERED, (len(self.actions),)),
            "tray": box(0, len(KINDS), (_SLOTS,)),
            "room": box(0, _SLOTS, (1,)),
        }

    def _check(self, game: MahjongGame) -> None:
        if (tiles := sum(game.heights)) > len(self.actions):
            raise BoardError(
                f"the board has {tiles} tiles, but this environment has actions for {len(self.actions)}; "
                f"make it with max_tiles={tiles}"
            )

    def _observe(self, game: MahjongGame) -> Observation:
        tiles, fanned = [0] * len(self.actions), is_fanned(game)
        for first, stack in zip(game.first_ids, game.stacks, strict=True):
            if stack:
                under = [CODES[kind] for kind in stack[:-1]] if fanned else [COVERED] * (len(stack) - 1)
                tiles[first : first + len(stack)] = *under, CODES[stack[-1]]
        tray = [CODES[kind] for kind in game.tray]
        return {
            "tiles": np.array(tiles, np.int8),
            "tray": np.array(tray + [0] * (_SLOTS - len(tray)), np.int8),
            "room": np.array([game.tray_size - len(tray)], np.int8),
        }
