"""A player for any game for several. It takes each of the others to play for their own win.

It takes a win that is there, solves a small game, and else compares playouts. Its work is counted, not timed, so a
position always gets the same move.
"""

from collections.abc import Sequence
from typing import Any

from nbgames.agents.adversarial.exact import Exact
from nbgames.agents.adversarial.forced import LIKELY, Forced
from nbgames.agents.adversarial.position import Position
from nbgames.agents.adversarial.threats import Threats
from nbgames.agents.adversarial.tree import Tree
from nbgames.agents.baseline import check_playing
from nbgames.agents.judging import Judge, cached
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.running import muted

WORK = 200_000  # of the exact search and the playouts together
LEAST_WORK = 70_000  # of the playouts, however much the exact search took
WITH_CHANCE = 1.5  # times as much, since luck blurs the differences
TRAPS = 0.2  # for a move to which nearly all replies lose; the search expects the right one, but it may not come
FEW = 8  # playouts, whose share of wins says nothing
DEVIATIONS = 3.5  # standard errors that count as noise; with 3, one long game in twenty would get a false loss


def play(game: Game) -> Any:
    """The quickest forced win, or else the move with the best result to expect."""
    return BoardJudge(game).choice


class BoardJudge(Judge[Game]):
    """A move's number is the result that its player can expect, from -1 to 1.

    A forced win is 1, less a thousandth for each further move that it takes, and a forced loss is the opposite. An
    estimate from playouts stays between -0.9 and 0.9.
    """

    digits = 3
    least_blunder = 0.2  # a win that only takes longer is none

    def __init__(self, game: Game) -> None:
        self.game = game
        with muted():
            check_playing(game)
            engine(game).require_sampling()
            self._position = position = Position(game)
            self._player, self._threats = position.player, Threats(position)
            self._win = self._threats.win()
            self.choice = self._choose()

    def _choose(self) -> Any:
        moves = self._position.moves
        if len(moves) == 1 or self._win is not None:
            return moves[0] if self._win is None else self._win
        exact = self._exact
        for forced in exact.forced, self._known:
            if (decided := self._best_forced(forced)) is not None:
                return decided
        if exact.is_solved:
            undecided = (move for move in moves if move not in exact.forced)
            return max(undecided, key=lambda move: (round(exact.number(move), 9), exact.traps(move)))
        safe = next((move for move in self._ranking if not self._forced(move, closely=True)), None)
        decided = self._best_forced({move: found for move in moves if (found := self._forced(move))})
        return safe if decided is None else decided

    def _best_forced(self, forced: dict[Any, Forced]) -> Any:
        """The quickest win, or the slowest loss if all moves lose; else `None`."""
        top = max(forced.values(), key=lambda each: each.order(self._player), default=None)
        best = [move for move in forced if forced[move] == top]
        if top is not None and top.winner == self._player:
            return best[0]
        return self._threats.parry(best) if len(forced) == len(self._position.moves) else None

    @cached
    def _exact(self) -> Exact:
        return Exact(self._position)

    @cached
    def _known(self) -> dict[Any, Forced]:
        """What is forced, as far as that is known without playouts."""
        forced = self._exact.forced
        if self._exact.is_solved:
            return forced
        return self._threats.sweep(move for move in self._position.moves if move not in forced) | forced

    @cached
    def _tree(self) -> Tree:
        return Tree(self._position, [move for move in self._position.moves if move not in self._known])

    @cached
    def _ranking(self) -> list[Any]:
        """The moves that are not known to be forced, best first by their playouts."""
        tree, work = self._tree, WORK * (WITH_CHANCE if self._position.has_chance else 1)
        bonus = {move: TRAPS * self._exact.traps(move) for move in self._position.moves}
        return tree.halve(max(LEAST_WORK, work - self._position.work), bonus)

    def _forced(self, move: Any, closely: bool = False) -> Forced | None:
        """`closely` tries every reply, which in a wide game is too slow for all moves."""
        if move in self._known or self._exact.is_solved or not self._ranking:
            return self._known.get(move)
        if closely and (forced := self._threats.check(move)):
            self._known[move] = forced
        return self._known.get(move) or self._tree.forced(move)

    def rate(self, move: Any, closely: bool) -> float:
        with muted():
            if forced := self._forced(move, closely):
                return forced.number(self._player)
            return self._exact.number(move) if self._exact.is_solved else _estimate(self._tree, move)

    def loss(self, played: Action, later: Sequence[Action] = ()) -> float:
        """The playouts that led to the choice flatter it, so the two moves are compared by new ones."""
        if played == self.choice:
            return 0.0
        with muted():
            forced = {move: self._forced(move, closely=True) for move in (self.choice, played)}
            if self._exact.is_solved or all(forced.values()):
                return super().loss(played, later)
            tree = Tree(self._position, undecided := [move for move in forced if not forced[move]], is_review=True)
            tree.compare(undecided, WORK)
        self._known.update({move: found for move in undecided if (found := tree.forced(move))})
        forced = {move: self._forced(move) for move in forced}
        best, other = (found.number(self._player) if found else _estimate(tree, move) for move, found in forced.items())
        noise = 0 if any(forced.values()) else DEVIATIONS * tree.error(self.choice, played)
        return self._rounded(best - other) if best - other > noise else 0.0

    def note(self) -> str:
        with muted():
            forced = self._threats.check(self.choice) if self._win is not None else self._forced(self.choice)
            if forced and forced.winner == self._player:
                return f"Wins {_when(forced, self._player)}."
            others = [self._forced(move) for move in self._position.moves if move != self.choice]
            blocks = others and all(each and each.moves == 2 for each in others) and not (forced and forced.moves <= 2)
            return f"{'Blocks a win. ' if blocks else ''}{self._outlook(forced)}".strip()

    def _outlook(self, forced: Forced | None) -> str:
        if forced:
            return f"Cannot stop {forced.winner} from winning {_when(forced, self._player)}."
        if self._exact.is_solved and self._exact.is_plain:
            return "Neither side can force a win."
        if self._exact.is_solved:
            return f"Wins {_percent(self._exact.chance_to_win(self.choice))} of games if all play their best."
        if (tally := self._tree.tally(self.choice)).wins + tally.losses == 0:
            return "No win is in sight."
        if tally.playouts < FEW:
            return "A guess, since the game is too large for many playouts."
        return f"Wins {_percent(tally.wins / tally.playouts)} of {tally.playouts:,} playouts."

    def fault(self, played: Action) -> str:
        with muted():
            best, other = self._forced(self.choice), self._forced(played)
        wins, still_wins = (each is not None and each.winner == self._player for each in (best, other))
        if best and wins:
            return f"{'There was a win' if still_wins else 'It misses a win'} {_when(best, self._player)}."
        return f"It lets {other.winner} win {_when(other, self._player)}." if other and not still_wins else ""


def _estimate(tree: Tree, move: Any) -> float:
    return max(-LIKELY, min(LIKELY, tree.mean(move)))


def _when(forced: Forced, player: str) -> str:
    """As in chess, only the winner's moves are counted."""
    is_at_once = forced.moves <= (1 if forced.winner == player else 2)
    return "at once" if is_at_once else f"in {max(1, forced.own_moves)}"


def _percent(share: float) -> str:
    return f"{100 * share:.0f} %"
