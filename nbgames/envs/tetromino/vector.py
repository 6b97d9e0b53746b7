"""Many tetromino games at once, in compiled code."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from nbgames.envs.base import NOT_RESET, Observation, Policy, later_seeds
from nbgames.envs.making import MAX_ENVS, make
from nbgames.envs.tetromino import records
from nbgames.envs.tetromino.env import BlockDropEnv, TetrisEnv, TetrominoEnv
from nbgames.envs.tetromino.loading import kernels
from nbgames.rules.actions import Action
from nbgames.rules.arguments import Remembered
from nbgames.rules.chance import Chance, Seed, SeedLike, read_seed
from nbgames.rules.errors import IllegalActionError, require_int, short_repr
from nbgames.rules.goals import goal_of
from nbgames.rules.tetromino.game import TetrominoGame, read_pieces
from nbgames.rules.tetromino.well import HEIGHT, WIDTH


class TetrominoVectorEnv(VectorEnv[Observation, Any, Any]):
    """What `gymnasium.make_vec` gives for the tetromino games. It does just what a `SyncVectorEnv` of them would.

    The step after an episode's end ignores that game's action and starts its next episode. With a `goal`, it is a
    `SyncVectorEnv`.

    Args:
        num_envs: The number of games.
        max_episode_steps: Truncate an episode after this many steps.
        render_mode: `"ansi"` or `"rgb_array"` render every game; `"human"` shows the first in its widget.
        **options: `actions`, `features` and the rules game's arguments, as for one environment.
    """

    metadata: dict[str, Any] = {**TetrominoEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    _single_class: ClassVar[type[TetrominoEnv]]

    def __new__(
        cls, num_envs: int = 1, max_episode_steps: int | None = None, render_mode: str | None = None, **options: Any
    ) -> Any:
        if options.get("goal") is None:
            return super().__new__(cls)
        # The compiled rules know no goals.
        single = partial(
            make, cls._single_class.name, max_episode_steps=max_episode_steps, render_mode=render_mode, **options
        )
        return SyncVectorEnv([single] * require_int(num_envs, "num_envs", 1, MAX_ENVS))

    def __init__(
        self, num_envs: int = 1, max_episode_steps: int | None = None, render_mode: str | None = None, **options: Any
    ) -> None:
        self._single = single = self._single_class(render_mode, **options)
        self.num_envs = require_int(num_envs, "num_envs", 1, MAX_ENVS)
        limit = (
            2**62 if max_episode_steps in (None, -1) else require_int(max_episode_steps, "max_episode_steps", 1, 2**62)
        )
        self.render_mode = render_mode
        self.metadata = single.metadata = {**self.metadata, **single.metadata}
        self.single_action_space, self.single_observation_space = single.action_space, single.observation_space
        self.action_space = batch_space(single.action_space, self.num_envs)
        self.observation_space = batch_space(single.observation_space, self.num_envs)
        self.actions, self.feature_names = single.actions, single.feature_names
        kernels()

        example = single._new_game(0, None)
        self._preview = example.settings.preview
        self._rules = records.pack_rules(example, single._by_key, limit)
        # All lists of given pieces, end to end. The first serves every episode; `reset` may add more.
        self._given = records.kind_numbers(read_pieces(single._options.get("pieces")))
        self._start = records.pack_start(example.well, example.level, 0, len(self._given))
        self._games = np.zeros(0, records.GAME)
        self._seeds: list[Seed] = []

    @property
    def widget(self) -> Any:
        """The widget that shows the first game in `"human"` mode; else `None`."""
        return self._single.widget

    def reset(
        self, *, seed: SeedLike | Sequence[SeedLike] = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode in every game.

        Args:
            seed: Game i gets the seed `seed + i`. A list gives each game its own.
            options: As for one environment, and `"reset_mask"`, an array of booleans, to reset only some games.
        """
        seeds = self._read_seeds(seed)
        given_options = self._single._kept(options) if isinstance(options, Mapping) else options
        chosen = self._read_mask(given_options.pop("reset_mask", None) if isinstance(given_options, dict) else None)
        example = self._single._new_game(0, given_options)
        if goal_of(example) is not None:
            raise ValueError("these compiled games know no goals; give goal= to make_vec, which then steps plain ones")
        first, last = 0, int(self._start["given_end"][0])
        if len(chosen) == self.num_envs:
            self._given = self._given[:last]
        if given_options and "pieces" in given_options:
            first = len(self._given)
            self._given = np.append(self._given, records.kind_numbers(read_pieces(given_options["pieces"])))
            last = len(self._given)

        chances = [self._next_chance(index, seeds[index]) for index in chosen]
        if not len(self._games):
            self._games, self._seeds = np.zeros(self.num_envs, records.GAME), [0] * self.num_envs
        self._games[chosen] = records.pack_start(example.well, example.level, first, last)
        for index, (game_seed, episodes) in zip(chosen, chances, strict=True):
            self._seeds[index] = game_seed
            self._games["chance"][index] = episodes.state, Chance.from_seed(game_seed).state, 0
        if seeds[0] is not None:
            super().reset(seed=Chance.from_seed(seeds[0]).state)
        kernels().deal(self._games, self._rules, self._given)
        observation, _, info = self._report(np.zeros(self.num_envs, np.bool_))
        return observation, info

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        """Take one action in each game."""
        games, count = self._started(), self.num_envs
        numbers = self._read_actions(actions)
        rewards, truncated, illegal = np.zeros(count), np.zeros(count, np.bool_), np.zeros(count, np.bool_)
        kernels().advance(games, self._rules, self._start, self._given, numbers, rewards, truncated, illegal)
        observation, over, info = self._report(illegal)
        return observation, rewards, over & games["finished"], truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now: a row of booleans for each game."""
        games = self._started()
        if self._single._by_key:
            return np.repeat(~games["over"], len(self.actions)).reshape(self.num_envs, -1)
        mask: NDArray[np.bool_] = games["drop_from"] >= 0
        return mask

    def afterstate_features(self) -> NDArray[np.float32]:
        """For each game and action, the features of the position that it leads to; zeros for an illegal action."""
        if self._single._by_key:
            raise ValueError('features describe placements, so they need actions="placements"')
        features = np.zeros((self.num_envs, records.PLACEMENTS, len(self.feature_names)), np.float32)
        kernels().afterstates(self._started(), features)
        return features

    def snapshot(self, index: int = 0) -> TetrominoGame:
        """A copy of one of the games as a rules game."""
        index = require_int(index, "index", 0, self.num_envs - 1)
        record = self._started()[index]
        game = self._single._rules(int(record["chance"][records.SEED]) if record["seeded_here"] else self._seeds[index])
        return records.unpack(record, self._given, game)

    def action_number(self, action: Action) -> int:
        """The number that stands for an action of the rules."""
        return self._single.action_number(action)

    def as_agent(self, policy: Policy) -> Callable[[TetrominoGame], Action]:
        """An agent for `evaluate` and `autoplay`, from `policy(observation, mask)` for one game."""
        return self._single.as_agent(policy)

    def render(self) -> Any:
        """Each game's text or pixels, in a tuple."""
        if self.render_mode in (None, "human"):
            return self._rendered(0)
        return tuple(self._rendered(index) for index in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_single"):  # Gymnasium may also close one whose arguments were refused
            self._single.close()

    def _rendered(self, index: int) -> Any:
        self._single._game = self.snapshot(index)
        return self._single.render()

    def _started(self) -> Any:
        if not len(self._games):
            raise gymnasium.error.ResetNeeded(NOT_RESET)
        return self._games

    def _report(self, illegal: NDArray[np.bool_]) -> tuple[Observation, NDArray[np.bool_], dict[str, Any]]:
        """The observation, which games are over, and the info."""
        count, kernel = self.num_envs, kernels()
        boards, pieces = np.empty((count, HEIGHT * WIDTH), np.int8), np.empty((count, 4), np.int8)
        nexts, scores, lines = np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count, np.int64)
        over = np.empty(count, np.bool_)
        kernel.observe(self._games, self._given, boards, pieces, nexts, over, scores, lines)
        observation: Observation = {"board": boards.reshape(count, HEIGHT, WIDTH), "piece": pieces}
        if self._preview:
            observation["next"] = nexts
        if not self._single._by_key:
            kernel.offer(self._games, self._rules)
        if self._single._with_features:
            observation["features"] = self.afterstate_features()
        info = {"action_mask": self.action_masks().view(np.int8), "illegal": illegal, "score": scores, "lines": lines}
        # Gymnasium marks, under "_" + key, which games have each entry.
        info.update(zip([f"_{key}" for key in info], np.ones((len(info), count), np.bool_), strict=True))
        if self.render_mode == "human":
            self.render()
        return observation, over, info

    def _next_chance(self, index: int, seed: Seed | None) -> tuple[Seed, Chance]:
        """The seed of a game's new episode, and the generator of those after it."""
        if seed is None and len(self._games):
            episodes = Chance(int(self._games["chance"][index, records.EPISODES]))
            return episodes.bits(), episodes
        seed = int(self.np_random.integers(2**63)) if seed is None else seed
        return seed, later_seeds(seed)

    def _read_seeds(self, seed: Any) -> list[Seed | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, list | tuple | range) or getattr(seed, "ndim", 0) > 0:
            if (count := len(seed[: self.num_envs + 1])) != self.num_envs:  # a huge range has no len()
                found = count if count < self.num_envs else "more"
                raise ValueError(f"a list of seeds needs one for each of the {self.num_envs} games, not {found}")
            return [None if one is None else read_seed(one) for one in seed]
        first = require_int(seed, "a vector environment's seed")
        return [read_seed(first + index) for index in range(self.num_envs)]

    def _array(self, values: Any) -> NDArray[Any]:
        """One value for each game. Of values that are not in memory yet, one too many is enough to refuse them."""
        return np.asarray(list(islice(values, self.num_envs + 1)) if isinstance(values, range | Remembered) else values)

    def _read_mask(self, mask: Any) -> list[int]:
        if mask is None:
            return list(range(self.num_envs))
        self._started()
        flags = self._array(mask)
        if flags.dtype != np.bool_ or flags.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {short_repr(mask)}")
        chosen: list[int] = np.flatnonzero(flags).tolist()
        return chosen

    def _read_actions(self, actions: Any) -> NDArray[np.int64]:
        given, limit = self._array(actions), len(self.actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            found = short_repr(actions) if isinstance(actions, range) else f"{given.dtype} with the shape {given.shape}"
            raise IllegalActionError(f"actions must be {self.num_envs} whole numbers, not {found}")
        numbers = given.astype(np.int64)
        unsigned = numbers.view(np.uint64)  # a negative number then counts as huge
        if unsigned.max() >= limit:
            index = int(np.argmax(unsigned >= limit))
            raise IllegalActionError(f"actions[{index}] must be from 0 to {limit - 1}, not {given[index]}")
        return numbers


class BlockDropVectorEnv(TetrominoVectorEnv):
    """Many games of `nbgames/BlockDrop-v0`."""

    _single_class = BlockDropEnv


class TetrisVectorEnv(TetrominoVectorEnv):
    """Many games of `nbgames/Tetris-v0`."""

    _single_class = TetrisEnv
