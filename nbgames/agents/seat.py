"""An agent's place at one game. It decides all that the agent is handed, so a game goes the same wherever it is run."""

import inspect
from typing import Any

from nbgames.agents.baseline import Agent
from nbgames.rules.chance import Rng
from nbgames.rules.game import Game
from nbgames.running.global_chance import GlobalChance


def is_async(function: object) -> bool:
    return inspect.iscoroutinefunction(function) or inspect.iscoroutinefunction(type(function).__call__)


class Seat:
    """Two seats of one game draw different numbers if they have different names."""

    def __init__(self, agent: Agent, game: Game, peek: bool, name: str = "") -> None:
        # Hashed, so that nothing which the agent is handed gives the game's seed away.
        self._rng = Rng.from_seed(f"evaluate:{game.seed!r}{name}")
        self.seed, self.chance_seed = game.seed, self._rng.below(2**32 - 1)
        self.global_chance = GlobalChance(self.chance_seed)
        self._number = self._rng.below(2**32 - 1)
        self._given, self._peek = agent, peek
        self._agent: Agent | None = None

    def ask(self, game: Game, number: int) -> Any:
        """The agent's answer, or an awaitable of it, when it has been asked `number` times before in this game."""
        return self.answer(self.copy_for_agent(game, number))

    def copy_for_agent(self, game: Game, number: int) -> Game:
        return game.copy() if self._peek else game.sample_hidden(self._rng.after(number).bits())

    def answer(self, copy: Game) -> Any:
        if self._agent is None:
            self._agent = self._given.for_game(self._number) if hasattr(self._given, "for_game") else self._given
        return self._agent(copy)
