"""Many games of BlockDrop 3D or Tetris at once."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames import registry
from nbgames.envs.spaces import Observation
from nbgames.envs.tetromino import records
from nbgames.envs.tetromino.env import BlockDropEnv, TetrisEnv, TetrominoEnv, kernels_follow
from nbgames.envs.vector import CompiledVectorEnv
from nbgames.rules.tetromino.bag import read_pieces
from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.rules.tetromino.settings import HOUSE_RULES
from nbgames.rules.tetromino.well import HEIGHT, KINDS, WIDTH


class TetrominoVectorEnv(CompiledVectorEnv[TetrominoGame]):
    _folder = "tetromino"
    _single: TetrominoEnv

    @classmethod
    def _follows(cls, options: Mapping[str, Any]) -> bool:
        rules: Any = registry.find(cls._single_class.name).rules_class()
        return kernels_follow(rules.settings.with_house_rules({name: options.get(name) for name in HOUSE_RULES}))

    @cached_property
    def _rules(self) -> Any:
        return records.pack_rules(self._single._example, self._single._by_key)

    def _pack_start(self, example: TetrominoGame) -> Any:
        return records.pack_start(example.well, example.level)

    def _pack_pieces(self, pieces: Any) -> NDArray[Any]:
        return np.array([KINDS.index(kind) for kind in read_pieces(pieces)], np.int8)

    def _unpack(self, record: Any, given: NDArray[Any], new: TetrominoGame) -> TetrominoGame:
        return records.unpack(record, given, new)

    def _observe(self) -> Observation:
        count = self.num_envs
        boards, pieces = np.empty((count, HEIGHT, WIDTH), np.int8), np.empty((count, 4), np.int8)
        nexts = np.empty(count, np.int64)
        self._kernels.observe(self._games, self._given, boards.reshape(count, -1), pieces, nexts)
        observation = {"board": boards, "piece": pieces}
        return observation | {"next": nexts} if self._single._example.settings.preview else observation

    def _info(self) -> dict[str, Any]:
        return {"lines": self._games["lines"].copy()}


class BlockDropVectorEnv(TetrominoVectorEnv):
    """Many games of `nbgames/BlockDrop-v0`."""

    _single_class = BlockDropEnv


class TetrisVectorEnv(TetrominoVectorEnv):
    """Many games of `nbgames/Tetris-v0`."""

    _single_class = TetrisEnv
