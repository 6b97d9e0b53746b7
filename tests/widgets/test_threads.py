"""Observers and agents never run under a game's lock, so they may wait for other games and other threads."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import traitlets

from nbgames import Tetris
from nbgames.session import lock
from tests.games import SAMPLES, a_move, each_game, play_moves
from tests.widgets.page import Page
from tests.widgets.test_contract import traits_follow

PATIENCE = 30


def finish_together(*scripts):
    threads = [threading.Thread(target=script, daemon=True) for script in scripts]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(PATIENCE)
    return not any(thread.is_alive() for thread in threads)


def is_free(widget):
    """Whether another thread can read the game just now."""
    return finish_together(widget.snapshot)


def test_two_games_that_observe_each_other_can_be_played_from_two_threads():
    one, other = Tetris(1), Tetris(2)  # not closed by a fixture, which a deadlock would hang
    both_observing, marked = threading.Barrier(2, timeout=PATIENCE), []

    def mark(widget):
        both_observing.wait()
        widget.mark([(0, 0)])
        marked.append(widget.act("left"))

    one.observe(lambda change: mark(other), "board")
    other.observe(lambda change: mark(one), "board")
    assert finish_together(lambda: one.act("hard_drop"), lambda: other.act("hard_drop"))
    assert len(marked) == 2
    for widget in (one, other):
        assert widget.replay().final == widget.snapshot()
        widget.close()


@each_game
def test_no_observer_agent_or_generator_runs_under_the_lock(make, name):
    widget, free = make(name), {}
    page = Page(widget)

    def note(what, result=None):
        free[what] = free.get(what, True) and is_free(widget)
        return result

    widget.observe(lambda change: note(change.name), traitlets.All)
    widget.mark(note("marks", place) for place in [SAMPLES[name].place])
    widget.keymap = {"hint": "?"}
    page.press("pause", "pause", "sound", "settings", "boosters", "settings")
    widget.autoplay(lambda game: note("agent", a_move(game)), 20)
    page.wait(200)
    page.press("undo", "hint", "restart")
    assert free.keys() >= {"marks", "keymap", "status", "agent", "board"}
    assert [what for what in free if not free[what]] == []


def test_neither_does_a_subclass_method_that_a_key_calls_nor_an_observer_of_a_replay():
    free = []

    class Counted(Tetris):
        def undo(self):
            free.append(is_free(self))
            return super().undo()

    with Counted(1) as widget:
        Page(widget).press("hard_drop", "hard_drop", "undo")
        with widget.replay() as replay:
            replay.widget.observe(lambda change: free.append(is_free(replay.widget)), ["position", "board"])
            Page(replay.widget).send("seek", position=1)
    assert free == [True] * 3


def test_an_observer_may_wait_for_a_thread_that_plays_its_game(make):
    widget, finished = make("tetris"), []
    widget.observe(lambda change: finished.append(finish_together(lambda: widget.act("left"))), "board")
    widget.act("hard_drop")
    assert finished == [True]


def test_the_game_stands_still_for_an_observer_while_another_thread_plays(make, monkeypatch):
    monkeypatch.setattr(lock, "COURTESY", PATIENCE)  # or a stalled machine could use it up
    widget, still = make("tetris"), []

    def look(change):
        game = widget.snapshot()
        time.sleep(0.002)
        still.append(traits_follow(widget) and widget.snapshot() == game and change.new == game.board)

    def play():
        for _ in range(4):
            widget.act("hard_drop")

    widget.observe(look, "board")
    with ThreadPoolExecutor(2) as pool:
        for played in [pool.submit(play), pool.submit(play)]:
            played.result(PATIENCE)
    assert still == [True] * 8


def test_an_answer_for_a_position_that_changed_meanwhile_is_dropped(make):
    widget, asked = make("tetris", clock="manual"), []

    def agent(game):
        asked.append(game.moves_made)
        if len(asked) == 1:
            assert finish_together(lambda: play_moves(widget, 1))
        return a_move(game)

    widget.autoplay(agent, moves_per_second=1)
    widget.advance(2000)
    assert (asked, widget.snapshot().moves_made) == ([0, 1], 2)
