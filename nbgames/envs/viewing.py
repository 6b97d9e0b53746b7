"""Any position, as the wrappers around an environment would show it to a policy.

Wrappers may keep state, as a stack of frames does, and only `reset` and `step` are common to them all. So copies of
those that change observations are put around a stand-in, whose every step leads to the position in question.
"""

import copy
import pickle
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.vector import AsyncVectorEnv, VectorActionWrapper, VectorEnv, VectorObservationWrapper, VectorWrapper

from nbgames.envs.base import GameEnv
from nbgames.envs.vector import CompiledVectorEnv
from nbgames.rules.errors import short_repr
from nbgames.rules.game import Game


class _Layer(NamedTuple):
    """A wrapper without what it wraps. Unlike Stable-Baselines3's wrappers, this can be copied and pickled."""

    kind: type
    state: dict[str, Any]
    inner: str = "env"  # the attribute for what it wraps


class _StandIn:
    env: Any

    def __getattr__(self, name: str) -> Any:
        return getattr(self.env, name)


class _Still(_StandIn):
    """An environment whose game stays as it is."""

    def reset(self, **_: Any) -> Any:
        return self.env._outcome(self.env.game, False)

    def step(self, _: Any) -> Any:
        observation, info = self.reset()
        return observation, 0.0, False, False, info


class _Repeated(_StandIn):
    """A vector environment whose games are all alike."""

    num_envs: int

    def reset(self, **_: Any) -> Any:
        return self._repeated(self.env.reset()[0]), {}

    def step(self, action: Any) -> Any:
        observation, *rest, _ = self.env.step(action)
        return self._repeated(observation), *map(self._repeated, rest), {}

    def _repeated(self, values: Any) -> Any:
        return _mapped(lambda part: np.repeat(np.asarray(part)[None], self.num_envs, axis=0), values)


class _AsSb3(_StandIn):
    """A vector environment with the calls of Stable-Baselines3's."""

    def reset(self) -> Any:
        return self.env.reset()[0]

    def step(self, action: Any) -> Any:
        self.step_async(action)
        return self.step_wait()

    def step_async(self, action: Any) -> None:
        self._action = action

    def step_wait(self) -> Any:
        observations, rewards, over, _, _ = self.env.step(self._action)
        return observations, rewards, over, [{} for _ in over]


class Wrapping:
    """The nbgames environment at the bottom of `env`, and the wrappers on it as they are now."""

    def __init__(self, env: Any) -> None:
        *outer, base = _unwound(env)
        self.base: GameEnv[Any] = copy.copy(base)
        self.base._game = None
        self.layers: list[_Layer] = copy.deepcopy(outer[::-1], {id(base): self.base})


class Viewer:
    """Shows the positions of one game, in order."""

    def __init__(self, wrapping: Wrapping) -> None:
        self._base = copy.copy(wrapping.base)
        layers = copy.deepcopy(wrapping.layers, {id(wrapping.base): self._base})
        self._kinds = {layer.kind for layer in layers}
        self._top: Any = self._base
        for kind, state, inner in [_Layer(_Still, {}), *layers]:
            state[inner], self._top = self._top, object.__new__(kind)
            vars(self._top).update(state)

    def observation(self, game: Game, last_action: int | None) -> Any:
        self._base._game = game
        if last_action is not None:
            seen = self._top.step(last_action)[0]
        else:
            seen = self._top.reset() if _AsSb3 in self._kinds else self._top.reset()[0]
        return _mapped(lambda part: part[0], seen) if _Repeated in self._kinds else seen


def _mapped(change: Callable[[Any], Any], observation: Any) -> Any:
    if isinstance(observation, dict):
        return {key: _mapped(change, part) for key, part in observation.items()}
    return (
        tuple(_mapped(change, part) for part in observation) if isinstance(observation, tuple) else change(observation)
    )


def _unwound(env: Any) -> Iterator[Any]:
    """The layers that matter from the outside in, and then the `GameEnv`."""
    parts = getattr(env, "__dict__", {})
    if isinstance(env, GameEnv):
        yield env
    elif isinstance(env, gymnasium.ActionWrapper | VectorActionWrapper):
        raise TypeError(f"as_agent cannot follow {type(env).__name__}, which changes actions; do that in the policy")
    elif isinstance(env, gymnasium.Wrapper | VectorWrapper) or "venv" in parts:
        inner = "venv" if "venv" in parts else "env"
        if _changes_observations(env, parts[inner]):
            # Statistics stay as they were learned.
            settled = {key: False for key in ("training", "_update_running_mean") if key in parts}
            yield _Layer(type(env), parts | settled | {inner: None, "class_attributes": {}}, inner)
        yield from _unwound(parts[inner])
    elif isinstance(env, VectorEnv) or hasattr(env, "env_is_wrapped"):
        if not isinstance(env, VectorEnv):
            yield _Layer(_AsSb3, {})
        if "vector_env" in parts:  # of `for_sb3`
            yield from _unwound(env.vector_env)
        else:
            yield _Layer(_Repeated, {"num_envs": env.num_envs})
            yield from _unwound(_first_of(env))
    else:
        raise TypeError(f"expected an environment of nbgames, with or without wrappers, not {short_repr(env)}")


def _changes_observations(wrapper: Any, inner: Any) -> bool:
    said_to = isinstance(wrapper, gymnasium.ObservationWrapper | VectorObservationWrapper)
    return said_to or hasattr(type(wrapper), "normalize_obs") or wrapper.observation_space != inner.observation_space


def _first_of(envs: Any) -> Any:
    if isinstance(envs, CompiledVectorEnv):
        return envs._single
    if hasattr(envs, "envs"):
        return envs.envs[0]
    if isinstance(envs, AsyncVectorEnv):
        base, space, wrapped = envs.call("_pickled")[0], envs.single_observation_space, False
    else:
        base, space = envs.env_method("_pickled", indices=0)[0], envs.observation_space
        wrapped = any(envs.env_is_wrapped(gymnasium.ObservationWrapper))
    env = pickle.loads(base)
    if wrapped or space != env.observation_space:
        raise TypeError(
            f"the observation wrappers of this {type(envs).__name__} are in other processes; "
            "give as_agent an environment that is made in the same way in this one"
        )
    return env
