"""Any position, as the wrappers around an environment would show it to a policy.

Wrappers may keep state, as a stack of frames does, and only `reset` and `step` are common to them all. So copies of
them are put around a fake environment, whose every step leads to the position in question.
"""

import copy
import pickle
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.vector import VectorActionWrapper, VectorEnv, VectorWrapper

from nbgames.envs.base import GameEnv
from nbgames.envs.vector import CompiledVectorEnv
from nbgames.rules.errors import short_repr
from nbgames.rules.game import Game

# Gymnasium's and Stable-Baselines3's wrappers that leave observations alone. They are left out, since some would
# write files or end episodes.
_PASSIVE_WRAPPERS = {
    *("Autoreset", "OrderEnforcing", "PassiveEnvChecker", "TimeLimit", "DictInfoToList", "VecCheckNan"),
    *("RewardWrapper", "VectorRewardWrapper", "NormalizeReward"),
    *("RecordEpisodeStatistics", "Monitor", "VecMonitor"),
    *("HumanRendering", "RecordVideo", "RenderCollection", "VecVideoRecorder"),
}


class _Layer(NamedTuple):
    """A wrapper without what it wraps. Unlike Stable-Baselines3's wrappers, this can be copied and pickled."""

    kind: type
    state: dict[str, Any]
    inner: str = "env"  # the attribute for what it wraps


class _Proxy:
    env: Any

    def __getattr__(self, name: str) -> Any:
        return getattr(self.env, name)


class _FixedPosition(_Proxy):
    """An environment whose game stays as it is. It records the actions that reach it in `taken`."""

    taken: list[Any]

    def reset(self, **_: Any) -> Any:
        return self.env._outcome(self.env.game, False)

    def step(self, action: Any) -> Any:
        self.taken.append(action)
        observation, info = self.reset()
        return observation, 0.0, False, False, info


class _Repeated(_Proxy):
    """A vector environment whose games are all alike."""

    num_envs: int

    def reset(self, **_: Any) -> Any:
        return self._repeated(self.env.reset()[0]), {}

    def step(self, actions: Any) -> Any:
        observation, *rest, _ = self.env.step(actions[0])
        return self._repeated(observation), *map(self._repeated, rest), {}

    def _repeated(self, values: Any) -> Any:
        return _mapped(lambda part: np.repeat(np.asarray(part)[None], self.num_envs, axis=0), values)


class _AsSb3(_Proxy):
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
        *outer, base = _layers_of(env)
        self.base: GameEnv[Any] = base._detached()
        try:
            self.layers: list[_Layer] = copy.deepcopy(outer[::-1], {id(base): self.base})
        except TypeError as error:
            raise TypeError(f"as_agent needs copies of the wrappers, but {error}; leave that wrapper out") from None
        top = env if outer else base
        self.space = top.single_observation_space if isinstance(top, VectorEnv) else top.observation_space


class Viewer:
    """Shows the positions of one game, in order."""

    def __init__(self, wrapping: Wrapping) -> None:
        self._base = copy.copy(wrapping.base)
        layers = copy.deepcopy(wrapping.layers, {id(wrapping.base): self._base})
        self._taken: list[Any] = []
        self._is_sb3 = any(layer.kind is _AsSb3 for layer in layers)
        self._batch: Any = None
        self._top: Any = self._base
        for kind, state, inner in [_Layer(_FixedPosition, {"taken": self._taken}), *layers]:
            state[inner], self._top = self._top, object.__new__(kind)
            vars(self._top).update(state)
            self._batch = self._top if kind is _Repeated else self._batch

    def observation(self, game: Game, last_action: int | None) -> Any:
        """With no `last_action`, an episode starts here."""
        self._base._game = game
        self._taken.clear()
        if last_action is None:
            seen = self._top.reset() if self._is_sb3 else self._top.reset()[0]
        else:
            seen = self._top.step(np.full(self._batch.num_envs, last_action) if self._batch else last_action)[0]
        if self._taken != ([] if last_action is None else [last_action]):
            raise TypeError("as_agent cannot follow a wrapper that adds, repeats or changes actions")
        return _mapped(lambda part: part[0], seen) if self._batch else seen

    def mask(self) -> Any:
        """The action mask of the position shown last. A wrapper may have its own."""
        single = self._batch.env if self._batch else self._top
        return np.asarray(single.get_wrapper_attr("action_masks")(), np.bool_)


def _mapped(change: Callable[[Any], Any], observation: Any) -> Any:
    if isinstance(observation, dict):
        return {key: _mapped(change, part) for key, part in observation.items()}
    return (
        tuple(_mapped(change, part) for part in observation) if isinstance(observation, tuple) else change(observation)
    )


def _layers_of(env: Any) -> Iterator[Any]:
    """The layers that matter from the outside in, and then the `GameEnv`."""
    parts = getattr(env, "__dict__", {})
    if isinstance(env, GameEnv):
        yield env
    elif "_game_env" in parts:  # of `make_aec`
        yield parts["_game_env"]
    elif hasattr(env, "agent_iter"):
        raise TypeError(
            f"as_agent cannot follow {type(env).__name__}; give it env.unwrapped, if no wrapper changes observations"
        )
    elif isinstance(env, gymnasium.ActionWrapper | VectorActionWrapper):
        raise TypeError(f"as_agent cannot follow {type(env).__name__}, which changes actions; do that in the policy")
    elif isinstance(env, gymnasium.Wrapper | VectorWrapper) or "venv" in parts:
        inner = "venv" if "venv" in parts else "env"
        if not _PASSIVE_WRAPPERS & {kind.__name__ for kind in type(env).__mro__}:
            # Statistics stay as they were learned.
            settled = {key: False for key in ("training", "_update_running_mean") if key in parts}
            yield _Layer(type(env), parts | settled | {inner: None, "class_attributes": {}}, inner)
        yield from _layers_of(parts[inner])
    elif isinstance(env, VectorEnv) or hasattr(env, "env_is_wrapped"):
        if not isinstance(env, VectorEnv):
            yield _Layer(_AsSb3, {})
        if "vector_env" in parts:  # of `for_sb3`
            yield from _layers_of(env.vector_env)
        else:
            yield _Layer(_Repeated, {"num_envs": env.num_envs})
            yield from _layers_of(_first_of(env))
    else:
        raise TypeError(f"expected an environment of nbgames, with or without wrappers, not {short_repr(env)}")


def _first_of(envs: Any) -> Any:
    if isinstance(envs, CompiledVectorEnv):
        return envs._single
    if "envs" in vars(envs):
        return envs.envs[0]
    ask = partial(envs.env_method, indices=0) if hasattr(envs, "env_method") else envs.call
    env = pickle.loads(ask("_pickled")[0])
    names = ask("__str__")[0].partition(str(env))[0].split("<")  # it reads "<Monitor<TimeLimit<TetrisEnv..."
    if others := [name for name in names if name and name not in _PASSIVE_WRAPPERS]:
        raise TypeError(
            f"as_agent cannot follow {others[0]}, which is in another process; "
            "give it an environment that is made in the same way in this one"
        )
    return env
