"""What the built-in agents think of each move."""

from typing import Any

from nbgames import registry
from nbgames.agents.baseline import Agent, best
from nbgames.rules.actions import Action
from nbgames.rules.decision import Decision
from nbgames.rules.engine import engine
from nbgames.rules.game import Game


def values(game: Game) -> dict[Action, float]:
    """A number for each whole move, as the built-in agent judges it. The highest is the move of `agents.best`."""
    choice = best(type(game))(game)
    return {choice: 1.0} | {move: 0.0 for move in engine(game).whole_moves() if move != choice}


def explained(agent: Agent) -> Agent:
    """For a built-in agent, one that makes the same moves as `Decision`s with values. Any other is returned as it is."""
    if not any(agent is registry.load(entry.agent) for entry in (*registry.GAMES.values(), registry.OWN)):
        return agent

    def play(game: Any) -> Decision:
        found = values(game)
        return Decision(max(found, key=found.__getitem__), values=found)

    return play
