"""The features of the positions that Falling Letters' placements lead to."""

from array import array
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from nbgames.envs.letters.numbering import ACTIONS, first_action, order_number
from nbgames.envs.letters.outcomes import Outcomes
from nbgames.envs.letters.reading import reader_of
from nbgames.rules.actions import TilePlacement
from nbgames.rules.goals import goal_of, moves_left
from nbgames.rules.letters.game import LettersGame, practice_of
from nbgames.rules.letters.pieces import POSES, Position, arrangements, covered
from nbgames.rules.letters.well import EMPTY, HEIGHT, WIDTH

_CELLS = HEIGHT * WIDTH
NAMES = ("points", "words", "landing_height", "tiles", "height", "holes", "bumpiness", "lost")
LIMITS = (2.0**40, _CELLS, HEIGHT, _CELLS, HEIGHT, _CELLS, _CELLS, 1)

_LIMITS = np.array(LIMITS, np.float32)  # a long violet word has no useful limit, so the points are cut off


def measure(game: LettersGame, placement: TilePlacement) -> tuple[float, ...]:
    """The features of one placement, which is played on a copy of the game."""
    rows = [row for row, _ in game.target(placement)]
    after = game.copy()
    after.act(placement)
    stacks = [column.lstrip(EMPTY) for column in after.well.columns()]
    heights = list(map(len, stacks))
    holes = sum(stack.count(EMPTY) for stack in stacks)
    return (
        after.score - game.score,
        len(after.spelled) - len(game.spelled),
        _landing_height(min(rows), max(rows)),
        sum(heights) - holes,
        max(heights),
        holes,
        sum(abs(left - right) for left, right in pairwise(heights)),
        after.status == "lost",
    )


def played_out(game: LettersGame) -> NDArray[np.float32]:
    """A row of features for each action, from playing each placement out. It is slow, but right for any rules."""
    rows = np.zeros((ACTIONS, len(NAMES)), np.float32)
    for placement in game.placements():
        rows[_number(placement)] = measure(game, placement)
    return np.minimum(rows, _LIMITS)


def table(game: LettersGame) -> NDArray[np.float32]:
    """The same as `played_out`. The orders that spell nothing in one place share a row."""
    if type(game) is not LettersGame or game.end_reason is not None:
        return played_out(game)
    outcomes = Outcomes(game.well, game.piece.dealt, reader_of(game.dictionary))
    if outcomes.holds_a_word:
        return played_out(game)

    numbers = [order_number(order) for order in arrangements(game.piece.dealt)]
    # Row 0 stands for the illegal actions.
    wells, moves = [0], [0.0, 0.0, 0.0]  # of each move its points, words and landing height
    row_of = array("h", [0]) * ACTIONS
    for _, rest in game.offered().values():
        first, landing, cells = _facts(rest)
        tiles, row = outcomes.tiles | cells, len(wells)
        for number in numbers:
            row_of[first + number] = row
        wells.append(tiles)
        moves += 0, 0, landing
        for order, left, points, words in outcomes.at(rest, tiles):
            row_of[first + numbers[order]] = len(wells)
            wells.append(left)
            moves += points, words, landing

    rows = _rows(wells, moves, covered(Position.spawn(game.next_piece.position.shape)))
    if goal_of(game) is not None:
        _ask_the_rules(game, rows, row_of)
    return np.minimum(rows, _LIMITS).take(np.frombuffer(row_of, np.int16), axis=0)


def _rows(wells: list[int], moves: list[float], entrance: int) -> NDArray[np.float32]:
    """The features of some moves, and of the wells that they leave, as bits. A tile in the `entrance` loses."""
    columns = np.frombuffer(b"".join([well.to_bytes(_CELLS // 8, "little") for well in wells]), "<u2")
    heights = np.frexp(columns.reshape(-1, WIDTH).T.astype(np.float32, "C"))[1]  # the exponent is the number of bits
    tiles = np.array([well.bit_count() for well in wells])
    rows = np.empty((len(wells), len(NAMES)), np.float32)
    rows[:, :3] = np.array(moves, np.float64).reshape(-1, 3)
    rows[:, 3] = tiles
    rows[:, 4] = heights.max(axis=0)
    rows[:, 5] = heights.sum(axis=0) - tiles
    rows[:, 6] = np.abs(heights[1:] - heights[:-1]).sum(axis=0)
    rows[:, 7] = [well & entrance != 0 for well in wells]
    return rows


def _ask_the_rules(game: LettersGame, rows: NDArray[np.float32], row_of: Sequence[int]) -> None:
    """Play one placement out for each row that a goal may change, by a win or by its last move.

    Spelling practice may change any: fewer words count there, and a miss sweeps the well.
    """
    every_row = practice_of(game) is not None or moves_left(game) == 1
    doubtful = set(range(len(rows)) if every_row else rows[:, NAMES.index("lost")].nonzero()[0].tolist())
    for placement in game.placements() if doubtful else ():
        row = row_of[_number(placement)]
        if row in doubtful:
            doubtful.remove(row)
            rows[row] = measure(game, placement)


def _number(placement: TilePlacement) -> int:
    return first_action(placement.turns, placement.column) + order_number(placement.order)


@cache
def _facts(rest: Position) -> tuple[int, float, int]:
    """A resting place's first action, its landing height and its cells."""
    return (
        first_action(rest.turns, rest.column),
        _landing_height(rest.row, rest.row + POSES[rest.shape][rest.turns].height - 1),
        covered(rest),
    )


def _landing_height(top: int, bottom: int) -> float:
    return HEIGHT - 1 - (top + bottom) / 2
