"""Falling Letters' widget: its animation, its panel, its sounds and its word list."""

import pytest

from tests.widgets.page import Page

CHAIN = {"board": "...D......\n....OG....\n...CAT....", "pieces": ["XX", "QZ"], "words": ["cat", "dog"]}


def slam_aside(page):
    page.press("left", "left", "left", "left", "hard_drop")


def sounds(page):
    page.widget._connection.publish(at_once=True)
    return [effect["name"] for effect in page.effects() if effect["kind"] == "sound"]


def test_the_panel_tells_a_chain_word_by_word_while_the_traits_are_current(make):
    page = Page(widget := make("letters", **CHAIN))
    slam_aside(page)
    assert (widget.score, page.frame["picture"]["score"]) == (15, 0)
    page.wait(150)
    assert page.frame["picture"]["words"] == [["CAT", 5]]
    page.wait(1000)
    assert (page.frame["picture"]["words"], page.frame["picture"]["progress"]) == ([["CAT", 5], ["DOG", 10]], "2/4")


def test_the_next_piece_waits_for_the_tiles_to_settle(make):
    page = Page(widget := make("letters", **CHAIN))
    slam_aside(page)
    animation = 80 + (200 + 250 + 2 * 150) + (200 + 250)
    page.wait(animation + 690)
    assert widget.snapshot().piece.cells[0] == (0, 4)
    page.wait(20)
    assert widget.snapshot().piece.cells[0] == (1, 4)


def test_with_reduced_motion_the_result_shows_at_once(make):
    page = Page(make("letters", **CHAIN), reducedMotion=True)
    slam_aside(page)
    assert (page.frame["picture"]["score"], page.frame["picture"]["moving"]) == (15, False)


def test_a_lock_a_word_a_level_and_the_end_each_sound_until_the_toggle_is_off(make):
    page = Page(widget := make("letters", pieces=["CAT"] * 4 + ["XZ"] * 3))
    page.press(*["hard_drop"] * 4)
    assert sounds(page) == ["lock", "word"] * 4 + ["level"]
    page.press("sound", "hard_drop")
    assert (widget.sound, len(sounds(page))) == (False, 9)
    widget.sound, widget.board = True, "....Q.....\n" * 15
    page.press("hard_drop")
    assert sounds(page)[9:] == ["lock", "end"]


def test_a_restart_needs_neither_the_word_file_nor_a_second_warning(make, tmp_path):
    (path := tmp_path / "words.txt").write_text("cat\nox\n")
    with pytest.warns(UserWarning, match="'ox'") as warnings:  # noqa: PT031
        widget = make("letters", words=path)
        path.unlink()
        widget.restart()
    assert (len(warnings), widget.dictionary) == (1, {"CAT"})


def test_a_hint_shows_where_each_letter_goes(make):
    page = Page(widget := make("letters", board="QU........", pieces=["ZI"]))
    widget.hint()
    assert {(tuple(mark["place"]), mark["label"]) for mark in page.frame["marks"]} == {((15, 2), "I"), ((15, 3), "Z")}
