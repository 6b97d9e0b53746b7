"""The search for a line of moves that reaches a goal. Each game's agent says which moves to try, and in what order."""

from collections.abc import Callable, Hashable, Iterable
from heapq import nlargest
from typing import Any, NamedTuple

from nbgames.rules.actions import Action
from nbgames.rules.game import Game
from nbgames.rules.goals import first_pieces, goal_view, moves_left, parts

DEEPEST = 12
UNLIMITED_DEPTH = 4  # where neither a limit of moves nor given pieces say how far to look
WIDTHS = (8, 64, 512, 4096)

Line = list[Action]


class Guide(NamedTuple):
    """What the search needs to know of one kind of game.

    Attributes:
        moves: The whole moves to try in a position, given the moves that remain and the beam's width.
        promise: How near a position is to the goal with so many moves left, or `None` if that is out of reach.
        effort: The positions to try. Counting them, and not seconds, gives the same hint on any machine.
    """

    moves: Callable[[Any, int, int], Iterable[Action]]
    promise: Callable[[Any, int], float | None]
    effort: int


def reach(game: Game, peek: bool) -> int:
    """How many moves ahead to look: as far as the pieces are known, or with `peek` as far as the goal allows."""
    if not parts(game) or (view := goal_view(game)) is None:
        return 0
    known = 1 + len(view["pieces"])
    return int(min(DEEPEST, view["moves_left"] or max(known, UNLIMITED_DEPTH), DEEPEST if peek else known))


def is_near(game: Game) -> bool:
    """Whether the goal is meant to be reached within the search's sight: the moves, or the given pieces, are few."""
    moves = moves_left(game) or len(first_pieces(game)[game.moves_made :])
    return 0 < moves <= DEEPEST


def search_ahead(game: Game, guide: Guide, peek: bool) -> Line | None:
    """For a game with pieces. A distant goal gets only a glance, since it is looked for at every move."""
    return search(game, guide if is_near(game) else guide._replace(effort=guide.effort // 20), reach(game, peek))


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
                    (after := position.copy()).act(move)
                    if after.status == "won":
                        return [*line, move]
                    if (effort := effort - 1) < 0:
                        return None
                    if left > 1 and after.end_reason is None and (worth := guide.promise(after, left - 1)) is not None:
                        reached.setdefault(after.key(), (worth, [*line, move], after))
            whole &= len(reached) <= width
            beam = nlargest(width, reached.values(), key=lambda entry: entry[0])
        if whole:
            break
    return None
