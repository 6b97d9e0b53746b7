"""The compiled loops of Banana Merge's environments. Each goes once over all the games."""

from typing import Any

import numpy as np

from nbgames._compiled import compiled
from nbgames.envs.banana.compiled_rules import CELLS, change_board, deal, fits, is_legal, merge, play
from nbgames.envs.banana.records import COLOR_BITS, COLOR_MASK, SMASHES
from nbgames.envs.episodes import step_all
from nbgames.rules.banana.board import HEIGHT, WIDTH
from nbgames.rules.banana.game import QUEUE_LENGTH


@compiled
def advance(games: Any, rules: Any, given: Any, step: Any) -> None:
    step_all(deal, play, games, rules, given, step)


@compiled
def legal(games: Any, _rules: Any, masks: Any) -> None:
    for index in range(len(games)):
        game = games[index]
        for piece in range(QUEUE_LENGTH):
            shape, playing = game.queue[piece, 0], not game.over
            for place in range(CELLS):
                masks[index, piece * CELLS + place] = playing & (fits(game, shape, place) != 0)
        for action in range(SMASHES, masks.shape[1]):
            masks[index, action] = not game.over and is_legal(game, action)


@compiled
def observe(games: Any, boards: Any, queues: Any, left: Any) -> None:
    for index in range(len(games)):
        game = games[index]
        for place in range(CELLS):
            cell = game.cells[place]
            boards[index, 2 * place], boards[index, 2 * place + 1] = cell & COLOR_MASK, cell >> COLOR_BITS
        for piece in range(QUEUE_LENGTH):
            for part in range(3):
                queues[index, piece, part] = game.queue[piece, part]
        left[index, 0], left[index, 1], left[index, 2] = game.moves, game.hammers, game.shuffles


@compiled
def afterstates(games: Any, masks: Any, features: Any) -> None:
    """Write the features of each legal action, as `features.measure` does."""
    cells = np.zeros(CELLS + WIDTH, np.int64)
    for index in range(len(games)):
        game = games[index]
        for action in range(masks.shape[1]):
            if not masks[index, action]:
                continue
            for place in range(CELLS):
                cells[place] = game.cells[place]
            points, merges, rows = change_board(cells, game, action)
            blocks = tallest = empty = bumpiness = left = 0
            for column in range(WIDTH):
                height = 0
                for row in range(HEIGHT):
                    height += cells[row * WIDTH + column] != 0
                blocks, tallest, empty = blocks + height, max(tallest, height), empty + (height == 0)
                bumpiness, left = bumpiness + (abs(height - left) if column else 0), height
            measured = points, merges, rows, merge(cells)[0], blocks, tallest, empty, bumpiness
            for place in range(len(measured)):
                features[index, action, place] = measured[place]
