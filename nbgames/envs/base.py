"""What all environments share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from nbgames import registry
from nbgames.rules.actions import Action, Move
from nbgames.rules.chance import Chance, Seed, SeedLike, read_seed
from nbgames.rules.errors import IllegalActionError, require_int, short_repr
from nbgames.rules.events import Event
from nbgames.rules.game import Game, kept_options, same_rules, seen_text
from nbgames.rules.goals import MAX_TARGET, PIECES_IN_VIEW, goal_of, goal_view, missing, moves_left

G = TypeVar("G", bound=Game)
Observation = dict[str, Any]
Mask = NDArray[np.int8]
Policy = Callable[[Observation, NDArray[np.bool_]], Any]

_GOAL_PARTS = ("clear", "score", "lines", "words")
NOT_RESET = "there is no game yet; call reset() first"


def later_seeds(seed: Seed) -> Chance:
    """The generator of the seeds of the episodes that follow `reset(seed=seed)`."""
    return Chance.from_seed(f"episodes:{seed!r}")


class GameEnv(gymnasium.Env[Observation, Any], Generic[G], ABC):
    """A rules game as a Gymnasium environment. The reward is the points that a step scores.

    An action that the mask rules out changes nothing and earns 0, and `info["illegal"]` is true. A number outside
    the action space raises `IllegalActionError`.

    Args:
        render_mode: `"ansi"`, `"rgb_array"`, or `"human"` for the game's widget in a notebook.
        **options: Arguments for the rules game of every episode, such as `board=`.

    Attributes:
        actions: The rules' action for each number of the action space.
    """

    metadata: dict[str, Any] = {"render_modes": ["ansi", "rgb_array", "human"], "render_fps": 4}  # noqa: RUF012
    name: ClassVar[str]
    _reset_options: ClassVar[tuple[str, ...] | None] = None  # any that the rules take

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        if render_mode is not None and render_mode not in self.metadata["render_modes"]:
            modes = ", ".join(self.metadata["render_modes"])
            raise ValueError(f"{short_repr(render_mode)} is not a render mode; use one of {modes}")
        if "seed" in options:
            raise TypeError("an environment takes its seed in reset(seed=...)")
        self.render_mode = render_mode
        self.metadata = deepcopy(self.metadata)  # Gymnasium's vector environments write into it
        self._entry = registry.find(options.pop("_rules", self.name))  # `make` hands a user's class over
        self._rules: Callable[..., G] = self._entry.rules_class()
        self._options = self._kept(options)
        self._game: G | None = None
        self._seeds: Chance | None = None
        self._watcher: Any = None

        self._example = example = self._rules(0, **self._options)
        self.actions: tuple[Action, ...] = tuple(self._all_actions(example))
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self._has_goal = goal_of(example) is not None
        goal_spaces = self._goal_spaces(example) if self._has_goal else {}
        self.observation_space = gymnasium.spaces.Dict(self._spaces(example) | goal_spaces)

    @property
    def game(self) -> G:
        """The rules game of this episode. Unlike an observation, it knows what is hidden."""
        if self._game is None:
            raise gymnasium.error.ResetNeeded(NOT_RESET)
        return self._game

    @property
    def widget(self) -> Any:
        """The widget that the first `reset` showed in `"human"` mode, to show it again; else `None`."""
        return self._watcher and self._watcher.widget

    def reset(
        self, *, seed: SeedLike = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode. A seed deals the same game as it does in the rules game and in the widget.

        Args:
            seed: With none, the next of a series that the last seed began.
            options: Arguments for this episode's rules game only, such as `{"board": ...}`.
        """
        if seed is None and self._seeds is not None:
            seeds = Chance(self._seeds.state)
            game = self._new_game(seeds.bits(), options)
        else:
            first = int(self.np_random.integers(2**63)) if seed is None else read_seed(seed)
            game, seeds = self._new_game(first, options), later_seeds(first)
            super().reset(seed=None if seed is None else Chance.from_seed(first).state)
        self._game, self._seeds = game, seeds
        if self.render_mode == "human":
            self.render()
        return self._outcome(game, False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take the action with this number."""
        game = self._game
        if game is None:
            raise gymnasium.error.ResetNeeded(NOT_RESET)
        number = int(action) if type(action) in (int, np.int64) else -1
        if not 0 <= number < len(self.actions):
            number = self._checked(action)
        before = game.score
        events = self._apply(game, number) if game.end_reason is None else None
        if self.render_mode == "human":
            self._watch(events or [])
        over = game.end_reason is not None
        observation, info = self._outcome(game, events is None)
        return observation, float(game.score - before), over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, as booleans. `info["action_mask"]` has the same as 0 and 1, for `sample`."""
        return self._mask(self.game).view(np.bool_)

    def action_number(self, action: Action) -> int:
        """The number that stands for an action of the rules, such as an agent returns."""
        try:
            return self._numbers[action]
        except (KeyError, TypeError):
            raise IllegalActionError(
                f"{short_repr(action)} is not among this environment's actions, which are like {self.actions[0]!r}"
            ) from None

    def as_agent(self, policy: Policy) -> Callable[[G], Action]:
        """An agent for `evaluate` and `autoplay`, from a function `policy(observation, mask)` that gives a number."""

        def agent(game: G) -> Action:
            if not same_rules(self._example, game):
                raise TypeError(f"this agent plays {self._entry.name}, not {short_repr(game)}")
            self._check(game)
            return self._action(game, self._checked(policy(self._observation(game), self._mask(game).view(np.bool_))))

        agent.__name__ = getattr(policy, "__name__", "policy")
        return agent

    def render(self) -> Any:
        """The position as text or as an array of pixels. In `"human"` mode each reset and step renders by itself."""
        if self.render_mode == "ansi":
            return seen_text(self.game)
        if self.render_mode == "rgb_array":
            return np.array(self.game.to_image().convert("RGB"))
        if self.render_mode == "human":
            self._watch(None)
        return None

    def close(self) -> None:
        """Close the widget of `"human"` mode."""
        if self._watcher is not None:
            self._watcher.widget.close()
            self._watcher = None

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_watcher": None}  # a copy opens a widget of its own

    @cached_property
    def _numbers(self) -> dict[Action, int]:
        return {action: number for number, action in enumerate(self.actions)}

    def _observation(self, game: G) -> Observation:
        return self._observe(game) | self._observe_goal(game) if self._has_goal else self._observe(game)

    def _outcome(self, game: G, illegal: bool) -> tuple[Observation, dict[str, Any]]:
        observation, info = self._observation(game), self._info(game, illegal)
        if goal_of(game) is not None:
            info["is_success"] = game.status == "won"
        return observation, info

    def _watch(self, events: list[Event] | None) -> None:
        from nbgames.envs.watching import Watcher

        if self._watcher is None:
            self._watcher, events = Watcher(self.game), None
        self._watcher.show(self.game, events, self.metadata["render_fps"])

    def _checked(self, action: Any) -> int:
        try:
            return require_int(action, "an action", 0, len(self.actions) - 1)
        except (TypeError, ValueError) as error:
            hint = (
                "; action_number() gives the number of a rules action" if isinstance(action, str | Move | tuple) else ""
            )
            raise IllegalActionError(f"{error}{hint}") from None

    def _new_game(self, seed: Seed, options: Mapping[str, Any] | None) -> G:
        game = self._rules(seed, **(self._options if options is None else self._merged(options)))
        self._check(game)
        return game

    def _merged(self, options: Mapping[str, Any]) -> dict[str, Any]:
        if not isinstance(options, Mapping):
            raise TypeError(f'options must be a dict such as {{"board": ...}}, not {short_repr(options)}')
        for key in options:
            if self._reset_options is not None and key not in self._reset_options:
                raise ValueError(f"{short_repr(key)} is not an option of reset; use {', '.join(self._reset_options)}")
        return {**self._options, **options}

    def _kept(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Options in a form that serves many episodes, whatever becomes of the objects that were given."""
        return kept_options(self._entry.rules_class(), options)

    # What each game adds or may change.

    @abstractmethod
    def _all_actions(self, example: G) -> list[Action]: ...

    @abstractmethod
    def _spaces(self, example: G) -> dict[str, gymnasium.Space[Any]]: ...

    @abstractmethod
    def _observe(self, game: G) -> Observation:
        """What a player sees, in new arrays."""

    def _goal_spaces(self, example: G) -> dict[str, gymnasium.Space[Any]]:
        return {"goal": box(0, MAX_TARGET, (len(_GOAL_PARTS) + 1,), np.int64)}

    def _observe_goal(self, game: G) -> Observation:
        asked = missing(game)
        return {"goal": np.array([*(asked.get(name, 0) for name in _GOAL_PARTS), moves_left(game) or 0], np.int64)}

    def _check(self, game: G) -> None:
        """Refuse a game that does not fit the spaces."""

    def _legal(self, game: G) -> list[Any]:
        return game.legal_actions()

    def _action(self, game: G, number: int) -> Action:
        return self.actions[number]

    def _mask(self, game: G) -> Mask:
        mask, numbers = np.zeros(len(self.actions), np.int8), self._numbers
        mask[[numbers[action] for action in self._legal(game) if action in numbers]] = 1
        return mask

    def _apply(self, game: G, number: int) -> list[Event] | None:
        """Take an action in a game that is not over, and return what happened, or `None` if it is illegal."""
        try:
            return game.act(self._action(game, number))
        except IllegalActionError:
            return None

    def _info(self, game: G, illegal: bool) -> dict[str, Any]:
        return {"action_mask": self._mask(game), "illegal": illegal, "score": game.score}


def coming(game: Game, width: int, numbers: Callable[[dict[str, Any]], list[int]]) -> NDArray[np.int64]:
    """A row of `numbers` for each piece that a goal has opened to the player, and zeros after them."""
    table = np.zeros((PIECES_IN_VIEW, width), np.int64)
    for row, piece in zip(table, (goal_view(game) or {}).get("pieces", ()), strict=False):
        found = numbers(piece)
        row[: len(found)] = found
    return table


def coming_space(*highest: int) -> dict[str, gymnasium.Space[Any]]:
    return {"coming": box(0, highest, (PIECES_IN_VIEW, len(highest)), np.int64)}


def box(low: Any, high: Any, shape: tuple[int, ...], dtype: Any = np.int8) -> gymnasium.spaces.Box:
    """A `Box` whose limits may be given for the last axis only."""
    low, high = (np.broadcast_to(np.array(limit, dtype), shape).copy() for limit in (low, high))
    return gymnasium.spaces.Box(low, high, shape, dtype)
