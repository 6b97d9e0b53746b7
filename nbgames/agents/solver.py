"""The player of an own game that has a solver, its `hint_moves`."""

from collections.abc import Hashable
from functools import partial
from statistics import mean
from typing import Any

from nbgames.agents.baseline import check_playing
from nbgames.agents.general import LOSS, NO_WIN, PATIENCE, GeneralJudge, patiently
from nbgames.agents.judging import Judge, cached
from nbgames.agents.own.turns import PLAYED
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.errors import NoHintError
from nbgames.rules.game import Game
from nbgames.rules.own.solver import hinted_turns
from nbgames.rules.turns import after_turn, is_waiting
from nbgames.running import muted

SAMPLES = 24  # of what is hidden
MOST_TURNS = 2000  # after so many, a solver that is asked again and again counts as having found no win


def play(game: Game) -> Any:
    return SolverJudge(game).choice


def play_out(game: Game) -> Game:
    """Where following the solver leads."""
    last = game.moves_made + MOST_TURNS
    while game.end_reason is None and game.moves_made < last and not is_waiting(game):
        if not (turns := list(hinted_turns(game))):
            break
        game = turns[-1][1]
    return game


def serves_goal(game: Game) -> bool:
    """A solver knows nothing of a goal, so its way may take too many moves, or score too little."""
    return engine(game).goal is None or play_out(game).status == "won"


class SolverJudge(Judge[Game]):
    """A move's number is what the win takes if the solver goes on after it: its points, or else minus its moves.

    With hidden state the solver would see too much of each sample, so the number is minus the risk of losing at once.
    Where the solver finds no win, the general player takes over.
    """

    digits = 4
    is_quick = False
    _general: GeneralJudge | None = None

    def __init__(self, game: Game) -> None:
        with muted():
            check_playing(game)
            engine(game).require_sampling()
            self.game = game.sample_hidden(0)
            first = next(hinted_turns(self.game), None) if serves_goal(self.game) else None
        if first is None:
            self._general = GeneralJudge(game)
            self.choice = self._general.choice
        else:
            self.choice = first[0]

    def rate(self, move: Any, closely: bool) -> float:
        if self._general is not None:
            return self._general.rate(move, closely)
        with muted():
            if engine(self.game).hidden_names():
                return -mean(after_turn(sample, move).status == "lost" for sample in self._samples)
            best = self._worth(self._end)
            if move == self.choice:
                return best
            if (after := after_turn(self.game, move)).status == "lost":
                return best - LOSS
            end = play_out(after)
            return max(self._worth(end), best - NO_WIN + 1) if end.status == "won" else best - NO_WIN

    def _worth(self, end: Game) -> float:
        has_points = self._end.score != self.game.score
        return end.score - self.game.score if has_points else self.game.moves_made - end.moves_made

    @cached
    def _end(self) -> Game:
        return play_out(after_turn(self.game, self.choice))

    @cached
    def _samples(self) -> list[Game]:
        return [self.game.sample_hidden(seed) for seed in range(1, SAMPLES + 1)]


class SolverHints:
    """The solver's hints in one session. Its list is followed for as long as the player does."""

    def __init__(self) -> None:
        self._moves: dict[Hashable, Any] = {}

    def move(self, game: Game) -> Action | None:
        """The move to point at, or `None` if the solver's way misses the game's goal."""
        if (key := PLAYED.key(game)) not in self._moves:
            if (moves := patiently(game, partial(_by_position, game))) is None:
                raise NoHintError(f"Hint has found no way to win in {PATIENCE:.0f} seconds.")
            if not moves and engine(game).goal is None:
                raise NoHintError("Hint finds no way to win from here. Undo may help.")
            self._moves = moves
        return self._moves.get(key)


def _by_position(game: Game) -> dict[Hashable, Any]:
    moves: dict[Hashable, Any] = {}
    if not serves_goal(game):
        return moves
    for move, after in hinted_turns(game):
        moves[PLAYED.key(game)], game = move, after
    return moves
