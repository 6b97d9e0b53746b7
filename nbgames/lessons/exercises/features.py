"""Lesson 2: a Tetris player."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from nbgames import agents
from nbgames.lessons.exercises import Case, Fault, equals, mismatch, untidy_wells
from nbgames.rules import Placement, TetrisGame

# Boards with their two pieces. The best plan may clear its rows with the first, with the second, or with both.
_PUZZLES = (
    ("######....", "OO"),
    ("#########.\n#########.\n#########.\n#########.", "IO"),
    ("#########.\n#########.\n#########.\n#########.", "JI"),
    ("#########.\n#########.\n#########.", "LI"),
    ("########..\n########..\n#########.\n#########.", "OL"),
    ("..########\n.#########\n.#########\n.#########", "LI"),
    ("###...####\n####.#####\n####.#####", "OT"),
    ("####..####\n####..####", "SO"),
    ("####..####\n" + ".#########\n" * 17, "LT"),  # the best placement ends the game, and leaves no second one
)


def _feature_cases(feature: str) -> Iterator[Case]:
    boards = (
        "###.......\n#.#..##..#",
        "JJJ.....OO\n..J.....OO\n..IIII....",
        "##........\n###.......",
        None,
        "##........\n" + "#.........\n" * 19,
    )
    for game in (*(TetrisGame(0, board=board) for board in boards), *untidy_wells()):
        yield Case((game.board,), equals(getattr(agents.features(game), feature)), game)


def rows_with_holes() -> Iterator[Case]:
    return _feature_cases("rows_with_holes")


def row_transitions() -> Iterator[Case]:
    return _feature_cases("row_transitions")


def _most_lines(game: TetrisGame, first: Placement, more: int) -> int:
    after = game.copy()
    after.act(first)
    return max([after.lines, *(_most_lines(after, then, more - 1) for then in (after.placements() if more else ()))])


def _judge_plan(game: TetrisGame, got: Any) -> Fault | None:
    lines = {first: _most_lines(game, first, 1) for first in game.placements()}
    best = max(lines, key=lines.__getitem__)
    if not isinstance(got, Placement) or got not in lines:
        return mismatch(got, "one of game.placements()")
    if lines[got] < lines[best]:
        return Fault(
            f"returned: {got}, which allows {lines[got]}\nexpected: {best} or another that allows {lines[best]}"
        )
    return None


def plan_two() -> Iterator[Case]:
    for board, pieces in _PUZZLES:
        game = TetrisGame(0, board=board, pieces=pieces)
        yield Case((game,), partial(_judge_plan, game), game, about="to clear the most rows on this board")


EXERCISES = {cases.__name__: cases for cases in (rows_with_holes, row_transitions, plan_two)}
