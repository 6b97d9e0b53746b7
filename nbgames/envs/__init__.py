"""Gymnasium environments of any game. Importing this registers the ids of the five."""

from nbgames._extras import require as _require

_require("gymnasium", "nbgames.envs")

from nbgames.envs.banana.env import BananaEnv  # noqa: E402
from nbgames.envs.base import GameEnv  # noqa: E402
from nbgames.envs.letters.env import LettersEnv  # noqa: E402
from nbgames.envs.mahjong.env import MahjongEnv  # noqa: E402
from nbgames.envs.making import make  # noqa: E402
from nbgames.envs.making import register as _register  # noqa: E402
from nbgames.envs.tetromino.env import BlockDropEnv, TetrisEnv  # noqa: E402
from nbgames.envs.tetromino.vector import BlockDropVectorEnv, TetrisVectorEnv  # noqa: E402

__all__ = [
    "BananaEnv",
    "BlockDropEnv",
    "BlockDropVectorEnv",
    "GameEnv",
    "LettersEnv",
    "MahjongEnv",
    "TetrisEnv",
    "TetrisVectorEnv",
    "make",
]


_register()
