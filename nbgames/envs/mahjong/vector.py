"""Many games of Felt Mahjong at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames.envs.mahjong import features, records
from nbgames.envs.mahjong.env import MahjongEnv
from nbgames.envs.spaces import Observation
from nbgames.envs.vector import CompiledVectorEnv
from nbgames.rules.mahjong.game import MahjongGame


class MahjongVectorEnv(CompiledVectorEnv[MahjongGame]):
    """Many games of `nbgames/FeltMahjong-v0`."""

    _single_class = MahjongEnv
    _folder = "mahjong"

    def _pack_start(self, example: MahjongGame) -> Any:
        return records.pack_start(example)

    def _unpack(self, record: Any, given: NDArray[Any], new: MahjongGame) -> MahjongGame:
        return records.unpack(record, new)

    def _observe(self) -> Observation:
        sizes = {"tiles": len(self.actions), "tray": records.SLOTS, "room": 1}
        observation = {key: np.empty((self.num_envs, size), np.int8) for key, size in sizes.items()}
        self._kernels.observe(self._games, *observation.values())
        return observation

    def _features(self, masks: NDArray[np.bool_]) -> NDArray[np.float32]:
        return features.measure(self._observe(), masks)
