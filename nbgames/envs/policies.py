"""A policy as an agent."""

import copy
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames.envs.viewing import Viewer, Wrapping
from nbgames.rules.actions import Action
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.game import Game, same_rules


def as_agent(env: Any, policy: Any) -> Callable[[Any], Action]:
    """An agent for `evaluate` and `autoplay`. By key, one row of gravity follows each move, as in the environment.

    Args:
        env: The environment that the policy knows, single or vector, Gymnasium's or Stable-Baselines3's. The policy
            sees each position through its observation wrappers, with their statistics as they are now.
        policy: A function `policy(observation, mask)` or `policy(observation)` that gives an action's number, or a
            Stable-Baselines3 model, which plays deterministically, and with the mask if it takes one.
    """
    return _Agent(Wrapping(env), policy)


def _parameters(function: Any) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return []


class _Agent:
    def __init__(self, wrapping: Wrapping, policy: Any) -> None:
        keywords = [parameter.name for parameter in _parameters(getattr(policy, "predict", None))]
        self._is_model = "deterministic" in keywords
        if self._is_model:
            self._takes_mask = "action_masks" in keywords
        elif callable(policy):
            kinds = [parameter.kind for parameter in _parameters(policy) if parameter.kind <= parameter.VAR_POSITIONAL]
            self._takes_mask = len(kinds) != 1 or kinds[0] == inspect.Parameter.VAR_POSITIONAL
        else:
            raise TypeError(f"a policy is a function or a Stable-Baselines3 model, not {short_repr(policy)}")
        self.__name__ = getattr(policy, "__name__", type(policy).__name__ if self._is_model else "policy")
        self._wrapping, self._policy = wrapping, policy
        self._viewer: Viewer | None = None
        self._last_action: int | None = None
        self._memory: Any = None  # of a recurrent model

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_viewer": None, "_last_action": None, "_memory": None}

    def for_game(self, number: int) -> "_Agent":
        """One that has seen no earlier position."""
        return copy.copy(self)

    def __call__(self, game: Game) -> Action:
        env = self._wrapping.base
        if not same_rules(env._example, game):
            raise TypeError(f"this agent plays {env._entry.name}, not {short_repr(game)}")
        env._check(game)
        self._viewer = self._viewer or Viewer(self._wrapping)
        observation, mask = self._viewer.observation(game, self._last_action), env._mask(game).view(np.bool_)
        if self._is_model:
            number = self._predicted(observation, mask)
        else:
            number = env._checked(self._policy(observation, mask) if self._takes_mask else self._policy(observation))
        self._last_action = number
        return env._agent_action(game, number)

    def _predicted(self, observation: Any, mask: NDArray[np.bool_]) -> int:
        masks = {"action_masks": mask} if self._takes_mask else {}
        action, self._memory = self._policy.predict(observation, self._memory, deterministic=True, **masks)
        number = self._wrapping.base._checked(action)
        if not mask[number]:
            raise IllegalActionError(
                f"the model chose action {number}, which is illegal here; train one that takes masks, "
                'or let evaluate end such a game with on_error="forfeit"'
            )
        return number
