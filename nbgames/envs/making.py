"""Making environments: by id, by class, and many at once."""

from collections.abc import Iterator
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from nbgames import registry
from nbgames.rules.arguments import Remembered
from nbgames.rules.errors import require_int
from nbgames.rules.game import Game
from nbgames.rules.letters.wordlists import read_words

MAX_ENVS = 1_000_000


class Keywords(dict[str, Any]):
    """The `kwargs` of our registered specs, through which `make_vec` passes its arguments.

    For a `SyncVectorEnv` it lists `num_envs` functions before it calls any code of ours. A `vector_entry_point` would
    be told the number in time, but with one `make_vec` refuses `wrappers=` and `vector_kwargs=`.
    """

    def pop(self, key: str, *default: Any) -> Any:
        value = super().pop(key, *default)
        return require_int(value, key, 1, MAX_ENVS) if key == "num_envs" else value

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
        vector = entry.vector_env and f"nbgames.{entry.vector_env}"
        gymnasium.register(
            str(entry.env_id), f"nbgames.{entry.env}", vector_entry_point=vector, kwargs=Keywords(), **_UNWRAPPED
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
    spec = EnvSpec(
        f"nbgames/{entry.name}-v0", f"nbgames.{entry.env}", kwargs=Keywords(_rules=entry.rules), **_UNWRAPPED
    )
    return gymnasium.make(spec, **options)
