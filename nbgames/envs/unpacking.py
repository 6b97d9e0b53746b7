"""The way from compiled games to a `SyncVectorEnv` that goes on from where they stand."""

from typing import Any

from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers import TimeLimit

from nbgames.envs.base import GameEnv


def resumed(envs: list[GameEnv[Any]], records: Any, max_steps: int | None) -> SyncVectorEnv:
    """Gymnasium has no public way to start in the middle of episodes, so this sets three of its own attributes."""
    limited = envs if max_steps is None else [TimeLimit(env, max_steps) for env in envs]
    plain = SyncVectorEnv([iter(limited).__next__] * len(envs))
    if envs[0]._game is not None:
        vars(plain).update(_env_obs=[env.observe(env.game) for env in envs], _autoreset_envs=records["finished"].copy())
        for env, steps in zip(limited, records["steps"].tolist(), strict=True):
            vars(env)["_elapsed_steps"] = steps
    return plain
