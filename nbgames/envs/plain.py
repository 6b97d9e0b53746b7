"""When plain games in a `SyncVectorEnv` stand in for compiled ones, and how they go on from where those stand."""

from collections.abc import Mapping
from typing import Any

from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers import TimeLimit

from nbgames.envs.base import GameEnv


def needs_plain_games(render_mode: Any, options: Mapping[str, Any]) -> bool:
    """Whether `make_vec` is asked for something that only a `SyncVectorEnv` can do."""
    for_gymnasium = options.keys() & {"wrappers", "vector_kwargs", "disable_env_checker"}
    keeps_frames = str(render_mode).endswith("_list")
    return bool(for_gymnasium) or keeps_frames or options.get("goal") is not None


def resumed(envs: list[GameEnv[Any]], records: Any, max_steps: int | None) -> SyncVectorEnv:
    """Gymnasium has no public way to start in the middle of episodes, so this sets three of its own attributes."""
    limited = envs if max_steps is None else [TimeLimit(env, max_steps) for env in envs]
    plain = SyncVectorEnv([iter(limited).__next__] * len(envs))
    if envs[0]._game is not None:
        vars(plain).update(_env_obs=[env.observe(env.game) for env in envs], _autoreset_envs=records["finished"].copy())
        for env, steps in zip(limited, records["steps"].tolist(), strict=True):
            vars(env)["_elapsed_steps"] = steps
    return plain
