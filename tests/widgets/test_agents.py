"""`autoplay` with agents that are slow, async, talkative or faulty, on a real event loop."""

import asyncio
import sys
import threading
import time

import pytest

from nbgames import agents
from nbgames.agents import Decision
from nbgames.running import threads
from tests.agents.test_evaluate import from_a_cell
from tests.games import SAMPLES, a_move, each_game, each_game_for_one, rules_of
from tests.widgets.page import Page


def in_a_kernel(test):
    asyncio.run(asyncio.wait_for(test(), 40))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


async def waits(game):
    await asyncio.sleep(0.001)
    return a_move(game)


def moves(widget):
    return widget.snapshot().moves_made


@pytest.fixture
def no_threads(monkeypatch):
    monkeypatch.setattr(threads, "AVAILABLE", False)


def plain_loop():
    while True:
        pass


def stubborn_loop():
    while True:
        try:  # noqa: SIM105
            plain_loop()
        except BaseException:
            pass


@pytest.mark.parametrize(
    ("how", "loop"),
    [
        *((how, plain_loop) for how in ("stop_autoplay", "restart", "close", "autoplay")),
        ("stop_autoplay", stubborn_loop),
    ],
)
def test_a_loop_is_ended(make, how, loop):
    running_on = []

    def agent(game):
        running_on.append(threading.current_thread())
        loop()

    async def test():
        (widget := make("banana")).autoplay(agent)
        await until(lambda: running_on)
        getattr(widget, how)()
        await until(lambda: not running_on[0].is_alive())
        assert widget.error is None

    in_a_kernel(test)


@pytest.mark.parametrize("blocks", [True, False])
def test_a_stuck_async_agent_is_ended_and_the_next_one_plays(make, blocks):
    began, ended = threading.Event(), threading.Event()

    async def agent(game):
        try:
            began.set()
            plain_loop() if blocks else await asyncio.Event().wait()
        finally:
            ended.set()

    async def test():
        (widget := make("banana")).autoplay(agent)
        await until(began.is_set)
        widget.autoplay(waits, 100)
        await until(lambda: ended.is_set() and moves(widget) > 1)

    in_a_kernel(test)


@pytest.mark.parametrize("change", ["act", "undo", "board"])
def test_a_move_for_a_position_that_has_changed_is_dropped(make, change):
    asked, go = [], threading.Semaphore(0)

    def agent(game):
        asked.append(game.board)
        go.acquire()
        return game.legal_actions()[-1]

    async def test():
        (widget := make("banana")).act(a_move(widget.snapshot()))
        widget.autoplay(agent, 100)
        await until(lambda: asked)
        if change == "board":
            widget.board = SAMPLES["banana"].board
        else:
            widget.undo() if change == "undo" else widget.act(a_move(widget.snapshot()))
        changed = widget.snapshot()
        go.release()
        await until(lambda: len(asked) == 2)
        assert (widget.snapshot(), asked[1], widget.error) == (changed, changed.board, None)
        go.release(100)
        await until(lambda: moves(widget) > changed.moves_made)

    in_a_kernel(test)


def test_a_falling_piece_waits_for_a_slow_agent_that_presses_keys(make):
    def agent(game):
        time.sleep(0.3)
        return "hard_drop"

    async def test():
        (widget := make("tetris", level=15)).autoplay(agent, 100)
        watching = asyncio.create_task(widget.finished())
        await until(lambda: moves(widget) == 2)
        watching.cancel()
        assert widget.replay().actions[:2] == ["hard_drop"] * 2

    in_a_kernel(test)


@pytest.mark.parametrize("agent", [a_move, waits, from_a_cell()], ids=["plain", "async", "chance"])
def test_finished_returns_at_the_end_of_the_game_that_evaluate_measured(make, agent, monkeypatch):
    monkeypatch.setattr("nbgames.session.question.PATIENCE", 20)  # a busy machine must not make it a slow agent

    async def test():
        (widget := make("banana")).autoplay(agent, 1000)
        await widget.finished()
        assert widget.snapshot() == agents.evaluate(agent, "banana", [7]).replays[0].final
        await widget.finished()

    in_a_kernel(test)


@pytest.mark.parametrize("how", ["stop_autoplay", "restart", "close"])
def test_finished_returns_when_the_agent_is_taken_off(make, how):
    async def test():
        (widget := make("tetris")).autoplay()
        waiting = asyncio.create_task(widget.finished())
        await until(lambda: moves(widget))
        assert not waiting.done()
        getattr(widget, how)()
        await waiting

    in_a_kernel(test)


@pytest.mark.parametrize("fault", [ZeroDivisionError(), asyncio.CancelledError(), KeyboardInterrupt()])
@pytest.mark.parametrize("is_async", [False, True])
def test_what_an_agent_raises_is_the_widgets_error_until_it_is_dismissed(make, fault, is_async):
    def agent(game):
        raise fault

    async def waiting(game):
        return agent(game)

    async def test():
        widget, heard = make("banana"), []
        widget.observe(lambda change: heard.append(change.new), "error")
        widget.autoplay(waiting if is_async else agent)
        await widget.finished()
        assert (widget.error, widget.status) == (fault, "paused")
        assert type(fault).__name__ in str(Page(widget).frame["error"])
        widget.resume()
        assert heard == [fault, None]

    in_a_kernel(test)


def test_an_agents_exit_is_an_error(make):
    page = Page(widget := make("banana"))
    widget.autoplay(lambda game: sys.exit(2))
    page.wait(100)
    assert page.frame["error"]["summary"].startswith("The agent stopped: ExitError: exit(2)")


