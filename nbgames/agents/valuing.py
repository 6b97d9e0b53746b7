"""What the built-in agents think of each move."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from nbgames import registry
from nbgames.agents.baseline import Agent, Best
from nbgames.agents.judging import Judge
from nbgames.agents.tetromino.player import Weighted
from nbgames.rules.actions import Action
from nbgames.rules.decision import Decision
from nbgames.rules.errors import short_repr
from nbgames.rules.game import Game
from nbgames.rules.turns import is_waiting


def values(game: Game) -> dict[Action, float]:
    """A number for each whole move, as the built-in agent judges it from what a player sees. Higher is better.

    The dict is in order, best first, and its first move is that of `agents.best`. It is empty where there is no move.
    The numbers are for comparing the moves of one position:

    - BlockDrop 3D and Tetris: the sum of the features by the DT-20 weights. On a high stack, its mean over this move
      and those with the coming pieces. `"hold"` has the number of the best placement after it.
    - Banana Merge: the points to expect from here to the end of the game.
    - Felt Mahjong: a rough chance to win, in percent.
    - Falling Letters: the points scored, less a cost for the tiles, the height and the holes that are added.
    - Your own game: with a win in sight, minus the moves that it takes; else the points to expect soon.
      With `hint_moves`, the points that the solver's win scores after the move, or if it scores none, minus its moves;
      with hidden state too, minus the risk of losing at once.
    - A `BoardGame`: the result that the player who moves can expect, from -1 to 1. Forced wins and losses lie beyond
      ±0.9, where a quicker win and a slower loss are higher.

    A move that keeps a win in sight is above all that do not. In the falling games, one that tops out is 200 below the
    worst other move.

    Args:
        game: A rules game; of a widget, its `snapshot()`.
    """
    if not isinstance(game, Game):
        hint = "; pass the widget's snapshot()" if hasattr(game, "snapshot") else ""
        raise TypeError(f"values takes a rules game, such as TetrisGame(0), not {short_repr(game)}{hint}")
    return {} if game.end_reason is not None or is_waiting(game) else judge_of(game).values()


def judge_of(game: Game) -> Judge[Any]:
    judge: Judge[Any] = judge_class(game)(game)
    return judge


def judge_class(game: Game) -> Any:
    return registry.load(registry.find(type(game)).judge)


def explained(agent: Agent) -> Agent:
    """For a built-in agent, one that makes the same moves as `Decision`s with values. Any other stays as it is."""
    if isinstance(agent, Weighted):
        return _Explained(agent.judge)
    return _Explained(partial(_first_judge, agent)) if isinstance(agent, Best) else agent


def _first_judge(agent: Best, game: Game) -> Judge[Any]:
    agent.check(game)
    return judge_of(game)


class _Explained:
    def __init__(self, first_judge: Callable[[Any], Judge[Any]]) -> None:
        self._judge = first_judge

    def __call__(self, game: Game) -> Decision:
        judge = self._judge(game)
        self._judge = judge.following
        if not judge.is_quick:
            return Decision(judge.choice, judge.note())
        # Weights near the largest float can add up to nan, and must not keep their agent from playing.
        numbers = {move: number for move, number in judge.values().items() if not math.isnan(number)}
        return Decision(judge.choice, judge.note(), values=numbers)
