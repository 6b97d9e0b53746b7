"""Sudoku: its rules, its deals, its solver, and the forms in which a puzzle is read."""

import io
import random
from itertools import islice

import numpy as np
import pandas as pd
import pytest

from nbgames import read_numbers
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


def sheet(separator):
    return "\n".join(separator.join(row).replace(".", "") for row in ROWS)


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
    assert line(Sudoku(3)) == ".713....9.6.5..37..9.....8..3..7.......641.......5..2..1.....6..56..8.3.8....654."


@pytest.mark.parametrize("seed", [0, "monday"])
def test_a_deal_has_one_solution(seed):
    assert count_by_backtracking(Sudoku(seed=seed).givens) == 1


@pytest.mark.slow
def test_the_solver_finds_every_solution_once():
    fewer = Sudoku(with_cell(0, 1, ".")).givens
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
        sheet(","),
        sheet(";"),
        sheet("\t"),
        sheet(",").splitlines(),
        RULED.replace("    ", "\t"),
        pd.read_csv(io.StringIO(sheet(",")), header=None),
        pd.read_csv(io.StringIO(sheet(",")), header=None, dtype="Int64"),
        pd.read_csv(io.StringIO(sheet(",")), header=None).to_csv(header=False, index=False),
        "\n".join(ROWS).replace(".", "-"),
        str(NUMBERS),
    ],
    ids=range(27),
)
def test_a_puzzle_is_read_in_the_forms_that_people_have(puzzle):
    assert line(Sudoku(puzzle)) == LINE


@pytest.mark.parametrize("separator", ",;\t")
def test_a_spreadsheet_s_empty_first_and_last_rows_are_rows(separator):
    text = "\n".join([separator * 8, *sheet(separator).splitlines()[1:8], separator * 8])
    assert line(Sudoku(text)) == "." * 9 + LINE[9:72] + "." * 9


def test_the_reader_takes_a_grid_of_any_shape():
    expected = {(0, 0): 100, (0, 1): 0, (0, 2): 7, (1, 0): 0, (1, 1): 20, (1, 2): 3}
    assert read_numbers("100 . 7\n_ 20 3", 2, 3, highest=100) == expected
    assert read_numbers("100,,7,,20,3", 2, 3, highest=100) == expected


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        (LINE + " 3.4", "^a grid in one line must have 81 cells, but this has 84; .* nothing after the last cell"),
        (LINE[:-2], "must have 81 cells, but this has 79"),
        ("5,3,,,7,,,,", "must have 81 cells, but this has 9"),
        ("", "must have 81 cells, but this has 0"),
        ("week/puzzle.csv", "is a file's name; give its text"),
    ],
)
def test_a_line_of_the_wrong_length_blames_no_cell(puzzle, message):
    with pytest.raises(BoardError, match=message):
        Sudoku(puzzle=puzzle)


def test_a_game_s_own_board_and_array_are_puzzles():
    game = Sudoku(LINE)
    assert Sudoku(game.board).givens == Sudoku(game.to_array()).givens == game.givens


@pytest.mark.parametrize(
    ("puzzle", "row", "column", "words"),
    [
        (with_cell(2, 4, "?"), 2, 4, r"'\?' is not a number from 1 to 9"),
        (with_cell(0, 0, "²"), 0, 0, "'²' is not a number from 1 to 9"),
        (with_cell(0, 7, "7"), 1, 7, "this 7 clashes with the one in row 0, column 7"),
        (with_cell(8, 8, "9"), 8, 8, "this 9 clashes with the one in row 0, column 8"),
        (sheet(",").replace("7", "77", 1), 0, 1, "'77' is not a number"),
        (RULED.replace("6 4 1", "6 4"), 4, 8, "must have 9 cells, but this has 8"),
        (ROWS[:8], 8, 0, "must have 9 rows, but it has 8"),
        ([*NUMBERS[:8], [10, *NUMBERS[8][1:]]], 8, 0, "10 is not a number from 1 to 9"),
        (np.array(NUMBERS) / 2, 0, 1, "3.5 is not a number from 1 to 9"),
        ([[[0]] * 9] * 9, 0, 0, r"\[0\] is not a number from 1 to 9"),
    ],
    ids=range(10),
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


def test_norvig_s_impossible_puzzle_is_refused_after_few_steps(monkeypatch):
    steps = iter(range(2000))

    def counted(*arguments):
        assert next(steps, None) is not None, "the search goes astray"
        return solutions(*arguments)

    monkeypatch.setattr("nbgames.classics.sudoku.solutions", counted)
    with pytest.raises(BoardError, match="no solution"):
        Sudoku(".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........")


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
