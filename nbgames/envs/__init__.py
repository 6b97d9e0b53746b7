"""Gymnasium environments of the five games. Importing this registers their ids."""

from nbgames._extras import require as _require

_gymnasium = _require("gymnasium", "nbgames.envs")

from nbgames import registry as _registry  # noqa: E402
from nbgames.envs.banana import BananaEnv  # noqa: E402
from nbgames.envs.base import GameEnv  # noqa: E402
from nbgames.envs.letters import LettersEnv  # noqa: E402
from nbgames.envs.mahjong import MahjongEnv  # noqa: E402
from nbgames.envs.making import Keywords as _Keywords  # noqa: E402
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
]


def _register() -> None:
    for entry in _registry.GAMES.values():
        _gymnasium.register(
            entry.env_id,
            entry_point=f"{__name__}:{entry.env.partition(':')[2]}",
            vector_entry_point=entry.vector_env and f"{__name__}:{entry.vector_env.partition(':')[2]}",
            # These two wrappers would hide `action_masks` and slow each step. The environments check for themselves.
            order_enforce=False,
            disable_env_checker=True,
            kwargs=_Keywords(),
        )


_register()
