"""The environment of Banana Merge."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames.agents.banana.goals import lists_own_actions
from nbgames.envs.banana import features
from nbgames.envs.banana.records import SMASHES, pack, piece_numbers
from nbgames.envs.base import GameEnv
from nbgames.envs.loading import has_numba, kernels
from nbgames.envs.planes import Parts, on_log_scale, one_hot
from nbgames.envs.spaces import Mask, Observation, Spaces, box, coming, coming_space
from nbgames.rules.actions import Action, Drop, Smash
from nbgames.rules.banana.board import CELLS, COLORS, HEIGHT, MAX_VALUE, SHAPES, SPOTS, WIDTH
from nbgames.rules.banana.game import HAMMERS, MAX_MOVES, QUEUE_LENGTH, SHUFFLES, BananaGame
from nbgames.rules.events import Event

_USUAL_VALUES = (12, 16, 24, 32, 48, 64, 96, 128, 192, 256)


def _block_planes(colors: NDArray[Any], values: NDArray[Any]) -> Parts:
    """Only equal values merge, so the usual ones count as kinds."""
    return [one_hot(colors, range(1, len(COLORS) + 1)), one_hot(values, _USUAL_VALUES), on_log_scale(values, MAX_VALUE)]


class BananaEnv(GameEnv[BananaGame]):
    """`nbgames/BananaMerge-v0`. A drop's number is `70 * piece + 7 * row + column`.

    With `working_boosters=True`, 210 to 279 smash a cell and 280 shuffles.
    It observes `"board"`, `"queue"` and `"left"`.
    """

    name = "banana"
    feature_names = features.NAMES
    _feature_limits = features.LIMITS
    _reset_options = ("board", "pieces", "moves", "goal")

    def _all_actions(self, example: BananaGame) -> list[Action]:
        actions: list[Action] = [Drop(piece, *cell) for piece in range(QUEUE_LENGTH) for cell in CELLS]
        if example.working_boosters:
            actions += [*(Smash(*cell) for cell in CELLS), "shuffle"]
        return actions

    def _spaces(self, example: BananaGame) -> Spaces:
        return {
            "board": box(0, [len(COLORS), MAX_VALUE], (HEIGHT, WIDTH, 2), np.int64),
            "queue": box([0, 1, 1], [len(SHAPES) - 1, len(COLORS), MAX_VALUE], (QUEUE_LENGTH, 3), np.int64),
            "left": box(0, [MAX_MOVES, HAMMERS, SHUFFLES], (3,), np.int64),
        }

    def _observe(self, game: BananaGame) -> Observation:
        return {
            "board": game.to_array(),
            "queue": piece_numbers(game.queue),
            "left": np.array([game.moves, game.hammers, game.shuffles], np.int64),
        }

    def _goal_spaces(self, example: BananaGame) -> Spaces:
        return super()._goal_spaces(example) | coming_space(len(SHAPES) - 1, len(COLORS), MAX_VALUE)

    def _observe_goal(self, game: BananaGame) -> Observation:
        pieces = coming(game, 3, lambda piece: list(*piece_numbers([(piece["shape"], piece["color"], piece["value"])])))
        return super()._observe_goal(game) | {"coming": pieces}

    def _plane_parts(self, seen: Observation) -> tuple[Parts, Parts]:
        pieces = np.concatenate([seen[key] for key in ("queue", "coming") if key in seen], axis=1)
        shapes = one_hot(pieces[..., 0], range(len(SHAPES))) & (pieces[:, None, :, 1] > 0)
        left = [on_log_scale(seen["left"][:, 0], MAX_MOVES), seen["left"][:, 1:] / (HAMMERS, SHUFFLES)]
        board = _block_planes(seen["board"][..., 0], seen["board"][..., 1])
        return board, [shapes, *_block_planes(pieces[..., 1], pieces[..., 2]), *left]

    def _mask(self, game: BananaGame) -> Mask:
        if game.end_reason is not None or len(self.actions) > SMASHES or lists_own_actions(game):
            return super()._mask(game)
        mask, taken = bytearray(SMASHES), game.taken
        for piece, bunch in enumerate(game.queue):
            for spot in SPOTS[bunch.shape].values():
                if not spot.bits & taken:
                    mask[piece * len(CELLS) + spot.indices[0]] = 1
        return np.frombuffer(mask, np.int8)

    def _apply(self, game: BananaGame, number: int) -> list[Event] | None:
        if lists_own_actions(game) and self.actions[number] not in game.legal_actions():
            return None
        return super()._apply(game, number)

    def _features(self, game: BananaGame) -> NDArray[np.float32]:
        mask, table = self._mask(game).view(np.bool_), np.zeros((len(self.actions), len(features.NAMES)), np.float32)
        if has_numba() and type(game) is BananaGame:  # a user's subclass may add to `act`
            kernels("banana").afterstates(pack(game), mask[None], table[None])
        else:
            for number in np.flatnonzero(mask):
                table[number] = features.measure(game, self.actions[number])
        return table
