"""Lesson 1: a board is data."""

from collections.abc import Iterator

import numpy as np

from nbgames.lessons.exercises import Case, equals, same_members, untidy_wells
from nbgames.rules import TetrisGame
from nbgames.rules.events import Cell
from nbgames.rules.tetromino.well import HEIGHT


def _filled(game: TetrisGame) -> set[Cell]:
    return {(int(row), int(column)) for row, column in np.argwhere(game.to_array())}


def column_heights() -> Iterator[Case]:
    for game in (TetrisGame(0, board="#.#.......\n###....##."), *untidy_wells(), TetrisGame(0)):
        heights = np.maximum.accumulate(game.to_array() > 0).sum(axis=0).tolist()
        marks = {(HEIGHT - 1 - height, column): ("white", height) for column, height in enumerate(heights)}
        yield Case((_filled(game),), equals(heights), game, marks, "on this board, where the right heights are marked")


def rotate_back() -> Iterator[Case]:
    for kind in "TLJSZI":
        game = TetrisGame(0, pieces=kind)
        for _ in range(8):
            game.act("soft_drop")
        pivot = HEIGHT - 1 - game.piece.y, game.piece.x
        for _ in range(4):
            before = set(game.piece.cells)
            game.act("rotate")
            cells = set(game.piece.cells)
            about = f"on this {kind} with the pivot {pivot}; the right cells are marked"
            yield Case((cells, pivot), same_members(before), game.copy(), before, about)


def landing() -> Iterator[Case]:
    roof = TetrisGame(0, board="....##....\n...#......\n...#......\n...#......", pieces="O")
    for game in (TetrisGame(0, board="#########.", pieces="T"), TetrisGame(0), roof, *untidy_wells()):
        rest = set(game.target("hard_drop"))
        about = "on this board, where the right cells are marked"
        yield Case((set(game.piece.cells), _filled(game)), same_members(rest), game, rest, about)


EXERCISES = {cases.__name__: cases for cases in (column_heights, rotate_back, landing)}
