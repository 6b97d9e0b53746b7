"""The rules of the tetromino games again, compiled, on one record. A test holds the two together."""

from typing import Any

import numpy as np

from nbgames._compiled import bit_length, count_ones, inlined, next_below
from nbgames.agents.tetromino.columns import full_rows, remove_rows
from nbgames.envs.records import DEAL
from nbgames.envs.tetromino.records import BOTTOMS, KEYS, LEFTS, OFFSETS, POSE_COUNTS, RIGHTS, ROWS
from nbgames.rules.tetromino.game import ROW_POINTS
from nbgames.rules.tetromino.well import HEIGHT, KINDS, SYMBOLS, WIDTH, Piece

ROTATE, ROTATE_CCW, LEFT, RIGHT, SOFT_DROP, HARD_DROP = range(len(KEYS))

_KINDS = len(KINDS)
_FIRST_CODE = SYMBOLS.index(KINDS[0])
_ROW_POINTS = np.array(ROW_POINTS)
_SPAWN_X, _SPAWN_Y = Piece("I").x, Piece("I").y


@inlined
def fits(game: Any, turns: int, x: int, y: int) -> bool:
    kind, pose = np.uint64(game.kind), np.uint64(turns)  # an unsigned index needs no test for a negative one
    if (x + LEFTS[kind, pose] | WIDTH - 1 - x - RIGHTS[kind, pose] | y + BOTTOMS[kind, pose]) < 0:
        return False
    taken = 0
    for cell in range(4):
        taken |= game.columns[np.uint64(x + OFFSETS[kind, pose, cell, 0])] >> y + OFFSETS[kind, pose, cell, 1]
    return not taken & 1


@inlined
def landing(game: Any, turns: int, x: int, y: int) -> int:
    fall = ROWS
    for cell in range(4):
        row = y + OFFSETS[game.kind, turns, cell, 1]
        fall = min(fall, row - bit_length(game.columns[x + OFFSETS[game.kind, turns, cell, 0]] & (1 << row) - 1))
    return y - fall


@inlined
def moved(game: Any, rules: Any, key: int, turns: int, x: int, y: int) -> tuple[int, int, int]:
    """Where a sideways move or a turn takes the piece."""
    if key >= LEFT:
        beside = x + 2 * (key - LEFT) - 1
        return turns, beside if fits(game, turns, beside, y) else x, y
    turned = turns + (1 if key == ROTATE else -1) & POSE_COUNTS[game.kind] - 1
    for kick in range(rules.kick_counts[game.kind]):
        to_x, to_y = x + rules.kicks[game.kind, kick, 0], y + rules.kicks[game.kind, kick, 1]
        if fits(game, turned, to_x, to_y):
            return turned, to_x, to_y
    return turns, x, y


@inlined
def step_down(game: Any) -> bool:
    """Move the piece down a row, if it can go."""
    free = fits(game, game.turns, game.x, game.y - 1)
    game.y -= free
    return free


@inlined
def drop(game: Any) -> None:
    rest = landing(game, game.turns, game.x, game.y)
    game.score += 2 * (game.y - rest)
    game.y = rest


@inlined
def lock(game: Any, rules: Any, given: Any) -> None:
    for cell in range(4):
        x, y = game.x + OFFSETS[game.kind, game.turns, cell, 0], game.y + OFFSETS[game.kind, game.turns, cell, 1]
        game.columns[x] |= 1 << y
        game.cells[(ROWS - 1 - y) * WIDTH + x] = _FIRST_CODE + game.kind
    game.moves_made += 1
    full = full_rows(game.columns)
    if full:
        _clear(game, full)
    taken = 0
    for x in range(WIDTH):
        taken |= game.columns[x]
    if taken >> HEIGHT:
        game.over = True
    else:
        spawn(game, rules, given)


@inlined
def _clear(game: Any, full: int) -> None:
    game.score += _ROW_POINTS[min(count_ones(full), 4)] * (game.first_level + game.lines // 10)
    game.lines += count_ones(full)
    remove_rows(game.columns, full)
    source = 0
    for y in range(ROWS):
        while full >> source & 1:
            source += 1
        for x in range(WIDTH):
            game.cells[(ROWS - 1 - y) * WIDTH + x] = game.cells[(ROWS - 1 - source) * WIDTH + x] if source < ROWS else 0
        source += 1


@inlined
def next_kind(game: Any, given: Any) -> Any:
    return given[game.given_at] if game.given_at < game.given_end else game.bag[game.bag_at]


@inlined
def new_bag(game: Any, rules: Any) -> None:
    game.bag_at, game.bag_end = 0, _KINDS if rules.bag else 1
    if not rules.bag:
        game.bag[0] = next_below(game.chance, DEAL, _KINDS)
        return
    for kind in range(_KINDS):
        game.bag[kind] = kind
    for last in range(_KINDS - 1, 0, -1):
        other = next_below(game.chance, DEAL, last + 1)
        game.bag[last], game.bag[other] = game.bag[other], game.bag[last]


@inlined
def spawn(game: Any, rules: Any, given: Any) -> None:
    game.kind, game.turns, game.x, game.y = next_kind(game, given), 0, _SPAWN_X, _SPAWN_Y
    if game.given_at < game.given_end:
        game.given_at += 1
    else:
        game.bag_at += 1
        if game.bag_at == game.bag_end:
            new_bag(game, rules)
    game.over = not fits(game, 0, _SPAWN_X, _SPAWN_Y)
