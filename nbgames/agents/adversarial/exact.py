"""All the positions that a game can come to, if they are few, and what each move is then worth.

They are listed nearest first, each once, so a game that goes round in circles is as good as any. If they prove to be
too many, those that were listed still show the quickest forced wins.
"""

from collections import Counter, deque
from collections.abc import Hashable
from statistics import fmean
from typing import Any

from nbgames.agents.adversarial.forced import Forced
from nbgames.agents.adversarial.position import Position, mover
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.own.outcomes import outcomes

WORK = 130_000
OPENING, IN_OPENING = 8, 400_000  # a game that is small from its start, such as tic-tac-toe, is worth more
FIRST_LOOK = 16_000  # before it, the growth of the positions says little
GROWTH = 0.7  # the share of their growth so far that the positions are taken to keep
LISTING = 200  # the work of a call of `outcomes`, beside its turns
STEPS = 100_000  # from a position to the next, in working out the chances
SETTLED, ALIKE = 1e-5, 1e-3
DISCOUNT = 1 - 1e-5  # of a win one move later, so that waiting is never quite as good as getting on


class _Node:
    """A position. `chances` has each player's chance to win."""

    __slots__ = ("chances", "edges", "forced", "game", "player", "ways_in")

    def __init__(self, game: Game) -> None:
        self.game: Any = game if game.end_reason is None else None
        self.player, winner = mover(game), engine(game).winner
        self.forced = None if winner is None else Forced(winner)
        self.edges: dict[Any, _Edge] = {}
        self.ways_in: list[_Edge] = []
        self.chances: list[float] = []


class _Edge:
    """A move, with the probability of each position that it can lead to."""

    __slots__ = ("ends", "forced", "start")

    def __init__(self, start: _Node, ends: list[tuple[float, _Node]]) -> None:
        self.start, self.ends = start, ends
        self.forced: Forced | None = None


