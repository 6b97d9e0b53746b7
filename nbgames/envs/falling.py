"""What the environments of the games with a falling piece share: stepping by key or by placement."""

from abc import abstractmethod
from typing import Any, ClassVar, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from nbgames.envs.base import GameEnv, Mask, box
from nbgames.rules.actions import Action
from nbgames.rules.errors import short_repr
from nbgames.rules.events import Event
from nbgames.rules.falling import FallingGame

F = TypeVar("F", bound=FallingGame)


class FallingEnv(GameEnv[F]):
    """An environment of a game with a falling piece.

    Args:
        render_mode: `"ansi"`, `"rgb_array"`, or `"human"` for the game's widget in a notebook.
        actions: With `"keys"` a step is a key and then one row of gravity; with `"placements"` it is a whole piece.
        features: With placements, put `afterstate_features()` into each observation, as `"features"`.
        **options: Arguments for the rules game of every episode, such as `board=` or `pieces=`.

    Attributes:
        feature_names: The columns of `afterstate_features()`.
    """

    feature_names: ClassVar[tuple[str, ...]]
    _feature_limits: ClassVar[tuple[float, ...]]

    def __init__(
        self, render_mode: str | None = None, *, actions: str = "keys", features: bool = False, **options: Any
    ) -> None:
        if not isinstance(actions, str) or actions not in ("keys", "placements"):
            raise ValueError(f'actions must be "keys" or "placements", not {short_repr(actions)}')
        if features and actions == "keys":
            raise ValueError('features describe placements, so they need actions="placements"')
        self._by_key, self._with_features = actions == "keys", bool(features)
        super().__init__(render_mode, **options)
        if self._by_key:
            self.metadata["render_fps"] = 15
        self._all_keys = np.ones(len(self.actions), np.int8)

    def afterstate_features(self) -> NDArray[np.float32]:
        """For each action, the features of the position that it leads to; zeros for an illegal one."""
        if self._by_key:
            raise ValueError('features describe placements, so they need actions="placements"')
        return self._features(self.game)

    def _all_actions(self, example: F) -> list[Action]:
        return list(example.controls) if self._by_key else self._all_placements()

    def _spaces(self, example: F) -> dict[str, gymnasium.Space[Any]]:
        if not self._with_features:
            return {}
        return {"features": box(0, self._feature_limits, (len(self.actions), len(self.feature_names)), np.float32)}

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

    @abstractmethod
    def _features(self, game: F) -> NDArray[np.float32]: ...
