"""A Gymnasium vector environment as Stable-Baselines3's. Importing this loads PyTorch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from stable_baselines3.common.vec_env import VecEnv

from nbgames.rules.errors import short_repr


class Sb3VecEnv(VecEnv):  # type: ignore[misc]
    """Stable-Baselines3 starts a game's next episode in the step that ends one, so here a partial reset follows it."""

    def __init__(self, vector_env: VectorEnv[Any, Any, Any]) -> None:
        if not isinstance(vector_env, VectorEnv):
            raise TypeError(f"for_sb3 takes what gymnasium.make_vec gives, not {short_repr(vector_env)}")
        if vector_env.metadata.get("autoreset_mode") == AutoresetMode.SAME_STEP:
            raise ValueError("for_sb3 starts new episodes itself; make the environment with the default autoreset_mode")
        self.vector_env = vector_env
        self._games: Any = vector_env.unwrapped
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
            last = observations
            observations, info = self.vector_env.reset(options={"reset_mask": ended.copy()})
            for index in np.flatnonzero(ended):
                infos[index]["terminal_observation"] = _row(last, index)
                self.reset_infos[index] = _row(info, index)
        return observations, rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self.vector_env.close()

    def get_images(self) -> Any:
        return self.vector_env.render()

    def has_attr(self, attr_name: str) -> bool:
        return attr_name == "action_masks" or bool(super().has_attr(attr_name))

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return self._chosen(self._games.get_attr(attr_name), indices)

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        chosen = set(self._get_indices(indices))
        old = self.get_attr(attr_name) if self.has_attr(attr_name) else [None] * self.num_envs
        self._games.set_attr(attr_name, [value if index in chosen else each for index, each in enumerate(old)])

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        return self._chosen(self._games.call(method_name, *args, **kwargs), indices)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def _chosen(self, values: Sequence[Any], indices: Any) -> list[Any]:
        return [values[index] for index in self._get_indices(indices)]

    def _each(self, info: dict[str, Any]) -> list[dict[str, Any]]:
        return [_row(info, index) for index in range(self.num_envs)]


def _row(batch: Any, index: Any) -> Any:
    """One game's part of an observation or an info, without the entries that Gymnasium marks as not its own."""
    if not isinstance(batch, dict):
        return batch[index]
    keys = [key for key in batch if not key.startswith("_") and (f"_{key}" not in batch or batch[f"_{key}"][index])]
    return {key: _row(batch[key], index) for key in keys}
