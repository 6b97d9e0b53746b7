"""Lesson 1: a board is data."""

from collections.abc import Iterable, Iterator

import numpy as np

from nbgames.lessons.exercises import Case, equals, same_members, untidy_wells
from nbgames.rules import TetrisGame
from nbgames.rules.events import Cell
from nbgames.rules.tetromino.well import HEIGHT


def _filled(game: TetrisGame) -> set[Cell]:
    return {(int(row), int(column)) for row, column in np.argwhere(game.to_array())}


def _steered(kind: str, keys: Iterable[str], board: str | None = None) -> TetrisGame:
    game = TetrisGame(0, board=board, pieces=kind)
    for key in keys:
        game.act(key)
    return game


def column_heights() -> Iterator[Case]:
    boards = ("#.#.......\n###....##.", "##.......#\n#........#", None, "#.........\n" * HEIGHT)
    for game in (*(TetrisGame(0, board=board) for board in boards), *untidy_wells()):
        heights = np.maximum.accumulate(game.to_array() > 0).sum(axis=0).tolist()
        marks = {(max(0, HEIGHT - 1 - height), column): ("white", height) for column, height in enumerate(heights)}
        yield Case((_filled(game),), equals(heights), game, marks, "on this board, where the right heights are marked")


def rotate_back() -> Iterator[Case]:
    for number, kind in enumerate("TLJSZI"):
        game = _steered(kind, ["soft_drop"] * (8 + number) + ["right"] * (number % 3))
        pivot = HEIGHT - 1 - game.piece.y, game.piece.x
        for _ in range(4):
            before = set(game.piece.cells)
            game.act("rotate")
            cells = set(game.piece.cells)
            about = f"on this {kind} with the pivot {pivot}; the right cells are marked"
            yield Case((cells, pivot), same_members(before), game.copy(), before, about)


def landing() -> Iterator[Case]:
    on_the_floor = TetrisGame(0)
    on_a_row = _steered("T", [], "#########.")
    on_a_roof = _steered("O", [], "....##....\n...#......\n...#......\n...#......")
    by_its_arm = _steered("T", ["rotate"] * 2, "...#......\n...#......")
    at_rest = _steered("O", ["soft_drop"] * 17, "#########.")
    under_a_roof = _steered("O", ["soft_drop"] * 16 + ["left"] * 2, "####......\n" + "#.........\n" * 4)
    for game in (on_the_floor, on_a_row, on_a_roof, by_its_arm, at_rest, under_a_roof, *untidy_wells()):
        rest = set(game.target("hard_drop"))
        about = "on this board, where the right cells are marked"
        yield Case((set(game.piece.cells), _filled(game)), same_members(rest), game, rest, about)


EXERCISES = {cases.__name__: cases for cases in (column_heights, rotate_back, landing)}
