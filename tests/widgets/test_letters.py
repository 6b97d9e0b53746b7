"""Falling Letters' widget: its animation, its panel, its sounds and its word list."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest

from nbgames.rules import LettersGame, from_json, read_words
from tests.widgets.boxes import ask, solve
from tests.widgets.page import Page

CHAIN = {"board": "...D......\n....OG....\n...CAT....", "pieces": ["XX", "QZ"], "words": ["cat", "dog"]}


def slam_aside(page):
    page.press("left", "left", "left", "left", "hard_drop")


def sounds(page):
    page.flush()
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


def last_piece_of_sixteen_letters(make):
    page = Page(widget := make("letters", spell=["misunderstanding"], clock="auto"))
    for _ in range(5):
        widget.act(widget.hint())
    return widget, page


def test_the_last_piece_of_a_long_word_waits_to_be_shuffled_and_its_replay_plays_to_the_same_end(make):
    widget, page = last_piece_of_sixteen_letters(make)
    for key in widget.snapshot().keys_for(widget.hint())[:-1]:
        page.press(key)
    page.wait(6000)
    assert widget.moves_made == 5
    page.wait(500)
    assert widget.status == "won"
    assert widget.replay()[-1] == widget.snapshot()


@pytest.mark.parametrize("detour", [("pause", "resume"), ("hard_drop", "undo")])
def test_a_pause_or_an_undo_leaves_that_piece_its_time(make, detour):
    widget, page = last_piece_of_sixteen_letters(make)
    page.press(detour[0])
    page.wait(3000)
    page.press(detour[1])
    piece = widget.piece
    page.wait(5000)
    assert (widget.status, widget.moves_made, widget.piece) == ("playing", 5, piece)


def test_a_key_is_taken_at_once_while_a_word_clears(make):
    page = Page(widget := make("letters", pieces=["CAT", "XZ"]))
    column = widget.next_piece.position.column
    page.press("hard_drop", "left")
    assert (page.frame["picture"]["settling"], widget.piece.position.column) == (True, column - 1)
    assert [effect["ends"] for effect in page.effects() if effect["kind"] == "word"] == [[[15, 3], [15, 5]]]


@pytest.mark.filterwarnings("error", "ignore:this list is too short")
@pytest.mark.parametrize("option", ["words", "spell"])
def test_the_panel_tells_how_a_list_was_read_with_no_warning_and_a_restart_needs_no_file(make, tmp_path, option):
    (path := tmp_path / "words.csv").write_bytes("Wort\rMädchen\rEi\rgrün\rStraße\rBär\r".encode("mac-roman"))
    widget = make("letters", **{option: path})
    path.unlink()
    widget.restart()
    reading = Page(widget).frame["picture"]["reading"]
    assert (reading["summary"], reading["first"]) == ("4 words read as MacRoman", "1 left out: Ei")
    assert [entries for entries, _ in reading["details"]] == ["Ei", "Wort", ""]


def test_the_notes_of_a_list_give_no_hidden_word_away(make):
    listed = "wren - a wren is a bird\nmoth - an insect\nmoth balls - they smell\ncafé - a place".encode("cp1252")
    page = Page(make("letters", spell=listed, hide_words=True))
    assert page.frame["picture"]["reading"]["first"] == "1 left out"
    sent = re.sub('"[0-9a-f]{32}"', "", json.dumps(page.frame["picture"]))  # a canvas's random id may spell "caf"
    assert not re.search("(?i)wren|moth|caf", sent)


def test_the_notes_follow_a_chosen_column_and_a_game_that_is_loaded(make):
    with pytest.warns(UserWarning, match="'ox'"):
        words = read_words("en,fr\nox,boeuf\ncat,chat", column="en")
    widget = make("letters", spell=words)
    widget.load(from_json(widget.snapshot().to_json()))
    assert Page(widget).frame["picture"]["reading"]["first"] == "1 left out: ox"
    widget.load(LettersGame(1))
    assert Page(widget).frame["picture"]["reading"] is None


def test_the_recipe_of_the_manual_keeps_a_list_s_ticks(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (Path(__file__).parents[2] / "docs" / "falling-letters.md").read_text("utf-8")
    [recipe] = re.findall(r"```python\n([^`]*Puzzles[^`]*)```", manual)
    found = []
    for words in (2, 2, 0):  # three sittings
        exec(recipe, names := {})
        with closing(week := names["week"]):
            found.append(week.solved)
            for _ in range(words):
                solve(week.game)
                ask(week, "next")
    assert found == [[], [0, 1], [0, 1, 2, 3]]


def test_a_hint_shows_where_each_letter_goes(make):
    page = Page(widget := make("letters", board="QU........", pieces=["ZI"]))
    widget.hint()
    assert {(tuple(mark["place"]), mark["label"]) for mark in page.frame["marks"]} == {((15, 2), "I"), ((15, 3), "Z")}
