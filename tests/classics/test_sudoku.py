"""Sudoku: its rules, its deals, its solver, and the forms in which a puzzle is read."""

import random
from itertools import islice

import numpy as np
import pytest

from nbgames import read_digits
from nbgames.classics import Sudoku
from nbgames.classics.sudoku import UNITS, solutions
from nbgames.rules import BoardError, IllegalActionError

RULED = """
    . 7 1 | 3 . . | . . 9
    . 6 . | 5 . . | 3 7 .
    . 9 . | . . . | . 8 .
    ------+-------+------
    . 3 . | . 7 . | . . .
    . . . | 6 4 1 | . . .
    . . . | . 5 . | . 2 .
    ------+-------+------
    . 1 . | . . . | . 6 .
    . 5 6 | . . 8 | . 3 .
    8 . . | . . 6 | 5 4 .
"""
LINE = "".join(sign for sign in RULED if sign in ".123456789")
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
NUMBERS = [[int(sign) for sign in row.replace(".", "0")] for row in ROWS]


def line(game):
    return "".join(game.board.split())


def with_cell(row, column, sign):
    return LINE[: 9 * row + column] + sign + LINE[9 * row + column + 1 :]


def count_by_backtracking(digits):
    """The number of solutions, by a method that shares nothing with the game's."""

    def free(row, column):
        seen = {
            d for (r, c), d in digits.items() if r == row or c == column or (r // 3, c // 3) == (row // 3, column // 3)
        }
        return set(range(1, 10)) - seen

    blanks = {cell: free(*cell) for cell in np.ndindex(9, 9) if cell not in digits}
    if not blanks:
        return 1
    cell = min(blanks, key=lambda cell: len(blanks[cell]))
    return sum(count_by_backtracking(digits | {cell: digit}) for digit in blanks[cell])


def follow_hints(game):
    for move in (moves := game.copy().hint_moves()):
        game.act(move)
    assert game.status == "won"
    assert all({game.cell(*cell) for cell in unit} == set(range(1, 10)) for unit in UNITS)
    return moves


def test_a_digit_may_be_typed_over_and_erased_but_may_not_clash():
    game = Sudoku(LINE)
    assert [digit for *cell, digit in game.legal_actions() if cell == [0, 0]] == [2, 4, 5]
    game.act((0, 0, 2))
    for move in (0, 0, 2), (0, 4, 2), (6, 0, 2), (1, 2, 2), (0, 1, 0), (0, 1, 4), (0, 4, 0):
        with pytest.raises(IllegalActionError):
            game.act(move)
    game.act((0, 0, 4))
    assert (game.cell(0, 0), game.candidates(0, 0)) == (4, {2, 4, 5})
    game.act((0, 0, 0))
    assert (game.cell(0, 0), game.key()) == (None, Sudoku(LINE).key())


def test_the_order_of_the_moves_makes_no_other_position():
    one, other = (Sudoku(LINE).after(a).after(b) for a, b in [((0, 0, 2), (0, 7, 5)), ((0, 7, 5), (0, 0, 2))])
    assert (one.key(), one.view()) == (other.key(), other.view())


def test_a_seed_always_deals_the_same_puzzle():
    assert line(Sudoku(3)) == LINE


@pytest.mark.parametrize("seed", [0, "monday"])
def test_a_deal_has_one_solution(seed):
    assert count_by_backtracking(Sudoku(seed=seed).givens) == 1


@pytest.mark.slow
def test_the_solver_finds_every_solution_once():
    fewer = read_digits(with_cell(0, 1, "."), 9, 9)
    found = [frozenset(each.items()) for each in islice(solutions(fewer), 200)]
    assert len(found) == len(set(found)) == count_by_backtracking(fewer) > 1


@pytest.mark.parametrize(
    "puzzle",
    [
        LINE,
        LINE.replace(".", "0") + "\r\n",
        ",".join(LINE),
        " ".join(ROWS),
        RULED,
        RULED.replace("\n", "\r\n"),
        RULED.replace("|", "│").replace("-", "─").replace("+", "┼"),
        f".-------.-------.-------.{RULED}'-------'-------'-------'",
        "\ufeffGrid 01\n" + "\n".join(ROWS),
        "# by Ana\n#2\n" + "\n".join("\t".join(row) for row in ROWS),
        str(np.array(NUMBERS)),
        ROWS,
        list(LINE),
        NUMBERS,
        [[digit or None for digit in row] for row in NUMBERS],
        np.array(NUMBERS),
        np.array(NUMBERS, float).ravel(),
    ],
    ids=range(17),
)
def test_a_puzzle_is_read_in_the_forms_that_people_have(puzzle):
    assert line(Sudoku(puzzle)) == LINE


def test_a_game_s_own_board_and_array_are_puzzles():
    game = Sudoku(LINE)
    assert Sudoku(game.board).givens == Sudoku(game.to_array()).givens == game.givens


@pytest.mark.parametrize(
    ("puzzle", "row", "column", "words"),
    [
        (with_cell(2, 4, "x"), 2, 4, "'x' is not a digit"),
        (with_cell(0, 0, "²"), 0, 0, "'²' is not a digit"),
        (with_cell(0, 7, "7"), 1, 7, "has another 7"),
        (with_cell(8, 8, "9"), 8, 8, "has another 9"),
        (LINE[:-2], 8, 7, "must have 9 cells, but this has 7"),
        (LINE + ".", 9, 1, "must have 9 cells, but this has 1"),
        (RULED.replace("6 4 1", "6 4"), 4, 8, "must have 9 cells, but this has 8"),
        (ROWS[:8], 8, 0, "must have 9 rows, but it has 8"),
        ([*NUMBERS[:8], [10, *NUMBERS[8][1:]]], 8, 0, "10 is not a digit"),
        (np.array(NUMBERS) / 2, 0, 1, "3.5 is not a digit"),
        ([[[0]] * 9] * 9, 0, 0, r"\[0\] is not a digit"),
        ("", 0, 0, "must have 9 rows, but it has 0"),
    ],
    ids=range(12),
)
def test_a_bad_puzzle_names_its_row_and_column(puzzle, row, column, words):
    with pytest.raises(BoardError, match=f"^row {row}, column {column}: .*{words}") as caught:
        Sudoku(puzzle=puzzle)
    assert (caught.value.row, caught.value.column) == (row, column)


def test_what_is_no_grid_is_refused():
    with pytest.raises(TypeError, match="text, a list of rows or an array, not 5"):
        Sudoku(puzzle=5)


def test_a_puzzle_with_no_solution_says_so():
    follow_hints(solved := Sudoku(LINE))
    with pytest.raises(BoardError, match="no solution"):
        Sudoku(with_cell(0, 0, str(min({2, 4, 5} - {solved.cell(0, 0)}))))
    with pytest.raises(BoardError, match="no blank"):
        Sudoku(solved.board)


def test_of_several_solutions_hint_keeps_to_the_player_s():
    game = Sudoku("." * 81).after((0, 0, 9)).after((4, 4, 3))
    assert all(digit for _, _, digit in follow_hints(game))
    assert (game.cell(0, 0), game.cell(4, 4)) == (9, 3)


@pytest.mark.parametrize("puzzle", [LINE, "." * 81], ids=["one solution", "many"])
def test_hint_wins_after_careless_play_and_erases_first(puzzle):
    game, dice = Sudoku(puzzle), random.Random(1)
    for _ in range(90):
        game.act(dice.choice(game.legal_actions()))
    writes = [digit > 0 for _, _, digit in follow_hints(game)]
    assert writes == sorted(writes)
    assert not writes[0]