class Exact:
    """The listing from one position.

    Attributes:
        is_solved: All positions were listed, so `number` is exact. Play that goes on for ever counts as a tie.
        is_plain: There are two players and no chance, so a solved move that is not forced is a tie.
        forced: The moves after which one player wins whatever the others do.
    """

    def __init__(self, position: Position) -> None:
        self._position, self._has_ending, self._has_chance = position, False, False
        self._nodes: dict[Hashable, _Node] = {}
        self._waiting: deque[_Node] = deque()
        self._last_won: dict[Any, float] = {}
        self._root = self._node(position.game)
        self.is_solved = not position.hides and self._list()
        self._find_forced()
        self.is_plain = len(position.players) == 2 and not self._has_chance
        if self.is_solved and not self.is_plain:
            self.is_solved = self._find_chances()
        self.forced = {move: edge.forced for move, edge in self._root.edges.items() if edge.forced}

    def number(self, move: Any) -> float:
        """The result to expect from a move that is not forced."""
        return 0 if self.is_plain else self._result(self._chances(self._root.edges[move]), self._root.player)

    def chance_to_win(self, move: Any) -> float:
        return self._chances(self._root.edges[move])[self._position.players.index(self._root.player)]

    def traps(self, move: Any) -> float:
        """The share of the next moves after which this move's player is known to have a forced win."""
        ends = self._root.edges[move].ends if move in self._root.edges else []
        replies = [reply.forced for _, end in ends for reply in end.edges.values()]
        return fmean([each is not None and each.winner == self._root.player for each in replies] or [0])

    def _node(self, game: Game) -> _Node:
        if (node := self._nodes.get(key := self._position.key(game))) is None:
            node = self._nodes[key] = _Node(game)
            if node.game is None:
                self._has_ending = True
            else:
                self._waiting.append(node)
        return node

    def _list(self) -> bool:
        """Returns whether it came to the last position. It gives up as soon as their growth shows that it will not."""
        position, waiting, done = self._position, self._waiting, 0
        start, usual, is_opening = position.work, 0.0, position.game.moves_made < OPENING
        while waiting:
            node, before = waiting.popleft(), position.work
            limit = IN_OPENING if is_opening and not self._has_chance else WORK
            if not self._expand(node, start + limit):
                return False
            done += 1
            usual += (position.work - before - usual) / min(done, 50)  # the work of one of the latest positions
            spent, to_come = position.work - start, usual * len(waiting) * max(1, GROWTH * len(waiting) / done)
            if (spent > FIRST_LOOK and spent + to_come > limit) or (spent > WORK and not self._has_ending):
                return False
        return True

    def _expand(self, node: _Node, limit: float) -> bool:
        position, moves = self._position, node.game.legal_actions()
        if position.work + len(moves) * position.cost(len(moves)) > limit:
            return False
        found: dict[Any, list[tuple[float, Game]]] = {}
        # A move that has just won elsewhere may well win here, and spare trying the others.
        for move in moves if node is self._root else sorted(moves, key=lambda move: -self._last_won.get(move, 0)):
            after, is_lucky = position.play(node.game, move, len(moves))
            if not is_lucky and node is not self._root and engine(after).winner == node.player:
                found = {move: [(1, after)]}  # nobody would look further
                self._last_won[move] = position.work
                break
            found[move] = self._outcomes(node.game, move, len(moves)) if is_lucky else [(1, after)]
            if not found[move] or position.work > limit:
                return False
        for move, ends in found.items():
            edge = node.edges[move] = _Edge(node, [(odds, self._node(game)) for odds, game in ends])
            for _, end in edge.ends:
                end.ways_in.append(edge)
        node.game = None
        return True

    def _outcomes(self, game: Game, move: Any, moves: int) -> list[tuple[float, Game]]:
        """Or none, if they cannot be listed."""
        self._has_chance = True
        try:
            ends = outcomes(game, move)
        except ValueError:
            return []
        # The rarest outcome tells how many ways the draws could go.
        self._position.work += LISTING + 2 * self._position.cost(moves) / min(odds for odds, _ in ends)
        return ends

    def _find_forced(self) -> None:
        """Backwards from the ends, nearest first. So the winner takes the quickest way, and the others the slowest."""
        known = deque((node, node.forced) for node in self._nodes.values() if node.forced)
        won = Counter[tuple[_Node | _Edge, str]]()  # of a move's outcomes or a position's moves, by the winner
        while known:
            node, forced = known.popleft()
            winner = forced.winner
            for edge in node.ways_in:
                won[edge, winner] += 1
                if won[edge, winner] < len(edge.ends):
                    continue
                start = edge.start
                edge.forced = forced.before(start.player)
                won[start, winner] += 1
                if start.forced is None and (start.player == winner or won[start, winner] == len(start.edges)):
                    start.forced = edge.forced
                    known.append((start, edge.forced))

    def _find_chances(self) -> bool:
        """Each player takes any of the moves that are best for that player. Returns whether the chances settled."""
        players = self._position.players
        for node in self._nodes.values():
            node.chances = [float(node.forced is not None and node.forced.winner == player) for player in players]
        order = self._open_positions()
        steps = sum(len(edge.ends) + 1 for node in order for edge in node.edges.values())
        for _ in range(max(2, STEPS // max(1, steps))):
            self._position.work += steps
            if max(map(self._update, order), default=0) < SETTLED:
                return True
        return False

    def _update(self, node: _Node) -> float:
        """Returns by how much the chances changed."""
        options = [(self._result(each, node.player), each) for each in map(self._chances, node.edges.values())]
        top = max(result for result, _ in options)
        best = [chances for result, chances in options if result > top - ALIKE]
        before, node.chances = node.chances, [sum(column) / len(best) for column in zip(*best, strict=True)]
        return max(abs(now - then) for now, then in zip(node.chances, before, strict=True))

    def _open_positions(self) -> list[_Node]:
        """Those that are not decided, each after those that it leads to, as far as circles allow."""
        order, seen, stack = [], set(), [(self._root, False)]
        while stack:
            node, is_done = stack.pop()
            if is_done:
                order += [] if node.forced else [node]
            elif node not in seen and node.edges and (node.forced is None or node is self._root):
                seen.add(node)
                stack += [(node, True), *((end, False) for edge in node.edges.values() for _, end in edge.ends)]
        return order

    def _chances(self, edge: _Edge) -> list[float]:
        places = range(len(self._position.players))
        return [DISCOUNT * sum([odds * end.chances[place] for odds, end in edge.ends]) for place in places]

    def _result(self, chances: list[float], player: str) -> float:
        return 2 * chances[self._position.players.index(player)] - sum(chances)
