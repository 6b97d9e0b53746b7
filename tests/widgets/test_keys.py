"""The keys of the falling games: drops, pause, restart and remapping."""

import pytest

from nbgames.rules import Goal, TetrisGame
from tests.games import each_falling_game, finish, new
from tests.widgets.page import Page


def corner_of(game):
    rows, columns = zip(*game.piece.cells, strict=True)
    return min(rows), min(columns)


def corner(widget):
    return corner_of(widget.snapshot())


@each_falling_game
def test_losing_the_focus_pauses(make, name):
    widget = make(name)
    page = Page(widget)
    page.press("left")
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
    page.press("hard_drop")
    page.wait(2000)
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
    before = widget.snapshot().piece
    page.press("left", "rotate", "soft_drop", "hard_drop", moves=0)  # a slow line: the page had not yet shown the piece
    page.press("hard_drop", seenFor=100)  # or only just
    assert (widget.snapshot().moves_made, widget.snapshot().piece) == (1, before)
    page.press("hard_drop")
    assert widget.snapshot().moves_made == 2


@each_falling_game
def test_keys_that_are_typed_ahead_of_a_hard_drop_steer_the_next_piece(make, name):
    widget, game, keys = make(name, clock="manual"), new(name), ("hard_drop", "left", "rotate", "hard_drop", "right")
    Page(widget).press(*keys, moves=0, seenFor=0)
    for key in keys:
        game.act(key)
    assert widget.snapshot() == game


def test_there_is_a_table_of_poses_only_for_a_player_and_one_for_each_piece(make):
    widget = make("blockdrop", clock="manual")
    page = Page(widget)

    def tables():
        return sum(message.get("state", {}).get("_poses", "null") != "null" for message in page.sent)

    widget.act("hard_drop")
    assert (page.frame["steering"]["pose"], tables()) == (None, 0)
    page.send("focus")
    page.press("left", "rotate", "soft_drop")
    widget.advance(2000)
    assert (page.frame["steering"]["pose"] > 0, tables()) == (True, 1)
    page.press("hard_drop")
    assert tables() == 2
    widget.board = "#########."
    assert (page.frame["steering"]["pose"], tables()) == (0, 3)
    page.send("blur")
    assert (page.frame["steering"]["pose"], widget._poses) == (None, None)


def test_keys_are_not_foreseen_in_a_subclass_that_may_give_them_another_meaning():
    class Mirrored(TetrisGame):
        def act(self, action):
            return super().act({"left": "right", "right": "left"}.get(action, action))

    with Mirrored(1).widget(clock="manual") as widget:
        page = Page(widget)
        page.press("left")
        assert (page.frame["steering"]["pose"], corner(widget)[1]) == (None, corner_of(Mirrored(1))[1] + 1)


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


def test_hints_follow_a_winning_line_through_a_hold_whose_mark_goes_with_it(make):
    game = make("tetris", board=["#########."] * 4, pieces="OI", hold=True, goal=Goal(lines=4, moves=1))
    page = Page(game)
    assert game.hint() == "hold"
    page.press("hold")
    assert page.marks == []
    game.act(game.hint())
    assert game.status == "won"
