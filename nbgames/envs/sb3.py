"""A Gymnasium vector environment as Stable-Baselines3's. Importing this loads PyTorch."""

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from stable_baselines3.common.env_util import is_wrapped
from stable_baselines3.common.vec_env import VecEnv

from nbgames.envs.base import GameEnv
from nbgames.envs.vector import CompiledVectorEnv


class Sb3VecEnv(VecEnv):  # type: ignore[misc]
    """Stable-Baselines3 starts a game's next episode in the step that ends one, so here a partial reset follows it."""

    def __init__(self, vector_env: VectorEnv[Any, Any, Any]) -> None:
        if not isinstance(vector_env, CompiledVectorEnv | SyncVectorEnv):
            raise TypeError(
                f"for_sb3 takes what gymnasium.make_vec gives by default, not {type(vector_env).__name__}; "
                "put Stable-Baselines3's own wrappers, such as VecNormalize, around its result"
            )
        if vector_env.metadata.get("autoreset_mode") == AutoresetMode.SAME_STEP:
            raise ValueError("for_sb3 starts new episodes itself; make the environment with the default autoreset_mode")
        self.vector_env = vector_env
        super().__init__(vector_env.num_envs, vector_env.single_observation_space, vector_env.single_action_space)

    def reset(self) -> Any:
        seeds, options = self._seeds, self._options
        if any(other != options[0] for other in options):
            raise ValueError("all games take the same options; give set_options one dict")
        observations, info = self.vector_env.reset(seed=seeds, options=dict(options[0]))
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = self._each(info)
        return observations

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, Any, Any, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.vector_env.step(self._actions)
        ended, infos = terminated | truncated, self._each({**info, "TimeLimit.truncated": truncated & ~terminated})
        if ended.any():
            for index in np.flatnonzero(ended):
                infos[index]["terminal_observation"] = deepcopy(_row(observations, index))
            observations, info = self.vector_env.reset(options={"reset_mask": ended.copy()})
            for index in np.flatnonzero(ended):
                self.reset_infos[index] = _row(info, index)
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self.vector_env.close()

    def get_images(self) -> Any:
        return self.vector_env.render()

    def has_attr(self, attr_name: str) -> bool:
        return attr_name in dir(GameEnv) or bool(super().has_attr(attr_name))

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        envs = self.vector_env
        if isinstance(envs, CompiledVectorEnv):
            return [envs._member(index, attr_name) for index in self._get_indices(indices)]
        return [envs.envs[index].get_wrapper_attr(attr_name) for index in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        for index in self._get_indices(indices):
            if isinstance(self.vector_env, CompiledVectorEnv):
                self.vector_env._set_member(index, attr_name, value)
            else:
                self.vector_env.envs[index].set_wrapper_attr(attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        if indices is None:
            return list(self.vector_env.call(method_name, *args, **kwargs))
        return [method(*args, **kwargs) for method in self.get_attr(method_name, indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        envs, chosen = self.vector_env, self._get_indices(indices)
        return [isinstance(envs, SyncVectorEnv) and is_wrapped(envs.envs[index], wrapper_class) for index in chosen]

    def _each(self, info: dict[str, Any]) -> list[dict[str, Any]]:
        return [_row(info, index) for index in range(self.num_envs)]


def _row(batch: Any, index: Any) -> Any:
    """One game's part of an observation or an info, without the entries that Gymnasium marks as not its own."""
    if not isinstance(batch, dict):
        return batch[index]
    keys = [key for key in batch if not key.startswith("_") and (f"_{key}" not in batch or batch[f"_{key}"][index])]
    return {key: _row(batch[key], index) for key in keys}
