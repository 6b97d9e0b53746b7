"""Games without help, and counting the help in the others."""

import json

import pytest

from nbgames import Arcade, Puzzles, Replay
from nbgames.puzzles import generate
from nbgames.widgets.banana.controls import KEYS, key_help
from tests.games import a_move, each_game, new
from tests.own_games import LightsOut
from tests.widgets.boxes import ask
from tests.widgets.page import Page


def help_in(widget):
    return widget.replay().assists


@each_game
def test_without_assists_every_call_is_refused_and_the_keys_do_nothing(make, name):
    widget = make(name, assists=False)
    page = Page(widget)
    widget.act(a_move(widget.snapshot()))
    before = widget.snapshot()
    calls = {
        "undo": widget.undo,
        "redo": widget.redo,
        "hint": widget.hint,
        "autoplay": widget.autoplay,
        "load": lambda: widget.load(new(name)),
        "assigning a board": lambda: setattr(widget, "board", widget.board),
    }
    for what, call in calls.items():
        with pytest.raises(ValueError, match=f"^{what} is switched off, since this game has assists=False"):
            call()
    page.press("undo", "hint")
    assert (widget.snapshot(), widget.error, help_in(widget)) == (before, None, {"script": 1})
    assert [page.frame[part] for part in ("assists", "canUndo", "autoplay", "marks")] == [False, False, False, []]


def test_assists_can_be_switched_off_later_but_never_on_and_never_by_the_page(make):
    widget = make("tetris")
    page = Page(widget)
    widget.set_state({"assists": False})
    widget.hint()
    widget.autoplay()
    widget.assists = False
    assert [page.frame[part] for part in ("assists", "autoplay", "marks")] == [False, False, []]
    widget.set_state({"assists": True, "patterns": True})
    with pytest.raises(ValueError, match="cannot be taken back"):
        widget.assists = True
    with pytest.raises(ValueError, match="cannot be taken back"), widget.hold_trait_notifications():
        widget.assists = True
    assert (widget.assists, widget.patterns, help_in(widget)) == (False, True, {"hint": 1, "autoplay": 1})
    widget.restart()
    assert (page.frame["assists"], help_in(widget)) == (False, {})


def test_a_players_keys_pauses_and_time_are_no_help(make):
    widget = make("tetris")
    page = Page(widget)
    page.press("left", "hard_drop", "pause", "pause")
    page.wait(3000)
    assert len(widget.replay()) > 4
    assert Replay.from_json(widget.replay().to_json()).assists == {}


def test_each_kind_is_counted_and_undo_lowers_no_count(make):
    widget = make("tetris", clock="manual")
    Page(widget).press("undo", "hint", "hint")
    widget.act("hard_drop")
    widget.advance(10)
    widget.board = "####......"
    widget.load(new("tetris", 1))
    widget.autoplay()
    widget.stop_autoplay()
    Page(widget).press("undo", "undo", "undo")
    assert len(widget.replay()) == 1
    assert help_in(widget) == {"hint": 2, "script": 2, "edit": 2, "autoplay": 1, "undo": 3}


def test_a_restart_begins_without_help_and_its_undo_brings_back_the_help_of_both_games(make):
    widget = make("blockdrop")
    page = Page(widget)
    page.press("hard_drop", "undo", "hard_drop", "restart")
    assert help_in(widget) == {}
    page.press("hint", "undo")
    assert (widget.snapshot().moves_made, help_in(widget)) == (1, {"undo": 1, "hint": 1})
    widget.restart("round 2")
    assert (widget.replay()[0], help_in(widget)) == (new("blockdrop", "round 2"), {})


def test_the_boosters_switch_is_an_edit_and_is_locked_without_assists(make):
    free, locked = make("banana"), make("banana", assists=False)
    for widget in free, locked:
        Page(widget).press("settings", "boosters")
    with pytest.raises(ValueError, match="working_boosters is switched off"):
        locked.working_boosters = True
    assert [(each.working_boosters, help_in(each)) for each in (free, locked)] == [(True, {"edit": 1}), (False, {})]
    assert ["undo" in str(key_help(KEYS, assists)) for assists in (True, False)] == [True, False]


def test_showing_hidden_words_is_a_hint(make):
    widget = make("letters", spell="cat, pond", hide_words=True)
    Page(widget).press("hide_words", "hide_words")
    assert help_in(widget) == {"hint": 1}


def test_without_assists_hidden_words_stay_hidden_even_at_the_end(make):
    widget = make("letters", spell=["because"], hide_words=True, assists=False)
    page = Page(widget)
    page.press("hide_words")
    widget.set_state({"hide_words": False})
    with pytest.raises(ValueError, match="showing the words is switched off"):
        widget.hide_words = False
    while widget.status == "playing":
        widget.act("hard_drop")
    assert (page.frame["picture"]["practice"][0][0], widget.error) == ("_______", None)


def test_an_arcade_and_puzzles_pass_it_on_to_every_game(opened):
    arcade = opened(Arcade, LightsOut, assists=False)
    games = [arcade.game, arcade.start("banana")]
    ask(arcade, "mode", mode="ladder")
    course = opened(Puzzles, [generate("mahjong", 1, 1), generate("mahjong", 1, 2), LightsOut(1)], assists=False)
    for index in range(3):
        ask(course, "choose", index=index)
        games.append(course.game)
    assert [game.assists for game in (*games, arcade.game)] == [False] * 6
    with pytest.raises(ValueError, match=r"give it to Arcade\("):
        arcade.assists = True
    with pytest.raises(ValueError, match="True or False, not 'no'"):
        Arcade(assists="no")


def test_a_resumed_game_keeps_its_counts_and_an_older_files_help_is_unknown(opened, tmp_path):
    path = tmp_path / "progress.json"
    first = opened(Arcade, "tetris", save=path)
    Page(first.game).press("hint", "hard_drop", "undo")
    first.close()
    saved = json.loads(path.read_text())
    second = opened(Arcade, "tetris", save=path, assists=False)
    assert help_in(second.game) == saved["games"]["tetris"].pop("assists") == {"hint": 1, "undo": 1}
    second.close()
    path.write_text(json.dumps(saved))
    third = opened(Arcade, "tetris", save=path)
    third.game.hint()
    assert help_in(third.game) is None
