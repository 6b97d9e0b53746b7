"""The best built-in Banana Merge player: a beam search over the three queued pieces, led by a learned guess."""

from statistics import fmean
from typing import Any

import numpy as np

from nbgames.agents.banana.batch import Array, Codes, Positions, all_moves
from nbgames.agents.banana.goals import GUIDE, distinct_drops, stand_ins, winning_line
from nbgames.agents.banana.value import HORIZON, POINT, promise
from nbgames.agents.baseline import check_playing
from nbgames.agents.goals import GoalJudge
from nbgames.agents.judging import cached
from nbgames.rules import BananaGame, Drop, IllegalActionError
from nbgames.rules.actions import Action
from nbgames.rules.banana.board import Block

_BEAM = 32  # lines kept after each move; it fixes the work, so the choice never depends on the machine's speed
_SHUFFLES = 16  # new queues, by whose mean a shuffle is judged


def play(game: BananaGame) -> Drop:
    """The drop that starts the best line found through the pieces in sight. It uses no booster."""
    choice: Drop = BananaJudge(game).choice
    return choice


class BananaJudge(GoalJudge[BananaGame]):
    """A move's number is the points to expect from it to the end of the game, or over the next 24 moves."""

    stake = 500
    guide = GUIDE

    def __init__(self, game: BananaGame) -> None:
        check_playing(game)
        self.game = game
        if line := winning_line(game):
            self.choice, self.line = line[0], line
        elif self._expected:
            self.choice = max(self._expected, key=self._expected.__getitem__)
        else:
            raise IllegalActionError(f"{type(game).__name__}.legal_actions() has no drop, so there is none to choose")

    @cached
    def _expected(self) -> dict[Drop, int]:
        """The points of each distinct drop and those to come after it, times `POINT`."""
        # The game itself makes the first move, so a subclass has its say in the points and the ending.
        drops = list(distinct_drops(self.game))
        if not drops:
            return {}
        start = self.game.sample_hidden(0)
        afters = [start.copy() for _ in drops]
        for after, drop in zip(afters, drops, strict=True):
            after.act(drop)
        points = np.array([POINT * (after.score - start.score) for after in afters], object)  # a score has no limit
        goes_on = np.array([after.status == "playing" for after in afters])
        to_come = _to_come(_in_sight(afters, known=2), points)  # the last piece was dealt only in the search
        return dict(zip(drops, points + np.where(goes_on, to_come, 0), strict=True))

    @cached
    def _stand_ins(self) -> dict[Drop, Drop]:
        return dict(stand_ins(self.game))

    def worth(self, move: Any) -> float:
        if move in self._stand_ins:
            return self._expected[self._stand_ins[move]] / POINT
        return self._boosters[move] if move in self._boosters else self._judge_boosters([move])[move]

    def stand_in(self, move: Any) -> Any:
        return self._stand_ins.get(move, move)

    @cached
    def _boosters(self) -> dict[Action, float]:
        return self._judge_boosters([move for move in self.game.legal_actions() if not isinstance(move, Drop)])

    def _judge_boosters(self, boosters: list[Action]) -> dict[Action, float]:
        """A booster is worth the best drop, and what it adds to the best drop at a glance."""
        if not boosters:
            return {}
        afters = {
            move: [self.game.sample_hidden(seed).after(move) for seed in range(_SHUFFLES if move == "shuffle" else 1)]
            for move in boosters
        }
        playing = [after for games in afters.values() for after in games if after.status == "playing"]
        beyond_glance = max(self._expected.values()) - _best_at_a_glance([self.game])[0]
        to_come = iter(_best_at_a_glance(playing) if playing else ())

        def expected(after: BananaGame) -> float:
            points = after.score - self.game.score
            return points + (next(to_come) + beyond_glance) / POINT if after.status == "playing" else points

        return {move: fmean(map(expected, games)) for move, games in afters.items()}


def _in_sight(games: list[BananaGame], known: int) -> Positions:
    """The games with the first so many of their pieces."""
    boards = [game.cells for game in games]
    queues = [game.queue[:known] for game in games]
    blocks = {block for board in boards for block in board if block}
    codes = Codes(blocks | {Block(color, value) for queue in queues for _, color, value in queue})
    moves = min(HORIZON, max(game.moves for game in games))
    return Positions(codes.boards(boards), codes.pieces(queues), moves, codes.values)


def _best_at_a_glance(games: list[BananaGame]) -> list[int]:
    """For each game, the most that one drop scores and promises."""
    parents, points, after = all_moves(_in_sight(games, known=3))
    best = np.zeros(len(games), np.int64)
    np.maximum.at(best, parents, POINT * points + promise(after))
    found: list[int] = best.tolist()
    return found


def _to_come(positions: Positions, earned: Array) -> Array:
    """The points to expect from each position. Those that look best, with what they have `earned`, are searched."""
    guesses = promise(positions)
    if not positions.moves or not positions.queues.size:
        return guesses
    beam = np.argsort(-(earned + guesses), kind="stable")[:_BEAM]
    parents, points, after = all_moves(positions.pick(beam))
    parents, points = beam[parents], POINT * points
    lines = points + _to_come(after, earned[parents] + points)
    best = guesses.copy()
    best[parents] = lines
    np.maximum.at(best, parents, lines)
    # A line sees exactly what the known pieces can do, but only the guess allows for playing a new piece first.
    halfway: Array = (guesses + best) // 2
    return halfway
