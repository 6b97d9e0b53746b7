"""Marks as users give them."""

import itertools
import json
import math
from fractions import Fraction

import numpy as np
import pytest

from nbgames import Replay
from nbgames.agents import Decision
from nbgames.rules import Drop, IllegalActionError, Pick, Placement, Smash, TetrisGame
from nbgames.rules.marks import HIGHLIGHT, NO_NUMBER, Mark, read_marks
from tests.games import SAMPLES, a_move, each_of_the_five, finish, new
from tests.own.students import variant

COLD, MIDDLE, HOT = "#3168e6", "#fade48", "#e22c38"


def read(marks):
    return read_marks(marks, TetrisGame(0))


def row(*values):
    return [mark[1:] for mark in read({(0, column): value for column, value in enumerate(values)})]


@pytest.mark.parametrize(
    "marks", [[(1, 2)], [[1, 2], (1, 2)], {(1, 2)}, (1, 2), np.array([[1, 2]]), iter([(1, 2)]), {(1, 2): None}]
)
def test_places_alone_are_highlighted(marks):
    assert read(marks) == (Mark((1, 2), HIGHLIGHT, ""),)


def test_text_is_a_colour_if_it_names_one_and_a_label_if_not():
    assert row("red", "#F80", "rgb(1, 2, 3)", "#1", "<b>x</b>", "a\n b\0", ("blue", "tan"), ["red", 5]) == [
        ("#ff0000", ""),
        ("#ff8800", ""),
        ("#010203", ""),
        (HIGHLIGHT, "#1"),
        (HIGHLIGHT, "<b>x</b>"),
        (HIGHLIGHT, "a b"),
        ("#0000ff", "tan"),
        ("#ff0000", "5"),
    ]


def test_true_highlights_and_false_does_not():
    assert row(True, False, np.True_, np.False_) == [(HIGHLIGHT, "")] * 2


def test_numbers_make_a_heat_map_from_blue_to_red():
    assert row(np.int8(-3), Fraction(1, 2), np.float32(4)) == [(COLD, "-3"), (MIDDLE, "0.5"), (HOT, "4")]
    assert row(7, 7) == [(MIDDLE, "7")] * 2


def test_a_number_is_labelled_briefly():
    assert [label for _, label in row(1 / 3, 12.345, 1234.6, -0.0, 2e9)] == ["0.33", "12.3", "1235", "0", "2e+09"]


def test_nan_and_infinities_do_not_spoil_the_scale():
    colors = [color for color, _ in row(0, 1, 2, math.nan, math.inf, -math.inf, 10**400)]
    assert colors == [COLD, MIDDLE, HOT, NO_NUMBER, HOT, COLD, HOT]
    assert [color for color, _ in row(-1.7e308, 0, 1.7e308)] == [COLD, MIDDLE, HOT]


def test_marks_that_were_read_can_be_read_again():
    marks = read({(0, 0): 1, (0, 1): ("red", "blue")})
    assert read(marks) == marks


@pytest.mark.parametrize(
    ("marks", "error", "message"),
    [
        ("red", TypeError, "a list of places"),
        (None, TypeError, "a list of places"),
        ([(20, 0)], ValueError, r"\(20, 0\) is not a \(row, column\)"),
        ((20, 0), ValueError, r"\(20, 0\) is not a \(row, column\)"),
        ({(0, 0): ("reed", "x")}, ValueError, "'reed' is not a colour"),
        ({(0, 0): 1j}, TypeError, r"the mark on \(0, 0\): 1j is not"),
        ({(0, 0): "x" * 101}, ValueError, "at most 100 characters"),
        (itertools.repeat((0, 0)), ValueError, "at most 10,000 marks"),
    ],
)
def test_bad_marks_are_named(marks, error, message):
    with pytest.raises(error, match=message):
        read(marks)


# Moves


def places(marks, game):
    return {mark.place for mark in read_marks(marks, game)}


@pytest.mark.parametrize("name", ["tetris", "blockdrop"])
def test_a_placement_or_a_key_marks_where_the_piece_would_rest(name):
    game, move = new(name, board="....#.....", pieces="I"), Placement(1, 4)
    upright = {(row, 4) for row in range(15, 19)}
    assert set(read_marks({move: 3.0}, game)) == {Mark(cell, MIDDLE, "3") for cell in upright}
    assert places(move, game) == places([move], game) == places(Decision(move), game) == upright
    assert places("hard_drop", game) == {(18, column) for column in range(3, 7)}
    assert places(["right"], game) == {(18, column) for column in range(4, 8)}


def test_the_other_games_moves_mark_what_they_aim_at():
    banana = new("banana", board=SAMPLES["banana"].board, pieces=[("single", "a", 12)], working_boosters=True)
    assert places([Drop(0, 2, 5), Smash(9, 0)], banana) == {(2, 5), (9, 0)}
    assert places(Pick(2), new("mahjong")) == {2}
    letters = new("letters", pieces=["DATE"])
    assert places(letters.parse_action("[place 0 2 DATE]"), letters) == {(15, column) for column in range(2, 6)}


def test_an_own_games_move_marks_its_cell_or_the_target_that_the_author_gives():
    assert places([(1, 1), (0, 2)], variant()(0)) == {(1, 1), (0, 2)}
    game = variant(
        actions=lambda self: [2, ("fill", 1)], target=lambda self, move: [(1, 2)] if move == 2 else [(0, 1), (1, 1)]
    )(0)
    assert places({np.int64(2): 0.5}, game) == {(1, 2)}
    assert places(("fill", 1), game) == {(0, 1), (1, 1)}
    with pytest.raises(ValueError, match="nor is it a legal move now"):
        read_marks([1], game)
    with pytest.raises(ValueError, match="the move 'add' aims at no cell"):
        read_marks({"add": 1}, variant(setup=lambda self: setattr(self, "target", 21), cell=lambda *_: None)(0))


@pytest.mark.parametrize("order", [1, -1])
def test_a_shared_cell_shows_the_highest_number_and_any_other_mark_covers_that(order):
    given = [(Placement(0, 0), 2), (Placement(0, 1), 1), (Placement(0, 2), math.nan), ((19, 0), "A"), ((19, 1), False)]
    marks = read_marks(dict(given[::order]), TetrisGame(0, pieces="I"))
    assert [mark.label for mark in sorted(marks)] == ["A", "2", "2", "2", "1", "nan"]


@each_of_the_five
def test_a_move_that_is_not_legal_now_is_refused(name):
    game = new(name)
    for move in SAMPLES[name].refused:
        with pytest.raises(IllegalActionError, match="cannot be marked: "):
            read_marks({move: 1}, game)
    move = a_move(game)
    finish(game)
    with pytest.raises(IllegalActionError, match="the game is over"):
        read_marks(move, game)


def test_pictures_and_decisions_take_moves_too():
    game, move = TetrisGame(0, pieces="I"), Placement(1, 4)
    cells = {(row, 4): 3.0 for row in range(16, 20)}
    assert game.to_image({move: 3.0}) == game.to_image(cells)
    by_move, by_cell = (Replay(game, [Decision(move, marks=marks)]) for marks in ({move: 3.0}, cells))
    assert sorted(json.loads(by_move.to_json())["notes"][0][3]) == json.loads(by_cell.to_json())["notes"][0][3]
