"""Making environments: by id, by class, and many at once."""

import copy
from collections.abc import Iterator
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec, VectorizeMode

from nbgames import registry
from nbgames._extras import require
from nbgames.envs.batches import MAX_ENVS
from nbgames.envs.specs import keywords_for
from nbgames.rules.arguments import Remembered
from nbgames.rules.errors import require_int
from nbgames.rules.game import Game
from nbgames.rules.letters.wordlists import read_words


class Keywords(dict[str, Any]):
    """The `kwargs` of our registered specs, through which `make_vec` passes its arguments.

    For a `SyncVectorEnv` it lists `num_envs` functions before it calls any code of ours, so the number is checked here.
    For a compiled game it would refuse `wrappers=` and `vector_kwargs=`, so these are passed on among the options.
    """

    has_compiled = False

    def pop(self, key: str, *default: Any) -> Any:
        value = super().pop(key, *default)
        if key == "vectorization_mode" and value not in (None, "vector_entry_point", VectorizeMode.VECTOR_ENTRY_POINT):
            self.has_compiled = False
        if key in ("wrappers", "vector_kwargs") and value and self.has_compiled:
            self[key] = value
            return ()
        return require_int(value, key, 1, MAX_ENVS) if key == "num_envs" else value

    def copy(self) -> "Keywords":
        return copy.copy(self)  # for the spec of what is made, from which it can be made again

    def update(self, *others: Any, **more: Any) -> None:
        for key, value in dict(*others, **more).items():
            # The first environment would use a file or an iterator up.
            if key in ("words", "spell") and hasattr(value, "read"):
                self[key] = read_words(value)
            else:
                self[key] = Remembered(value) if isinstance(value, Iterator) else value


# These two wrappers would hide `action_masks` and slow each step. The environments check for themselves.
_UNWRAPPED: dict[str, Any] = {"order_enforce": False, "disable_env_checker": True}


def register() -> None:
    for entry in registry.GAMES.values():
        vector, keywords = entry.vector_env and f"nbgames.{entry.vector_env}", Keywords()
        keywords.has_compiled = vector is not None
        gymnasium.register(
            str(entry.env_id), f"nbgames.{entry.env}", vector_entry_point=vector, kwargs=keywords, **_UNWRAPPED
        )


def make(game: str | type[Game], **options: Any) -> gymnasium.Env[Any, Any]:
    """The Gymnasium environment of any game: one of the five, a subclass of one, or a game of your own.

    Args:
        game: Its short name or its class.
        **options: As for `gymnasium.make`: the environment's arguments, the game's own, and `max_episode_steps`.
    """
    entry = registry.find(game)
    if entry.env_id is not None:
        return gymnasium.make(entry.env_id, **options)
    keywords = Keywords(keywords_for(entry.rules_class(), options))
    spec = EnvSpec(f"nbgames/{entry.name}-v0", f"nbgames.{entry.env}", kwargs=keywords, **_UNWRAPPED)
    return gymnasium.make(spec, **options)


def for_sb3(vector_env: gymnasium.vector.VectorEnv[Any, Any, Any]) -> Any:
    """What `gymnasium.make_vec` gives, as a `VecEnv` of Stable-Baselines3, with the masks that MaskablePPO asks for."""
    require("stable_baselines3", "for_sb3", "sb3")
    from nbgames.envs.sb3 import Sb3VecEnv

    return Sb3VecEnv(vector_env)
