"""The compiled loops of the tetromino environments. Each goes once over all the games."""

from typing import Any

import numpy as np

from nbgames._compiled import bit_length, compiled, count_ones, inlined
from nbgames.agents.tetromino.columns import full_rows, measure, remove_rows
from nbgames.envs.episodes import step_all
from nbgames.envs.tetromino.compiled_rules import (
    HARD_DROP,
    RIGHT,
    ROTATE_CCW,
    SOFT_DROP,
    drop,
    landing,
    lock,
    moved,
    new_bag,
    next_kind,
    spawn,
    step_down,
)
from nbgames.envs.tetromino.records import (
    BOTTOMS,
    FALLING,
    HEADROOM,
    LEFTS,
    OFFSETS,
    PLACEMENTS,
    POSE_COUNTS,
    RIGHTS,
    ROWS,
    SETTLED,
    SHAPES,
    TOPS,
)
from nbgames.rules.tetromino.well import HEIGHT, WIDTH

_POSITIONS = PLACEMENTS * ROWS


@compiled
def advance(games: Any, all_rules: Any, given: Any, step: Any) -> None:
    step_all(_deal, _play, games, all_rules[0], given, step)
    if not all_rules[0].by_key:
        offer(games, all_rules)


@inlined
def _deal(game: Any, rules: Any, given: Any) -> None:
    new_bag(game, rules)
    spawn(game, rules, given)


@inlined
def _play(game: Any, rules: Any, given: Any, action: int) -> bool:
    if rules.by_key:
        _press(game, rules, given, rules.keys[action])
    elif game.drop_from[action] >= 0:
        game.turns, game.y = action // WIDTH, game.drop_from[action]
        game.x = action % WIDTH - LEFTS[game.kind, game.turns]
        drop(game)
        lock(game, rules, given)
    else:
        return False
    return True


@inlined
def _press(game: Any, rules: Any, given: Any, key: int) -> None:
    if key < SOFT_DROP:
        game.turns, game.x, game.y = moved(game, rules, key, game.turns, game.x, game.y)
    elif key == SOFT_DROP and step_down(game):
        game.score += 1
    else:
        if key == HARD_DROP:
            drop(game)
        lock(game, rules, given)
    if not game.over and not step_down(game):
        lock(game, rules, given)


@compiled
def legal(games: Any, all_rules: Any, masks: Any) -> None:
    for index in range(len(games)):
        game = games[index]
        for action in range(masks.shape[1]):
            masks[index, action] = not game.over if all_rules[0].by_key else game.drop_from[action] >= 0


@compiled
def observe(games: Any, given: Any, boards: Any, pieces: Any, nexts: Any) -> None:
    for index in range(len(games)):
        game = games[index]
        for place in range(HEIGHT * WIDTH):
            boards[index, place] = SETTLED if game.cells[HEADROOM * WIDTH + place] else 0
        for cell in range(4):
            y = game.y + OFFSETS[game.kind, game.turns, cell, 1]
            if y < HEIGHT and not game.over:
                boards[index, (HEIGHT - 1 - y) * WIDTH + game.x + OFFSETS[game.kind, game.turns, cell, 0]] = FALLING
        pieces[index, 0], pieces[index, 1] = game.kind, game.turns
        pieces[index, 2], pieces[index, 3] = HEIGHT - 1 - game.y, game.x
        nexts[index] = next_kind(game, given)


@compiled
def load(games: Any, codes: bytes, kind: int, turns: int, x: int, y: int, over: bool) -> None:
    """Give the first record as much of a rules game as `offer` and `afterstates` read."""
    game = games[0]
    game.kind, game.turns, game.x, game.y, game.over = kind, turns, x, y, over
    for column in range(WIDTH):
        bits = 0
        for row in range(HEIGHT):
            bits |= (codes[row * WIDTH + column] > 0) << row
        game.columns[column] = bits