def test_the_widget_says_while_a_stopped_agent_still_runs(make, monkeypatch):
    monkeypatch.setattr("nbgames.session.seats.LINGERING", 0)
    monkeypatch.setattr("nbgames.session.seats.GLANCE", 0.005)
    began, reply = threading.Event(), threading.Lock()

    def agent(game):
        began.set()
        reply.acquire()  # like a request, it is a call into C that no exception can end

    async def test():
        (widget := make("banana"))._repr_mimebundle_()
        with reply:
            widget.autoplay(agent)
            await until(began.is_set)
            widget.stop_autoplay()
            await until(lambda: widget._frame["lingering"])
            assert not widget._frame["autoplay"]
        await until(lambda: not widget._frame["lingering"])
        assert (widget.error, widget._frame["running"]) == (None, False)

    in_a_kernel(test)


@each_game_for_one
def test_with_a_manual_clock_an_async_agent_moves_within_advance(make, name):
    async def test():
        (widget := make(name, clock="manual")).autoplay(waits, 1000)
        widget.advance(3)
        assert widget.snapshot().key() == agents.evaluate(a_move, rules_of(name), [7], 3).replays[0].final.key()

    in_a_kernel(test)


def test_with_a_manual_clock_an_agent_plays_on_between_cells_and_nothing_falls(make):
    async def test():
        widget = make("tetris", level=15, clock="manual")
        height = widget.snapshot().piece.y
        widget.autoplay(lambda game: "left" if game.piece.x > 3 else "right", 50)
        watching = asyncio.create_task(widget.finished())  # no clock runs in a game that nobody watches
        await until(lambda: len(widget.replay().actions) >= 20)
        watching.cancel()
        assert (widget.snapshot().piece.y, moves(widget)) == (height, 0)

    in_a_kernel(test)


@pytest.mark.usefixtures("no_threads")
@pytest.mark.parametrize("agent", [a_move, waits])
def test_without_threads_an_agent_runs_in_line(make, agent):
    async def test():
        (widget := make("banana")).autoplay(agent, 1000)
        await widget.finished()
        assert widget.snapshot() == agents.evaluate(a_move, "banana", [7]).replays[0].final

    in_a_kernel(test)
    assert agents.evaluate(agent, "banana", [7], 3).unfinished == 1


@pytest.mark.usefixtures("no_threads")
def test_without_threads_a_cell_that_cannot_wait_for_an_async_agent_says_so(make):
    async def test():
        for is_being_asked in (False, True):
            (widget := make("banana", clock="manual")).autoplay(lambda game: asyncio.sleep(100))
            if is_being_asked:
                await asyncio.sleep(0.05)
            widget.advance(1000)
            assert "await widget.finished" in str(widget.error)

    in_a_kernel(test)


def test_prints_go_to_the_game_and_a_cells_stay_its_own(make, capsys):
    go, stdout = threading.Event(), sys.stdout

    def agent(game):
        print("\x1b[31m<b>move</b>\x1b[0m", game.moves_made)
        print("10%\r100%", file=sys.stderr)
        go.wait()
        return a_move(game)

    async def test():
        widget = make("banana")
        widget._repr_mimebundle_()
        widget.autoplay(agent, 1000)
        await until(lambda: widget._frame["thinking"])
        assert widget._commentary["printed"] == "<b>move</b> 0\n100%\n"
        print("from a cell")
        go.set()
        await widget.finished()
        await until(lambda: widget._commentary["printed"].endswith(f"move</b> {moves(widget) - 1}\n100%\n"))

    in_a_kernel(test)
    assert tuple(capsys.readouterr()) == ("from a cell\n", "")
    assert sys.stdout is stdout


def test_of_a_flood_of_prints_the_end_is_kept(make):
    page = Page(widget := make("banana"))
    widget.autoplay(lambda game: print("x" * 10**6, "end") or a_move(game))
    page.wait(100)
    assert page.frame["autoplay"]
    assert widget._commentary["printed"] == "x" * 3995 + " end\n"


@each_game
def test_a_decision_shows_its_note_and_marks_and_a_plain_move_ends_them(make, name):
    page, place = Page(widget := make(name, clock="manual")), SAMPLES[name].place
    widget.mark({place: "mine"})
    widget.act(Decision(a_move(widget.snapshot()), "<i>because</i>", {place: "its"}))
    assert (page.frame["error"], page.panel["note"]) == (None, "<i>because</i>")
    assert page.marks == [(place, "its")]
    widget.act(a_move(widget.snapshot()))
    assert (page.frame["error"], page.panel["note"]) == (None, "")
    assert page.marks == [(place, "mine")]


def test_each_key_of_a_placement_has_its_note_in_the_slider(make):
    widget = make("tetris", clock="manual")
    widget.autoplay(lambda game: Decision(game.placements()[0], f"piece {game.moves_made}"))
    widget.advance(1400)
    replay = widget.replay()
    with replay.widget as viewer:
        page = Page(viewer)
        for position, game in enumerate(replay[:-1]):
            page.send("seek", position=position)
            assert page.panel["note"] == f"piece {game.moves_made}"
    assert len(replay) > 6


def test_the_stop_button_keeps_the_game(make):
    page = Page(widget := make("tetris"))
    widget.autoplay()
    page.wait(1200)
    before = widget.snapshot()
    page.send("stop")
    page.wait(5000)
    assert (page.frame["autoplay"], widget.status, widget.snapshot()) == (False, "paused", before)
