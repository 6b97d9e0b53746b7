"""Marks as users give them."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from nbgames.rules import TetrisGame
from nbgames.rules.marks import HIGHLIGHT, NO_NUMBER, Mark, read_marks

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
