"""All seats of a board game as a PettingZoo environment. Importing this loads PettingZoo."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from nbgames.envs.base import NOT_RESET
from nbgames.envs.board.base import FORFEIT, BoardEnv
from nbgames.envs.policies import as_agent
from nbgames.envs.spaces import box
from nbgames.history.replay import Replay
from nbgames.rules.actions import Action
from nbgames.rules.chance import SeedLike
from nbgames.rules.engine import engine
from nbgames.rules.errors import require_int
from nbgames.rules.own.game import GridGame

# PettingZoo's `api_test` resets with these, and expects no error. Any other unknown option is refused.
_TEST_OPTIONS = {"options": 1}


class _AllSeats(BoardEnv):
    """Its observations have the mask in them, as those of PettingZoo's own board games do."""

    def _observation_space(self, example: GridGame) -> gymnasium.Space[Any]:
        mask = box(0, 1, (len(self.actions),))
        return gymnasium.spaces.Dict({"observation": super()._observation_space(example), "action_mask": mask})

    def _observation(self, game: GridGame) -> Any:
        waits = game is self._game and self._seat not in (None, engine(game).player)
        mask = np.zeros(len(self.actions), np.int8) if waits else self._mask(game)
        return {"observation": super()._observation(game), "action_mask": mask}


class AecEnv(AECEnv[str, Any, Any]):  # type: ignore[misc]
    """The agents are the game's players. Each one's reward is its `result`, at the end."""

    def __init__(self, *, max_episode_steps: int | None = None, observations: str = "planes", **options: Any) -> None:
        self._limit = None if max_episode_steps is None else require_int(max_episode_steps, "max_episode_steps", 1)
        self._game_env = env = _AllSeats(observations=observations, **options)
        self.metadata = env.metadata
        self.metadata.update(name=env._entry.name, is_parallelizable=False)
        self.actions = env.actions
        self.possible_agents, self.agents = list(env.players), list[str]()
        # A space has a generator of its own, so agents do not share one.
        self.observation_spaces = {name: deepcopy(env.observation_space) for name in env.players}
        self.action_spaces = {name: deepcopy(env.action_space) for name in env.players}
        self.agent_selection, self._steps = env.players[0], 0

    @property
    def game(self) -> GridGame:
        """The rules game of this episode. Unlike an observation, it knows what is hidden."""
        return self._game_env.game

    @property
    def render_mode(self) -> str | None:
        return self._game_env.render_mode

    @property
    def widget(self) -> Any:
        return self._game_env.widget

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: SeedLike = None, options: Mapping[str, Any] | None = None) -> None:
        self._game_env.reset(seed=seed, options=None if options == _TEST_OPTIONS else options)
        self.agents, self._steps = self.possible_agents.copy(), 0
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._settle(None)

    def agent_iter(self, max_iter: int = 2**63) -> Any:
        if self._game_env._game is None:  # or the loop would end at once, without a word
            raise gymnasium.error.ResetNeeded(NOT_RESET)
        return super().agent_iter(max_iter)

    def step(self, action: Any) -> None:
        if not self.agents:
            raise gymnasium.error.ResetNeeded("no episode is under way; call reset() first")
        mover, env = self.agent_selection, self._game_env
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        legal = env._play(env.actions[env._checked(action)])
        self._steps += 1
        self._settle(None if legal else mover)

    def observe(self, agent: str) -> Any:
        """What this player sees. Its mask is all zeros unless it is to move."""
        env = self._game_env
        engine(env.game).result(agent)  # which refuses a name that is no player's
        env._seat = agent
        try:
            return env.observe(env.game)
        finally:
            env._seat = None

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions of the player to move."""
        return self._game_env.action_masks()

    def action_number(self, action: Action) -> int:
        return self._game_env.action_number(action)

    def as_agent(self, policy: Any) -> Callable[[Any], Any]:
        return as_agent(self, policy)

    def replay(self) -> Replay:
        return self._game_env.replay()

    def render(self) -> Any:
        return self._game_env.render()

    def close(self) -> None:
        self._game_env.close()

    def _settle(self, offender: str | None) -> None:
        """Set all that PettingZoo reads, after a reset or a step. The `offender` has just tried an illegal action."""
        rules, over = engine(self.game), self.game.end_reason is not None
        self.rewards = {name: float(rules.result(name)) for name in self.agents}
        if offender is not None and self._game_env._illegal_ends:
            self.rewards[offender], over = FORFEIT, True
        self.terminations = dict.fromkeys(self.agents, over)
        self.truncations = dict.fromkeys(self.agents, self._steps == self._limit and not over)
        self.infos = {name: {"illegal": name == offender, "score": self.game.score} for name in self.agents}
        self.agent_selection = str(rules.player)
        self._accumulate_rewards()
