"""The search for a line of moves that reaches a goal. Each game's agent says which moves to try, and in what order."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from heapq import nlargest
from typing import Any, NamedTuple

from nbgames.agents.judging import G, Judge, cached
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError
from nbgames.rules.game import Game
from nbgames.rules.goals import first_pieces, goal_view, moves_left, parts

DEEPEST = 12
UNLIMITED_DEPTH = 4  # where neither a limit of moves nor given pieces say how far to look
WIDTHS = (8, 64, 512, 4096)
GLANCE = 20  # a distant goal gets one part in so many of the effort
SEARCHED, SHARES = 36, 12  # of all moves so many are searched after, each with one part in so many of the effort
SOONER = 0.1  # of the stake, for a win in sight that could also wait

Line = list[Action]


class Guide(NamedTuple):
    """What the search needs to know of one kind of game.

    Attributes:
        moves: The whole moves to try in a position, given the moves that remain and the beam's width. A list of
            actions stands for one move that takes them all, such as a hold and a placement.
        promise: How near a position is to the goal with so many moves left, or `None` if that is out of reach.
        effort: The positions to try. Counting them, and not seconds, gives the same hint on any machine.
        stored: The known pieces that are neither in play nor to come, such as a held one.
    """

    moves: Callable[[Any, int, int], Iterable[Action | Line]]
    promise: Callable[[Any, int], float | None]
    effort: int
    stored: int = 0


def reach(game: Game, guide: Guide, peek: bool) -> int:
    """How many moves ahead to look: as far as the pieces are known, or with `peek` as far as the goal allows."""
    if not parts(game) or (view := goal_view(game)) is None:
        return 0
    known = 1 + len(view["pieces"]) + guide.stored
    return int(min(DEEPEST, view["moves_left"] or max(known, UNLIMITED_DEPTH), DEEPEST if peek else known))


def is_near(game: Game) -> bool:
    """Whether the goal is meant to be reached within the search's sight: the moves, or the given pieces, are few."""
    moves = moves_left(game) or len(first_pieces(game)[game.moves_made :])
    return 0 < moves <= DEEPEST


def search_ahead(game: Game, guide: Guide, peek: bool) -> Line | None:
    """For a game with pieces. A distant goal gets only a glance, since it is looked for at every move."""
    return search(game, _for_distance(game, guide), reach(game, guide, peek))


def _for_distance(game: Game, guide: Guide) -> Guide:
    return guide if is_near(game) else guide._replace(effort=guide.effort // GLANCE)


def search(game: Game, guide: Guide, depth: int) -> Line | None:
    """A winning line of at most `depth` moves. It is a beam search that widens until it has left nothing out."""
    effort = guide.effort
    for width in WIDTHS if depth and guide.promise(game, depth) is not None else ():
        beam: list[tuple[float, Line, Game]] = [(0, [], game)]
        whole = width > WIDTHS[1]  # a guide may spare a narrow beam some moves
        for left in range(depth, 0, -1):
            reached: dict[Hashable, tuple[float, Line, Game]] = {}
            for _, line, position in beam:
                for move in guide.moves(position, left, width):
                    after, actions = position.copy(), move if isinstance(move, list) else [move]
                    for action in actions:
                        after.act(action)
                    if after.status == "won":
                        return line + actions
                    if (effort := effort - 1) < 0:
                        return None
                    if left > 1 and after.end_reason is None and (worth := guide.promise(after, left - 1)) is not None:
                        reached.setdefault(after.key(), (worth, line + actions, after))
            whole &= len(reached) <= width
            beam = nlargest(width, reached.values(), key=lambda entry: entry[0])
        if whole:
            break
    return None


class GoalJudge(Judge[G]):
    """The judge of a game with pieces. All moves that keep a win in sight are equal, and above all others.

    Attributes:
        stake: What a win or a loss counts for, on the scale of `worth`.
        line: The moves that reach the goal, from the choice on, or `None` if no win is in sight.
    """

    stake: float
    guide: Guide
    line: Line | None = None

    @abstractmethod
    def worth(self, move: Any) -> float:
        """The number of a move, the goal aside."""

    def rate(self, move: Any, closely: bool) -> float:
        # The search may find a win after a move though it found none before it.
        looks = self.line or (closely and self.is_decisive())
        if looks and (move == self.choice or self.keeps_win(self.stand_in(move), closely)):
            return self._of_win
        return self.worth(move)

    def is_decisive(self) -> bool:
        """Whether the game is lost if no win is in sight."""
        return engine(self.game).is_decided(reach(self.game, self.guide, peek=False))

    @cached
    def _of_win(self) -> float:
        best = max(map(self.worth, engine(self.game).whole_moves()))
        return best + self.stake * (1 if self.is_decisive() else SOONER)

    def keeps_win(self, move: Any, closely: bool) -> bool:
        """Whether the search finds a win after this move, with the pieces that are known before it."""
        if (move, closely) not in self._keeps:
            self._keeps[move, closely] = self._search_after(move, closely)
        return self._keeps[move, closely]

    def stand_in(self, move: Any) -> Any:
        """One move for all that are known to end as this one does."""
        return move

    def _search_after(self, move: Any, closely: bool) -> bool:
        after = engine(self._known).after(move)
        if after.end_reason is not None:
            return after.status == "won"
        depth = reach(self.game, self.guide, peek=False) - (after.moves_made - self.game.moves_made)
        if any(_wins(after, line, depth) for line in ((self.line or [])[1:], self.later) if line):
            return True
        if not closely and move not in self._promising:
            return False
        guide = _for_distance(self.game, self.guide)
        guide = guide if closely else guide._replace(effort=guide.effort // SHARES)
        return search(after, guide, depth) is not None

    @cached
    def _known(self) -> G:
        return self.game.sample_hidden(0)

    @cached
    def _promising(self) -> list[Any]:
        distinct = dict.fromkeys(map(self.stand_in, engine(self.game).whole_moves()))
        return nlargest(SEARCHED, distinct, key=self.worth)

    @cached
    def _keeps(self) -> dict[tuple[Any, bool], bool]:
        return {}


def _wins(game: Game, line: Iterable[Action], moves: int) -> bool:
    """Whether the line wins within so many moves. A hold counts as none."""
    after = game.copy()
    with suppress(IllegalActionError):
        for move in line:
            if after.moves_made - game.moves_made >= moves:
                break
            after.act(move)
    return after.status == "won"
