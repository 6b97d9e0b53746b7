"""The environment of Banana Merge."""

from typing import Any

import gymnasium
import numpy as np

from nbgames.envs.base import GameEnv, Mask, Observation, box, coming, coming_space
from nbgames.rules.actions import Action, Drop, Smash
from nbgames.rules.banana.board import CELLS, COLORS, HEIGHT, MAX_VALUE, SHAPES, SPOTS, WIDTH
from nbgames.rules.banana.game import HAMMERS, MAX_MOVES, QUEUE_LENGTH, SHUFFLES, BananaGame

_SHAPE_NAMES = tuple(SHAPES)
_SMASHES = QUEUE_LENGTH * len(CELLS)  # the number of the first smash


def _numbers(shape: str, color: str, value: int) -> list[int]:
    return [_SHAPE_NAMES.index(shape), COLORS.index(color) + 1, value]


class BananaEnv(GameEnv[BananaGame]):
    """`nbgames/BananaMerge-v0`. A drop's number is `70 * piece + 7 * row + column`.

    With `working_boosters=True`, 210 to 279 smash a cell and 280 shuffles.
    It observes `"board"`, `"queue"` and `"left"`.
    """

    name = "banana"
    _reset_options = ("board", "pieces", "moves", "goal")

    def _all_actions(self, example: BananaGame) -> list[Action]:
        actions: list[Action] = [Drop(piece, *cell) for piece in range(QUEUE_LENGTH) for cell in CELLS]
        if example.working_boosters:
            actions += [*(Smash(*cell) for cell in CELLS), "shuffle"]
        return actions

    def _spaces(self, example: BananaGame) -> dict[str, gymnasium.Space[Any]]:
        return {
            "board": box(0, [len(COLORS), MAX_VALUE], (HEIGHT, WIDTH, 2), np.int64),
            "queue": box([0, 1, 1], [len(SHAPES) - 1, len(COLORS), MAX_VALUE], (QUEUE_LENGTH, 3), np.int64),
            "left": box(0, [MAX_MOVES, HAMMERS, SHUFFLES], (3,), np.int64),
        }

    def _observe(self, game: BananaGame) -> Observation:
        queue = [_numbers(*bunch) for bunch in game.queue]
        return {
            "board": game.to_array(),
            "queue": np.array(queue, np.int64),
            "left": np.array([game.moves, game.hammers, game.shuffles], np.int64),
        }

    def _goal_spaces(self, example: BananaGame) -> dict[str, gymnasium.Space[Any]]:
        return super()._goal_spaces(example) | coming_space(len(SHAPES) - 1, len(COLORS), MAX_VALUE)

    def _observe_goal(self, game: BananaGame) -> Observation:
        pieces = coming(game, 3, lambda piece: _numbers(piece["shape"], piece["color"], piece["value"]))
        return super()._observe_goal(game) | {"coming": pieces}

    def _mask(self, game: BananaGame) -> Mask:
        if game.end_reason is not None or len(self.actions) > _SMASHES:
            return super()._mask(game)
        mask, taken = bytearray(_SMASHES), game.taken
        for piece, bunch in enumerate(game.queue):
            for spot in SPOTS[bunch.shape].values():
                if not spot.bits & taken:
                    mask[piece * len(CELLS) + spot.indices[0]] = 1
        return np.frombuffer(mask, np.int8)
