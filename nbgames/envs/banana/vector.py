"""Many games of Banana Merge at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames.envs.banana import records
from nbgames.envs.banana.env import BananaEnv
from nbgames.envs.spaces import Observation
from nbgames.envs.vector import CompiledVectorEnv
from nbgames.rules.banana.board import HEIGHT, WIDTH, read_pieces
from nbgames.rules.banana.game import QUEUE_LENGTH, BananaGame


class BananaVectorEnv(CompiledVectorEnv[BananaGame]):
    """Many games of `nbgames/BananaMerge-v0`."""

    _single_class = BananaEnv
    _folder = "banana"

    def _pack_start(self, example: BananaGame) -> Any:
        return records.pack(example)

    def _pack_pieces(self, pieces: Any) -> NDArray[Any]:
        return records.piece_numbers(read_pieces(pieces))

    def _unpack(self, record: Any, given: NDArray[Any], new: BananaGame) -> BananaGame:
        return records.unpack(record, given, new)

    def _observe(self) -> Observation:
        count = self.num_envs
        boards, queues = np.empty((count, HEIGHT, WIDTH, 2), np.int64), np.empty((count, QUEUE_LENGTH, 3), np.int64)
        left = np.empty((count, 3), np.int64)
        self._kernels.observe(self._games, boards.reshape(count, -1), queues, left)
        return {"board": boards, "queue": queues, "left": left}
