"""The keys of the falling games: repeat, pause, restart and remapping."""

import pytest

from tests.games import each_falling_game, finish, new
from tests.widgets.page import Page


def corner(widget):
    rows, columns = zip(*widget.snapshot().piece.cells, strict=True)
    return min(rows), min(columns)


@pytest.mark.parametrize(
    ("name", "options", "delay", "every"),
    [
        ("blockdrop", {}, 140, 35),
        ("tetris", {}, 170, 50),
        ("letters", {}, 170, 50),
        ("tetris", {"repeat_delay": 300, "repeat_interval": 10}, 300, 10),
    ],
)
def test_a_held_key_moves_at_once_then_after_the_delay_then_at_the_rate(make, name, options, delay, every):
    widget = make(name, clock="manual", **options)
    page, start = Page(widget), corner(widget)[1]
    page.down("left")
    moved = [start - corner(widget)[1]]
    for ms in (delay - 3, 3, every - 3, 3):
        page.wait(ms)
        moved.append(start - corner(widget)[1])
    assert moved == [1, 1, 2, 2, 3]


@pytest.mark.parametrize(("name", "rows"), [("blockdrop", 1 + 230 // 22), ("tetris", 3)])
def test_a_held_down_key_repeats_until_it_is_released(make, name, rows):
    widget = make(name, clock="manual")
    page = Page(widget)
    page.down("soft_drop")
    page.wait(230)
    page.up("soft_drop")
    page.wait(1000)
    assert widget.score == rows


@each_falling_game
def test_the_later_sideways_key_wins_and_its_release_gives_way(make, name):
    widget = make(name, clock="manual")
    page = Page(widget)
    page.down("left")
    page.down("right")
    page.wait(1000)
    assert max(column for _, column in widget.snapshot().piece.cells) == 9
    page.up("right")
    page.wait(1000)
    assert corner(widget)[1] == 0


@each_falling_game
def test_losing_the_focus_releases_the_keys_and_pauses(make, name):
    widget = make(name)
    page = Page(widget)
    page.down("left")
    page.send("blur")
    assert widget.status == "paused"
    column = corner(widget)[1]
    page.send("wake")
    page.wait(500)
    assert (widget.status, corner(widget)[1]) == ("playing", column)


@each_falling_game
def test_keys_do_nothing_while_paused_or_over(make, name):
    widget = make(name)
    page = Page(widget)
    page.press("pause", *new(name).legal_actions())
    assert widget.snapshot() == new(name)
    finish(widget)
    end = widget.snapshot()
    page.press("pause", *new(name).legal_actions())
    assert (widget.snapshot(), widget.status, page.frame["error"]) == (end, "lost", None)


@each_falling_game
def test_one_press_drops_one_piece(make, name):
    widget = make(name, clock="manual")
    page = Page(widget)
    page.down("hard_drop")
    page.wait(2000)
    page.up("hard_drop")
    page.press("hard_drop", "hard_drop")
    assert widget.snapshot().moves_made == 3


@each_falling_game
def test_a_hard_drop_meant_for_a_piece_that_has_just_locked_drops_no_other(make, name):
    widget = make(name)
    page = Page(widget)
    page.send("wake")
    while widget.snapshot().moves_made == 0:
        page.wait(50)
    page.press("hard_drop")
    page.wait(200)
    page.down("hard_drop", moves=0)  # a slow line: the page had not yet shown the new piece
    assert widget.snapshot().moves_made == 1
    page.press("hard_drop")
    assert widget.snapshot().moves_made == 2


def test_a_soft_drop_starts_the_clocks_interval_afresh(make):
    widget = make("tetris")
    page, top = Page(widget), corner(widget)[0]
    page.wait(700)
    page.press("soft_drop")
    page.wait(790)
    assert corner(widget)[0] == top + 1
    page.wait(20)
    assert corner(widget)[0] == top + 2


@pytest.mark.parametrize(("name", "at_any_time"), [("blockdrop", True), ("tetris", False)])
def test_r_restarts(make, name, at_any_time):
    widget = make(name)
    page = Page(widget)
    page.press("hard_drop", "pause", "restart")
    assert ((widget.snapshot(), widget.status) == (new(name), "playing")) is at_any_time
    finish(widget)
    page.press("restart")
    assert (widget.snapshot(), widget.status) == (new(name), "playing")


def test_cleared_rows_are_flashed_and_announced(make):
    page = Page(make("tetris", board="###....###", pieces="I"))
    page.press("hard_drop")
    assert [effect.get("text") or effect["rows"] for effect in page.effects()] == ["1 row cleared. Score 136.", [19]]


def test_remapping_changes_only_the_named_actions_and_frees_a_key_that_moves(make):
    widget = make("blockdrop", keymap={"left": "A", "hard_drop": ["x", " "], "rotate_ccw": "Down"})
    assert widget.keymap["left"] == ("a",)
    assert widget.keymap["hard_drop"] == ("x", "space")
    assert widget.keymap["rotate"] == ("arrowup",)
    assert widget.keymap["soft_drop"] == ()
    widget.keymap = {}
    assert widget.keymap == make("blockdrop").keymap


@pytest.mark.parametrize(
    ("trait", "value", "words"),
    [
        ("keymap", {"left": "Escape"}, "'Escape' is not a key"),
        ("keymap", {"left": "a", "right": "a"}, "both left and right"),
        ("keymap", "wasd", "must map actions to keys"),
        ("repeat_delay", 0, "not be less than 1"),
        ("repeat_interval", 0.5, "expected an int"),
        ("quality", "best", "'high', 'low'"),
    ],
)
def test_a_bad_setting_is_refused(make, trait, value, words):
    widget = make("tetris")
    before = getattr(widget, trait)
    with pytest.raises((TypeError, ValueError), match=words):
        setattr(widget, trait, value)
    assert getattr(widget, trait) == before
