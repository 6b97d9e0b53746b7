"""What the page is told of drags and choices, and what its messages play."""

import json

import pytest

from nbgames.pictures.own.marks import spots
from nbgames.pictures.pen import Box
from nbgames.rules.marks import Mark
from tests.own.forms import Fill, FlagsForTwo, Pegs
from tests.own.students import variant
from tests.widgets.page import Page
from tests.widgets.test_targets import said


def with_moves(*moves, **members):
    members = {"rows": 9, "columns": 9, "cell": lambda *_: None} | members
    return variant(actions=lambda self: list(moves), **members)(1).widget()


def test_a_drag_or_a_choice_has_no_button_and_one_off_the_grid_has():
    with with_moves(((0, 0), (1, 1)), (0, 1, "flag"), (0, 1), (9, 0, 1), ((0, 0), (9, 9))) as widget:
        picture = Page(widget).frame["picture"]
    assert (picture["drags"], picture["choices"], picture["clickable"]) == ({0: [10]}, {1: [0]}, [1])
    assert [button["label"] for button in picture["buttons"]] == ["9 0 1", "0 0 9 9"]


def test_the_pad_keeps_its_keys_in_order_and_takes_the_digits_from_the_buttons():
    with with_moves(*((0, 0, choice) for choice in (0, "b", 10, "", 9, "a")), "check") as widget:
        picture = Page(widget).frame["picture"]
    assert (picture["pad"], picture["buttons"][0]["key"]) == (["9", "10", "a", "b", "0", ""], None)
    with Fill(1).widget() as widget:
        (page := Page(widget)).send("tap", row=0, column=0, typed="3")
        assert page.frame["picture"]["pad"] == ["2", "3", "4", "0"]


def test_the_frame_of_an_empty_sudoku_is_small():
    moves = [(row, column, digit) for row in range(9) for column in range(9) for digit in range(1, 10)]
    with with_moves(*moves) as widget:
        assert len(json.dumps(Page(widget).frame)) < 5000


def test_backspace_prefers_the_empty_choice_and_a_right_click_needs_a_lone_one():
    with with_moves((0, 0, 0), (0, 0, ""), (0, 1, 0), (0, 2, 5), (0, 3)) as widget:
        page = Page(widget)
        for details in {"typed": ""}, {"only": True}:
            for column in range(4):
                page.send("tap", row=0, column=column, **details)
        assert list(widget.replay().actions) == [(0, 0, ""), (0, 1, 0), (0, 1, 0), (0, 2, 5)]


def test_a_drag_that_has_a_shape_is_played_by_that_alone():
    rules = variant(Pegs, draw=lambda self, pen: pen.circle(3, 2, 0.5, "red", move=((0, 0), (0, 2))))
    with rules(1).widget() as widget:
        (page := Page(widget)).send("tap", row=0, column=2, start=[0, 0])
        assert (page.frame["picture"]["drags"], widget.snapshot().moves_made) == ({}, 0)


def test_an_agents_moves_stay_out_of_the_page():
    rules = variant(FlagsForTwo, actions=lambda self: [(0, 0, self.player), ((0, 0), (0, 1))])
    with rules(1).widget(players={"blue": lambda game: (0, 0, "blue")}) as widget:
        (page := Page(widget)).send("tap", row=0, column=0, typed="red")
        picture = page.frame["picture"]
    assert (picture["drags"], picture["choices"], picture["pad"]) == ({}, {}, ["red"])


def test_a_hint_names_its_choice_or_says_that_no_win_is_left():
    with variant(Fill, hint_moves=lambda self: None if self.row[0] else [(0, 0, 3)])(1).widget() as widget:
        (page := Page(widget)).press("hint")
        assert page.frame["picture"]["hintedChoice"] == [0, "3"]
        page.send("tap", row=0, column=0, typed="4")
        page.press("hint")
        assert (page.frame["picture"]["hintedChoice"], widget.error) == (None, None)
        assert "win" in page.frame["message"]


@pytest.mark.parametrize(
    ("face", "choices", "word"), [(7, [0], "erase"), (7, [""], "erase"), (None, [0], "0"), (1, [0, ""], "0")]
)
def test_a_hint_shows_and_says_erase_unless_its_zero_is_a_digit(face, choices, word):
    moves = [(0, 0, choice) for choice in choices]
    with with_moves(*moves, cell=lambda *_: face, hint_moves=lambda self: moves[:1]) as widget:
        (page := Page(widget)).press("hint")
        assert said(page) == f"Hint: {word} at row 1, column 1."
        [chip] = spots(widget.snapshot().view(), Box(0, 0, 40, 40), [Mark(moves[0], "red", "")])
    assert chip.label == word.replace("erase", "⌫")
