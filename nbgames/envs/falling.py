"""What the environments of the games with a falling piece share: stepping by key or by placement."""

from abc import abstractmethod
from typing import Any, TypeVar

import numpy as np

from nbgames.envs.base import GameEnv, chosen
from nbgames.envs.spaces import Mask
from nbgames.rules.actions import Action
from nbgames.rules.events import Event
from nbgames.rules.falling import FallingGame
from nbgames.rules.turns import WithGravity

F = TypeVar("F", bound=FallingGame)


class FallingEnv(GameEnv[F]):
    """An environment of a game with a falling piece.

    Args:
        render_mode: `"ansi"`, `"rgb_array"`, or `"human"` for the game's widget in a notebook.
        actions: With `"keys"` a step is a key and then one row of gravity; with `"placements"` it is a whole piece.
        features: With placements, put `afterstate_features()` into each observation, as `"features"`.
        **options: As for any `GameEnv`.
    """

    def __init__(
        self, render_mode: str | None = None, *, actions: str = "keys", features: bool = False, **options: Any
    ) -> None:
        self._by_key = chosen("actions", actions, "keys", "placements") == "keys"
        super().__init__(render_mode, features=features, **options)
        if self._by_key:
            self.metadata["render_fps"] = 15
        self._all_keys = np.ones(len(self.actions), np.int8)

    def _require_features(self) -> None:
        if self._by_key:
            raise ValueError('features describe placements, so they need actions="placements"')

    def _all_actions(self, example: F) -> list[Action]:
        return list(example.controls) if self._by_key else self._all_placements()

    def _agent_action(self, game: F, number: int) -> Action | WithGravity:
        return WithGravity(game.controls[number]) if self._by_key else self._action(game, number)

    def _mask(self, game: F) -> Mask:
        if game.end_reason is not None:
            return np.zeros(len(self.actions), np.int8)
        return self._all_keys.copy() if self._by_key else self._placement_mask(game)

    def _apply(self, game: F, number: int) -> list[Event] | None:
        if not self._by_key:
            return self._place(game, number)
        return game.step(game.controls[number])

    def _place(self, game: F, number: int) -> list[Event] | None:
        return super()._apply(game, number)

    @abstractmethod
    def _all_placements(self) -> list[Action]: ...

    @abstractmethod
    def _placement_mask(self, game: F) -> Mask: ...
