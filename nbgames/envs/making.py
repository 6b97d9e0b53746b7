"""Making environments: by id, by class, and many at once."""

from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from nbgames import registry
from nbgames._extras import require
from nbgames.envs.board.opponent import read_opponent
from nbgames.envs.specs import ClassName, keywords_for
from nbgames.rules.dealing import takes_option
from nbgames.rules.game import Game

# These two wrappers would hide `action_masks` and slow each step. The environments check for themselves.
_UNWRAPPED: dict[str, Any] = {"order_enforce": False, "disable_env_checker": True}


def register() -> None:
    for entry in registry.GAMES.values():
        vector = entry.vector_env and f"nbgames.{entry.vector_env}"
        gymnasium.register(str(entry.env_id), f"nbgames.{entry.env}", vector_entry_point=vector, **_UNWRAPPED)


def make(game: str | type[Game], **options: Any) -> gymnasium.Env[Any, Any]:
    """The Gymnasium environment of any game: one of the five, a subclass of one, or a game of your own.

    A `BoardGame` needs `opponent=agent`, who plays all seats but the learner's. That is the first of `players`, or
    `seat=`: a player, or several from which each episode draws one. The reward is the learner's `result`, at the end.

    Args:
        game: Its short name or its class.
        **options: As for `gymnasium.make`: the environment's arguments, the game's own, and `max_episode_steps`.
    """
    entry = registry.find(game)
    # Both are checked here, since Gymnasium would add all the keywords to the message.
    if entry.has_players:
        read_opponent(options.get("opponent"), entry.name)
    elif "opponent" in options and not takes_option(entry.rules_class(), "opponent"):
        raise TypeError(f"{entry.name} has one player, so it takes no opponent; a game for several is a BoardGame")
    if entry.env_id is not None:
        return gymnasium.make(entry.env_id, **options)
    keywords = keywords_for(entry.rules_class(), options)
    spec = EnvSpec(f"nbgames/{entry.name}-v0", f"nbgames.{entry.env}", kwargs=keywords, **_UNWRAPPED)
    return gymnasium.make(spec, **options)


def make_aec(game: str | type[Game], **options: Any) -> Any:
    """The PettingZoo environment of a `BoardGame`, whose agents are its players. Each is paid its `result`, at the end.

    Args:
        game: Its class.
        **options: As for `make`, without `opponent` and `seat`. Here `observations` is `"planes"` by default.
    """
    entry = registry.find(game)
    if not entry.has_players:
        raise TypeError(f"{entry.name} has one player, and make_aec needs a BoardGame; use envs.make")
    if taken := sorted(options.keys() & {"opponent", "seat"}):
        raise TypeError(f"make_aec leaves all seats to you, so it takes no {taken[0]}; envs.make does")
    require("pettingzoo", "make_aec")
    from nbgames.envs.board.aec import AecEnv

    return AecEnv(_rules=ClassName.of(entry.rules_class()), **options)


def for_sb3(vector_env: gymnasium.vector.VectorEnv[Any, Any, Any]) -> Any:
    """What `gymnasium.make_vec` gives, as a `VecEnv` of Stable-Baselines3, with the masks that MaskablePPO asks for."""
    require("stable_baselines3", "for_sb3", "sb3")
    from nbgames.envs.sb3 import Sb3VecEnv

    return Sb3VecEnv(vector_env)
