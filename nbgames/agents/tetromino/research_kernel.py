"""The compiled loop of `research_lines`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nbgames._compiled import bit_length, compiled, count_ones, inlined, next_below, next_bits
from nbgames.agents.tetromino.columns import full_rows, measure, remove_rows
from nbgames.rules.tetromino.well import KINDS, POSES, WIDTH

_SIZE = 4  # no piece is wider or higher
_PLACES = WIDTH + _SIZE - 1  # the spare columns stay empty, so that every piece can count as four wide
_DEALER, _GAME = 0, 1  # two generators: one seeds each game, the other deals its pieces
_COLUMNS, _BOTTOMS, _WIDTH, _HEIGHT = 0, _SIZE, 2 * _SIZE, 2 * _SIZE + 1  # the parts of a shape's row in the table


def _shapes() -> tuple[Any, Any]:
    """Each kind's distinct poses as rows of a table, and the row at which each kind starts."""
    rows, starts = [], [0]
    for kind in KINDS:
        for bits in dict.fromkeys(pose.bits for pose in POSES[kind]):
            cells = [[y for y in range(_SIZE) if bits >> y * WIDTH + x & 1] for x in range(_SIZE)]
            columns = [sum(1 << y for y in ys) for ys in cells]
            bottoms = [min(ys, default=64) for ys in cells]
            rows.append([*columns, *bottoms, sum(map(bool, cells)), max(columns).bit_length()])
        starts.append(len(rows))
    return np.array(rows), np.array(starts)


_SHAPES, _STARTS = _shapes()


class Run:
    """Some games with one vector of weights, played a slice at a time."""

    def __init__(self, weights: Sequence[float], height: int, games: int, max_lines: int, state: int) -> None:
        self.lines = np.zeros(games, np.int64)
        self.settings = np.array(weights, np.float64), height, max_lines
        self._boards = np.zeros((3, _PLACES), np.int64)
        self._rng = np.array([state, 0], np.uint64)
        self._finished, self._under_way = 0, False

    def play(self, pieces: int) -> int:
        """Play on for at most this many pieces, and return the number of finished games."""
        self._finished, self._under_way = _play(
            *self.settings, self.lines, self._boards, self._rng, self._finished, self._under_way, pieces
        )
        return self._finished


@compiled
def _play(
    weights: Any,
    height: int,
    max_lines: int,
    lines: Any,
    boards: Any,
    chance: Any,
    game: int,
    under_way: bool,
    pieces: int,
) -> tuple[int, bool]:
    board, trial, heights = boards[0], boards[1], boards[2]
    for _ in range(pieces):
        if game == len(lines):
            break
        if not under_way:
            for x in range(WIDTH):
                board[x] = 0
            chance[_GAME] = next_bits(chance, _DEALER)
        kind = next_below(chance, _GAME, len(_STARTS) - 1)
        cleared = _move(board, trial, heights, kind, weights, height)
        lines[game] = min(lines[game] + max(cleared, 0), max_lines)
        under_way = cleared >= 0 and lines[game] < max_lines
        if not under_way:
            game += 1
    return game, under_way


@inlined
def _move(board: Any, trial: Any, heights: Any, kind: int, weights: Any, height: int) -> int:
    """Make the best move and return the rows that it clears, or -1 if every move loses."""
    for x in range(WIDTH):
        heights[x] = bit_length(board[x])
    best, best_shape, best_x, best_y = 0.0, -1, 0, 0
    for shape in range(_STARTS[kind], _STARTS[kind + 1]):
        for x in range(WIDTH + 1 - _SHAPES[shape, _WIDTH]):
            y = 0
            for dx in range(_SIZE):
                y = max(y, heights[x + dx] - _SHAPES[shape, _BOTTOMS + dx])
            if y + _SHAPES[shape, _HEIGHT] > height:
                continue
            _, eroded = _lock(board, trial, shape, x, y)
            value = _value(trial, weights, height, y + (_SHAPES[shape, _HEIGHT] - 1) / 2, eroded)
            if best_shape < 0 or value > best:
                best, best_shape, best_x, best_y = value, shape, x, y
    return _lock(board, board, best_shape, best_x, best_y)[0] if best_shape >= 0 else -1


@inlined
def _lock(board: Any, after: Any, shape: int, x: int, y: int) -> tuple[int, int]:
    """Write the board with the piece added and full rows gone to `after`. Return the rows and the eroded cells."""
    for column in range(WIDTH):
        after[column] = board[column]
    for dx in range(_SIZE):
        after[x + dx] |= _SHAPES[shape, _COLUMNS + dx] << y
    full = full_rows(after)
    if not full:
        return 0, 0
    own_cells = 0
    for dx in range(_SIZE):
        own_cells += count_ones(_SHAPES[shape, _COLUMNS + dx] << y & full)
    remove_rows(after, full)
    return count_ones(full), count_ones(full) * own_cells


@inlined
def _value(board: Any, weights: Any, height: int, landing_height: float, eroded: int) -> float:
    value: float = weights[0] * landing_height + weights[1] * eroded
    measured = measure(board, height)
    for index in range(len(measured)):
        value += weights[2 + index] * measured[index]
    return value
