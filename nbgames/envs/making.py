"""Making environments: by id, by class, and many at once."""

from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from nbgames import registry
from nbgames._extras import require
from nbgames.envs.specs import keywords_for
from nbgames.rules.game import Game

# These two wrappers would hide `action_masks` and slow each step. The environments check for themselves.
_UNWRAPPED: dict[str, Any] = {"order_enforce": False, "disable_env_checker": True}


def register() -> None:
    for entry in registry.GAMES.values():
        vector = entry.vector_env and f"nbgames.{entry.vector_env}"
        gymnasium.register(str(entry.env_id), f"nbgames.{entry.env}", vector_entry_point=vector, **_UNWRAPPED)


def make(game: str | type[Game], **options: Any) -> gymnasium.Env[Any, Any]:
    """The Gymnasium environment of any game: one of the five, a subclass of one, or a game of your own.

    Args:
        game: Its short name or its class.
        **options: As for `gymnasium.make`: the environment's arguments, the game's own, and `max_episode_steps`.
    """
    entry = registry.find(game)
    if entry.env_id is not None:
        return gymnasium.make(entry.env_id, **options)
    keywords = keywords_for(entry.rules_class(), options)
    spec = EnvSpec(f"nbgames/{entry.name}-v0", f"nbgames.{entry.env}", kwargs=keywords, **_UNWRAPPED)
    return gymnasium.make(spec, **options)


def for_sb3(vector_env: gymnasium.vector.VectorEnv[Any, Any, Any]) -> Any:
    """What `gymnasium.make_vec` gives, as a `VecEnv` of Stable-Baselines3, with the masks that MaskablePPO asks for."""
    require("stable_baselines3", "for_sb3", "sb3")
    from nbgames.envs.sb3 import Sb3VecEnv

    return Sb3VecEnv(vector_env)
