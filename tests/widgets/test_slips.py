"""Slips of the hand and stalls of the network, none of which may lose a game."""

import copy
import pickle

import pytest

import nbgames
from tests.games import each_falling_game, each_game, each_timed_game, finish, new, play_moves, set_up
from tests.widgets.page import Page


def restarted(make, name):
    """A game that its player has restarted, its page, and the replay of the game before."""
    widget = make(name)
    page = Page(widget)
    play_moves(widget, 3)
    if name == "tetris":  # which restarts only after the end
        finish(widget)
    replay = widget.replay()
    page.press("restart")
    assert widget.snapshot() == new(name)
    return widget, page, replay


@each_game
def test_undo_brings_back_the_game_before_a_players_restart_with_its_history(make, name):
    widget, page, replay = restarted(make, name)
    page.wait(1500)
    page.press("rotate" if name == "Game2048" else "left", "restart")  # there Left would be a whole move
    assert (page.frame["canUndo"], page.frame["restarted"]) == (True, True)
    page.press("undo")
    assert (widget.snapshot(), widget.replay()) == (replay.final, replay)
    assert widget.status == ("lost" if name == "tetris" else "paused" if replay.final.due_in else "playing")
    assert widget.undo()
    assert widget.snapshot().moves_made == replay.final.moves_made - 1


@each_game
def test_redo_goes_back_to_the_restarted_game(make, name):
    widget, _, replay = restarted(make, name)
    assert [widget.undo(), widget.undo(), widget.redo()] == [True] * 3
    assert widget.replay() == replay
    assert widget.redo()
    assert widget.snapshot() == new(name)
    assert widget.undo()
    assert widget.replay() == replay


@each_game
@pytest.mark.parametrize("then", ["move", "board", "restart"])
def test_a_new_move_or_a_script_lets_the_old_game_go(make, name, then):
    widget, _, _ = restarted(make, name)
    if then == "move":
        play_moves(widget, 1)
    elif then == "board":
        set_up(widget)
    else:
        widget.restart()
    assert [widget.undo(), widget.undo()] == [then != "restart", False]
    assert widget.snapshot() == new(name)


def test_a_piece_that_fell_by_itself_does_not_let_it_go(make):
    widget, page, replay = restarted(make, "blockdrop")
    page.wait(17_000)
    assert widget.snapshot().moves_made == 1
    page.press("undo", "undo")
    assert widget.replay() == replay


@each_falling_game
def test_all_keys_that_queued_up_behind_a_stale_one_are_dropped(make, name):
    widget = make(name, clock="manual")
    page = Page(widget)
    for age in (3, 1, 0.1):
        page.press("hard_drop", age=age)
    assert widget.snapshot() == new(name)
    page.press("hard_drop")
    assert widget.snapshot().moves_made == 1


@each_timed_game
@pytest.mark.parametrize(
    ("silence", "then", "status"), [(8000, "sync", "playing"), (8000, "blur", "paused"), (60_000, "sync", "paused")]
)
def test_a_page_that_only_stalled_plays_on_by_itself(make, name, silence, then, status):
    widget = make(name)
    page = Page(widget)
    page.send("wake")
    page.beating = False
    page.wait(silence)
    assert widget.status == "paused"
    page.send(then)
    assert (widget.status, page.frame["running"]) == (status, status == "playing")


def test_the_key_that_ends_a_stall_counts(make):
    widget = make("tetris")
    page = Page(widget)
    page.send("wake")
    page.beating = False
    page.wait(8000)
    page.press("hard_drop")
    assert widget.snapshot().moves_made == 1


@pytest.mark.parametrize("keep", [pickle.dumps, copy.copy, copy.deepcopy])
def test_pickling_or_copying_a_widget_points_to_what_can_be_kept(make, keep):
    arcade = nbgames.Arcade("banana")
    for widget in (make("tetris"), arcade):
        with pytest.raises(TypeError, match=rf"a {type(widget).__name__} is a live .*snapshot\(\).*replay\(\)"):
            keep(widget)
    arcade.close()
