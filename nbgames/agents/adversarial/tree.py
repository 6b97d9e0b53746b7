"""Monte Carlo tree search, which also proves the wins and losses that it comes upon.

The first moves are compared by sequential halving: each round shares its work evenly, and the better half goes on. With
few playouts that chooses better than UCT, which is used further down.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from statistics import variance
from typing import Any

from nbgames.agents.adversarial.forced import Forced
from nbgames.agents.adversarial.position import SAMPLES, Position, mover
from nbgames.rules.chance import Rng
from nbgames.rules.engine import engine
from nbgames.rules.game import Game

LONGEST = 600  # moves of a playout; one that goes on counts as a tie
MOST_WORK = 100_000  # of one playout, which in a huge game ends it sooner
EXPLORATION = 1.0
NARROW = 12  # with up to so many moves, a new position is at once checked for a win
HASTE, SOON = 0.2, 30  # an ending after `SOON` moves counts for half of `HASTE` less, and a very late one for all of it
# With chance, a node chooses its moves only after so many visits. Until then, playouts that share their luck also share
# their moves, so their results differ only by what the first move did.
WARM_UP = 24
PRIOR = 2  # playouts of average worth that each first move starts with
ENOUGH = 50  # playouts that begin with a move tell more than any number in which it comes later
A_STEP = 12  # the work of choosing a move in the tree


@dataclass(slots=True)
class Tally:
    """How the playouts ended for one player. `worth` also counts a quicker win and a slower loss as better."""

    playouts: int = 0
    wins: int = 0
    losses: int = 0
    worth: float = 0.0

    def add(self, player: str, winner: str | None, weight: float) -> None:
        self.playouts += 1
        if winner == player:
            self.wins += 1
            self.worth += weight
        elif winner is not None:
            self.losses += 1
            self.worth -= weight


class _Edge(Tally):
    """A move. Where chance or hidden state has a part, it leads to a node for each thing that the players then see."""

    __slots__ = ("ends", "forced")

    def __init__(self) -> None:
        super().__init__()
        self.ends: dict[Hashable, _Node] = {}
        self.forced: Forced | None = None


class _Node:
    __slots__ = ("edges", "forced", "player", "visits")

    def __init__(self, game: Game) -> None:
        self.player, self.visits = mover(game), 0
        self.edges: defaultdict[Any, _Edge] = defaultdict(_Edge)
        self.forced: Forced | None = None

    def prove(self, edge: _Edge, forced: Forced, moves: int) -> None:
        """One of its `moves` moves leads to a forced win."""
        edge.forced = forced.before(self.player)
        if forced.winner == self.player:
            self.forced = edge.forced
            return
        lost = [each.forced for each in self.edges.values() if each.forced and each.forced.winner == forced.winner]
        if len(lost) == moves:
            self.forced = max(lost, key=lambda each: each.moves)


class _Playout:
    """One game from the position. Those with the same number meet the same luck, so that fewer tell moves apart."""

    def __init__(self, position: Position, number: int, seed: int) -> None:
        self._position, self._seeds, self.chance = position, Rng(seed), Rng(seed + 1)
        self.game = position.sample(number) if position.hides else position.game
        self.player, self.moves = position.player, position.moves
        self.line: list[tuple[str, Any]] = []
        self._draw_anew()

    def play(self, move: Any) -> bool:
        """Returns whether the move drew chance."""
        self.line.append((self.player, move))
        self.game, is_lucky = self._position.play(self.game, move, len(self.moves))
        if (player := mover(self.game)) != self.player:
            self.player = player
            self._draw_anew()
        self.moves = self.game.legal_actions()
        return is_lucky

    def _draw_anew(self) -> None:
        """Each turn has its own draws, so one more roll of a die does not shift all those that follow."""
        if self._position.has_chance and not self._position.hides:
            self._position.work += self._position.cost(0)
            self.game, self.chance = self.game.sample_hidden(self._seeds.bits()), Rng(self._seeds.bits())


class Tree:
    """A comparison of some of a position's moves.

    Args:
        position: Where they are made.
        moves: The moves to compare.
        is_review: Use other playouts than the choice did, and only those that begin with a move.
    """

    def __init__(self, position: Position, moves: Sequence[Any], is_review: bool = False) -> None:
        self._position, self._root = position, _Node(position.game)
        self._seeds = Rng.from_seed(f"playouts:{is_review}:{position.game.moves_made}")
        self._order, self._all = self._seeds.shuffled(moves), Tally()
        self._results: dict[Any, list[int]] = {move: [] for move in moves}
        # Where no move is ever made twice, as in Hex, a playout also tells of each later move of the same player.
        self._at_any_time: defaultdict[Any, Tally] | None = None if is_review else defaultdict(Tally)

    def forced(self, move: Any) -> Forced | None:
        return self._root.edges[move].forced

    def halve(self, work: float, bonus: Mapping[Any, float]) -> list[Any]:
        """Returns the moves, best first by their worth and their `bonus`. It stops at a forced win."""
        position, left = self._position, self._order
        end, rounds = position.work + work, max(1, math.ceil(math.log2(len(left) or 1)))
        for done in range(rounds):
            left = self._ranked(self._order, bonus)[: math.ceil(len(self._order) / 2**done)]
            self.compare(left, (end - position.work) / (rounds - done))
        return list(dict.fromkeys(self._ranked(left, bonus) + self._ranked(self._order, bonus)))

    def compare(self, moves: Sequence[Any], work: float) -> None:
        """Play these moves out equally often, as long as they are not decided."""
        position, edges = self._position, self._root.edges
        end = position.work + work
        while position.work < end and not self._root.forced:
            if not (moves := [move for move in moves if not edges[move].forced]):
                return
            fewest = min(edges[move].playouts for move in moves)
            for move in moves:
                if edges[move].playouts == fewest and position.work < end:
                    self._play_out(move)

    def tally(self, move: Any) -> Tally:
        """The playouts that began with a move, or if those are few, all that tell of it."""
        edge = self._root.edges[move]
        return edge if self._at_any_time is None or edge.playouts >= ENOUGH else self._at_any_time[move]

    def mean(self, move: Any) -> float:
        """The result to expect."""
        tally, every = self.tally(move), self._all
        usual = (every.wins - every.losses) / (every.playouts + 1)
        return (tally.wins - tally.losses + PRIOR * usual) / (tally.playouts + PRIOR)

    def error(self, move: Any, other: Any) -> float:
        """The standard error of the difference of two means, from the pairs of playouts that shared their luck."""
        gaps = [ours - theirs for ours, theirs in zip(self._results[move], self._results[other], strict=False)]
        gaps += [-2, 2]  # or a few equal results would look certain
        return math.sqrt(variance(gaps) / (min(len(gaps), SAMPLES) if self._position.hides else len(gaps)))

    def _ranked(self, moves: Sequence[Any], bonus: Mapping[Any, float]) -> list[Any]:
        usual, edges = self._all.worth / (self._all.playouts + 1), self._root.edges

        def worth(move: Any) -> float:
            if forced := edges[move].forced:
                return 2 if forced.winner == self._root.player else -2
            first, any_time = edges[move], Tally() if self._at_any_time is None else self._at_any_time[move]
            share = min(1, ENOUGH / (any_time.playouts or 1))
            total = first.worth + share * any_time.worth + PRIOR * usual
            return bonus[move] + total / (first.playouts + share * any_time.playouts + PRIOR)

        return sorted(moves, key=worth, reverse=True)

    def _play_out(self, first: Any) -> None:
        position, number = self._position, self._root.edges[first].playouts
        if not position.hides and not position.has_chance:  # there is no luck to share, and variety tells more
            number = self._all.playouts
        playout = _Playout(position, number, self._seeds.after(number).bits())
        path, leaf = self._descend(playout, first)
        if leaf.forced:
            winner: str | None = leaf.forced.winner
        else:
            limit = position.work + MOST_WORK
            while playout.moves and len(playout.line) < LONGEST and position.work < limit:
                playout.play(playout.chance.choice(playout.moves))
            winner = engine(playout.game).winner
        leaf.visits += 1
        length = len(playout.line)
        weight = 1 - HASTE * length / (length + SOON)
        for node, edge, sure_end, moves in reversed(path):
            node.visits += 1
            edge.add(node.player, winner, weight)
            if sure_end and sure_end.forced and not edge.forced:
                node.prove(edge, sure_end.forced, moves)
        self._all.add(position.player, winner, weight)
        self._results[first].append(0 if winner is None else 1 if winner == position.player else -1)
        self._credit(playout.line, winner, weight)

    def _credit(self, line: list[tuple[str, Any]], winner: str | None, weight: float) -> None:
        if len({move for _, move in line}) < len(line):
            self._at_any_time = None
        for player, move in line:
            if self._at_any_time is not None and player == self._root.player:
                self._at_any_time[move].add(player, winner, weight)

    def _descend(self, playout: _Playout, move: Any) -> tuple[list[tuple[_Node, _Edge, _Node | None, int]], _Node]:
        """Down to a new or decided node. Each step has its end, if that is sure, and the moves to choose from."""
        position, node, path = self._position, self._root, []
        while True:
            position.work += A_STEP
            edge, moves = node.edges[move], len(playout.moves)
            is_sure = not playout.play(move) and not position.hides
            key = None if is_sure else position.key(playout.game)
            if key not in edge.ends:
                edge.ends[key] = self._new_node(playout)
            path.append((node, edge, edge.ends[key] if is_sure else None, moves))
            node = edge.ends[key]
            warm_up = WARM_UP if position.has_chance and not position.hides else 1
            if node.visits < warm_up or node.forced or not playout.moves or len(path) == LONGEST:
                return path, node
            move = self._select(node, playout)

    def _new_node(self, playout: _Playout) -> _Node:
        position, game, node = self._position, playout.game, _Node(playout.game)
        if position.hides:
            return node
        if (winner := engine(game).winner) is not None:
            node.forced = Forced(winner)
        for move in playout.moves if len(playout.moves) <= NARROW else ():
            after, is_lucky = position.play(game, move, len(playout.moves))
            if not is_lucky and engine(after).winner == node.player:
                node.forced = Forced(node.player).before(node.player)
                break
        return node

    def _select(self, node: _Node, playout: _Playout) -> Any:
        if untried := [move for move in playout.moves if move not in node.edges]:
            return playout.chance.choice(untried)
        reach = EXPLORATION * math.sqrt(math.log(node.visits))

        def promise(move: Any) -> float:
            edge = node.edges[move]
            return -math.inf if edge.forced else edge.worth / edge.playouts + reach / math.sqrt(edge.playouts)

        return max(playout.moves, key=promise)
