"""The rules of Banana Merge again, compiled, on one record. A test holds the two together."""

from typing import Any

import numpy as np

from nbgames._compiled import inlined, next_below
from nbgames.envs.banana.records import COLOR_BITS, COLOR_MASK, SHUFFLE, SMASHES
from nbgames.envs.records import DEAL
from nbgames.rules.banana.board import COLORS, HEIGHT, MAX_VALUE, SHAPES, SPOTS, WIDTH
from nbgames.rules.banana.game import (
    BLOCK_POINTS,
    FIRST_ROW_PERCENT,
    QUEUE_LENGTH,
    ROW_POINTS,
    VALUE_WEIGHTS,
    VALUES,
)

CELLS = HEIGHT * WIDTH
_SHAPES, _COLORS = len(SHAPES), len(COLORS)
_VALUE_BY_TICKET = np.repeat(VALUES, VALUE_WEIGHTS)
_SIZES = np.array([len(offsets) for offsets in SHAPES.values()])
# The places of each shape's cells after its first, where a small shape repeats some; and where it lies on the board.
_OFFSETS = np.array([[down * WIDTH + right for right, down in (cells * 4)[:4]] for cells in SHAPES.values()], np.uint64)
_INSIDE = np.array([[divmod(place, WIDTH) in spots for place in range(CELLS)] for spots in SPOTS.values()], np.uint8)


@inlined
def deal(game: Any, _rules: Any, given: Any) -> None:
    for place in range(CELLS - WIDTH, CELLS):
        taken = next_below(game.chance, DEAL, 100) < FIRST_ROW_PERCENT
        cell = VALUES[0] << COLOR_BITS | 1 + next_below(game.chance, DEAL, _COLORS) if taken else 0
        if not game.has_board:
            game.cells[place] = cell
    for piece in range(QUEUE_LENGTH):
        _deal_piece(game, given, piece)
    _judge(game)


@inlined
def play(game: Any, _rules: Any, given: Any, action: int) -> bool:
    if not is_legal(game, action):
        return False
    game.score += change_board(game.cells, game, action)[0]
    if action < SMASHES:
        for piece in range(action // CELLS, QUEUE_LENGTH - 1):
            for part in range(3):
                game.queue[piece, part] = game.queue[piece + 1, part]
        _deal_piece(game, given, QUEUE_LENGTH - 1)
        game.moves -= 1
    elif action < SHUFFLE:
        game.hammers -= 1
    else:
        for piece in range(QUEUE_LENGTH):
            _deal_piece(game, given, piece)
        game.shuffles -= 1
    game.moves_made += 1
    _judge(game)
    return True


@inlined
def is_legal(game: Any, action: int) -> Any:
    if action < SMASHES:
        return fits(game, game.queue[action // CELLS, 0], action % CELLS) != 0
    return game.shuffles > 0 if action == SHUFFLE else game.hammers > 0 and game.cells[action - SMASHES] != 0


@inlined
def fits(game: Any, shape: int, place: int) -> Any:
    at, offsets, free = np.uint64(place), _OFFSETS[shape], game.free  # unsigned, so that many are tested at once
    return _INSIDE[shape, at] & free[at] & free[at + offsets[1]] & free[at + offsets[2]] & free[at + offsets[3]]


@inlined
def change_board(cells: Any, game: Any, action: int) -> tuple[int, int, int]:
    """Do to `cells` what a legal action does. Returns its points, its merges and the rows that it clears."""
    if action >= SMASHES:
        if action < SHUFFLE:
            cells[action - SMASHES] = 0
            _settle(cells, (action - SMASHES) % WIDTH)
        return 0, 0, 0
    piece = action // CELLS
    shape, block = game.queue[piece, 0], game.queue[piece, 2] << COLOR_BITS | game.queue[piece, 1]
    for cell in range(4):
        cells[action % CELLS + np.int64(_OFFSETS[shape, cell])] = block
    points, merges = merge(cells)
    rows = HEIGHT
    for column in range(WIDTH):
        rows = min(rows, _settle(cells, column))
    if rows:
        for place in range(CELLS - 1, -1, -1):
            cells[place] = cells[place - rows * WIDTH] if place >= rows * WIDTH else 0
    return BLOCK_POINTS * _SIZES[shape] + points + ROW_POINTS * rows, merges, rows


@inlined
def merge(cells: Any) -> tuple[int, int]:
    """Merge equal neighbours, pass after pass. Returns the points and the number of merges."""
    points, merges, before = 0, 0, -1
    while merges != before:
        before = merges
        for place in range(CELLS):
            cell = cells[place]
            if (cell != 0) & ((cell == cells[place + 1]) | (cell == cells[place + WIDTH])):
                for side in range(2):
                    beside = place + (WIDTH if side else 1)
                    value = 2 * (cells[place] >> COLOR_BITS)
                    if (side or beside % WIDTH) and cells[beside] == cells[place] and value <= MAX_VALUE:
                        cells[place], cells[beside] = value << COLOR_BITS | cells[place] & COLOR_MASK, 0
                        points, merges = points + value, merges + 1
    return points, merges


@inlined
def _settle(cells: Any, column: int) -> int:
    """Let a column's blocks fall, and return how many it has."""
    count = 0
    for row in range(HEIGHT - 1, -1, -1):
        cell, cells[row * WIDTH + column] = cells[row * WIDTH + column], 0
        cells[(HEIGHT - 1 - count) * WIDTH + column] = cell
        count += cell != 0
    return count


@inlined
def _deal_piece(game: Any, given: Any, piece: int) -> None:
    if game.given_at < game.given_end:
        for part in range(3):
            game.queue[piece, part] = given[game.given_at, part]
        game.given_at += 1
    else:
        game.queue[piece, 0] = next_below(game.chance, DEAL, _SHAPES)
        game.queue[piece, 1] = 1 + next_below(game.chance, DEAL, _COLORS)
        game.queue[piece, 2] = _VALUE_BY_TICKET[next_below(game.chance, DEAL, len(_VALUE_BY_TICKET))]


@inlined
def _judge(game: Any) -> None:
    for place in range(CELLS):
        game.free[place] = game.cells[place] == 0
    for place in range(CELLS):
        for piece in range(QUEUE_LENGTH):
            if fits(game, game.queue[piece, 0], place):
                game.over = game.moves == 0
                return
    game.over = game.board_full = True