@compiled
def offer(games: Any, all_rules: Any) -> None:
    """Work out each game's `drop_from`, as `TetrominoGame.placements` does."""
    queue, seen = np.empty(_POSITIONS, np.int64), np.zeros(_POSITIONS, np.bool_)
    for index in range(len(games)):
        game = games[index]
        taken = 0
        for x in range(WIDTH):
            taken |= game.columns[x]
        for number in range(PLACEMENTS):
            game.drop_from[number] = -1
        if game.over:
            continue
        if bit_length(taken) > game.y - 2:
            _search(game, all_rules[0], queue, seen)
        else:  # nothing is near the piece
            for turns in range(POSE_COUNTS[game.kind]):
                for column in range(WIDTH - RIGHTS[game.kind, turns] + LEFTS[game.kind, turns]):
                    game.drop_from[turns * WIDTH + column] = game.y
        for number in range(2 * WIDTH, PLACEMENTS):
            _withdraw_if_repeated(game, number)


@inlined
def _search(game: Any, rules: Any, queue: Any, seen: Any) -> None:
    """Offer each pose and column from where the fewest keys take the piece."""
    queue[0] = game.y * PLACEMENTS + game.turns * WIDTH + game.x
    seen[queue[0]] = True
    head, tail = 0, 1
    while head < tail:
        y, turns, x = queue[head] // PLACEMENTS, queue[head] % PLACEMENTS // WIDTH, queue[head] % WIDTH
        head += 1
        number = turns * WIDTH + x + LEFTS[game.kind, turns]
        if game.drop_from[number] < 0:
            game.drop_from[number] = y
        for key in range(RIGHT + 1):
            if key != ROTATE_CCW or rules.turns_back:
                to_turns, to_x, to_y = moved(game, rules, key, turns, x, y)
                position = to_y * PLACEMENTS + to_turns * WIDTH + to_x
                if not seen[position]:
                    seen[position], queue[tail] = True, position
                    tail += 1
    for visited in range(tail):
        seen[queue[visited]] = False


@inlined
def _withdraw_if_repeated(game: Any, number: int) -> None:
    """Half a turn gives I, S and Z the same shape again, and mostly the same resting place."""
    turns, twin = number // WIDTH, number - 2 * WIDTH
    both = game.drop_from[number] >= 0 and game.drop_from[twin] >= 0
    if both and SHAPES[game.kind, turns] == SHAPES[game.kind, turns - 2]:
        lowest_row = _rest(game, number) + BOTTOMS[game.kind, turns]
        if lowest_row == _rest(game, twin) + BOTTOMS[game.kind, turns - 2]:
            game.drop_from[number] = -1


@inlined
def _rest(game: Any, number: int) -> int:
    turns = number // WIDTH
    return landing(game, turns, number % WIDTH - LEFTS[game.kind, turns], game.drop_from[number])


@compiled
def afterstates(games: Any, masks: Any, features: Any) -> None:
    """Write the nine features of each offered placement."""
    after = np.empty(WIDTH, np.int64)
    for index in range(len(games)):
        game = games[index]
        for number in range(PLACEMENTS):
            if not masks[index, number]:
                continue
            kind, turns, y = game.kind, number // WIDTH, _rest(game, number)
            for x in range(WIDTH):
                after[x] = game.columns[x]
            for cell in range(4):
                x = number % WIDTH - LEFTS[kind, turns] + OFFSETS[kind, turns, cell, 0]
                after[x] |= 1 << y + OFFSETS[kind, turns, cell, 1]
            full, own_cells = full_rows(after), 0
            for cell in range(4):
                own_cells += full >> y + OFFSETS[kind, turns, cell, 1] & 1
            remove_rows(after, full)
            for x in range(WIDTH):
                after[x] &= (1 << HEIGHT) - 1
            features[index, number, 0] = y + (BOTTOMS[kind, turns] + TOPS[kind, turns]) / 2
            features[index, number, 1] = count_ones(full) * own_cells
            measured = measure(after, HEIGHT)
            for place in range(len(measured)):
                features[index, number, 2 + place] = measured[place]
