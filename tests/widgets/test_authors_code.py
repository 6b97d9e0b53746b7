"""A method of a user's game may loop, exit or print, wherever it is called from."""

import sys
import time

import pytest

from nbgames import GridGame, Replay
from nbgames.rules import TetrisGame
from nbgames.running import author
from tests.widgets.page import Page

faults = {}


@pytest.fixture(autouse=True)
def _no_faults_and_little_patience(monkeypatch):
    faults.clear()
    monkeypatch.setattr(author, "SECONDS", 0.1)


def loop():
    while True:  # the line
        pass  # the line


def leave():
    sys.exit()  # the line


class Fragile(GridGame):
    """Each method calls its entry in `faults`. Three moves win."""

    rows = columns = 1
    tick_ms = 100
    hidden_state = ()

    def meet(self, method):
        faults.get(method, int)()

    def setup(self):
        self.meet("setup")

    def actions(self):
        self.meet("actions")
        return ["left"]

    def apply(self, action):
        self.meet("apply")
        self.score += 1
        if self.score == 3:
            self.win()

    def tick(self):
        self.meet("tick")

    def cell(self, row, column):
        self.meet("cell")
        return self.score

    def draw(self, pen):
        self.meet("draw")
        pen.cells()

    def sample_hidden(self, seed=None):
        self.meet("sample_hidden")
        return super().sample_hidden(seed)


@pytest.fixture
def page():
    """It shows a game in which one move has been made."""
    with Fragile().widget() as widget:  # with no seed, a restart calls `setup` again
        page = Page(widget, reducedMotion=True)
        page.press("left")
        yield page


def by_autoplay(page):
    page.widget.autoplay(lambda game: game.after("left") and "left")
    page.wait(10)


def by_drawing(page):
    page.widget.load(page.widget.snapshot())  # a loaded game is first looked at when it is drawn
    page.flush()


WAYS = {
    "clock": lambda page: page.wait(150),
    "key": lambda page: page.press("left"),
    "click": lambda page: page.send("move", move="'left'"),
    "hint": lambda page: page.press("hint"),
    "restart": lambda page: page.press("restart"),
    "autoplay": by_autoplay,
    "drawing": by_drawing,
}
CASES = [
    ("clock", "tick"),
    ("key", "apply"),
    ("key", "cell"),
    ("click", "actions"),
    ("hint", "apply"),
    ("restart", "setup"),
    ("autoplay", "apply"),
    ("autoplay", "sample_hidden"),
    ("drawing", "draw"),
]


def the_red_box(page, fault, method):
    error = page.frame["error"]
    assert error["line"].endswith("# the line")
    assert (f"Fragile.{method} was stopped after 0.1 s" if fault is loop else "exit() would end") in error["summary"]


@pytest.mark.parametrize("fault", [loop, leave])
@pytest.mark.parametrize(("way", "method"), CASES)
def test_a_loop_or_an_exit_gives_the_red_box_and_the_game_is_as_it_was(page, way, method, fault):
    faults[method] = fault
    WAYS[way](page)
    the_red_box(page, fault, method)
    faults.clear()
    assert (page.widget.status, page.widget.score, page.widget.snapshot().moves_made) == ("paused", 1, 1)
    page.press("resume", "left")
    assert (page.frame["error"], page.widget.score) == (None, 2)


def test_so_does_a_loop_in_the_moves_that_undo_and_a_slider_play_again(page, monkeypatch):
    monkeypatch.setattr("nbgames.history.record.RECENT", 1)  # or undo would find its position ready
    page.press("left", "left")
    with Replay(Fragile(1), ["left"] * 3).widget as viewer:
        slider = Page(viewer)
        faults["apply"] = loop
        slider.send("seek", position=1, animate=True)
        the_red_box(slider, loop, "apply")
        assert viewer.position == 0
    page.press("undo", "undo")
    the_red_box(page, loop, "apply")
    assert page.widget.score == 2


def test_a_picture_that_loops_is_not_tried_again_while_the_red_box_is_up(page):
    tries = []
    faults["cell"] = lambda: tries.append(1) or loop()
    by_drawing(page)
    page.report()
    page.send("blur")
    assert (tries, page.frame["status"]) == ([1], "paused")


def test_a_loop_in_a_generator_of_moves_is_stopped_and_its_traceback_ends_in_the_authors_code():
    class Lazy(Fragile):
        def actions(self):
            return (move for move in ["left"] if self.is_open())

        def is_open(self):
            while self.score:
                self.copy()
            return True

    with Lazy(1).widget() as widget:
        (page := Page(widget)).press("left")
        assert (type(widget.error).__name__, widget.score) == ("TooSlow", 0)
        assert page.frame["error"]["details"].split("  File ")[-1].splitlines()[0].endswith("in is_open")


def test_a_loop_in_a_subclass_of_a_built_in_game_is_stopped_too():
    class Stuck(TetrisGame):
        def act(self, action):
            loop()

    with Stuck(1).widget() as widget:
        Page(widget).press("left")
        assert "Stuck.act was stopped" in str(widget.error)
        assert widget.snapshot() == Stuck(1)


@pytest.mark.parametrize(("call", "arguments"), [("act", ["left"]), ("hint", []), ("advance", [100]), ("restart", [])])
def test_a_call_from_a_cell_raises_there(page, call, arguments):
    faults.update(apply=loop, tick=loop, setup=loop)
    with pytest.raises(TimeoutError, match=r"Fragile\.\w+ was stopped"):
        getattr(page.widget, call)(*arguments)
    faults.clear()
    assert (page.widget.error, page.widget.status, page.widget.score) == (None, "playing", 1)


def test_the_limit_is_on_one_call_and_not_on_a_long_wait_or_on_an_agents_thought(page):
    class Thoughtful(Fragile):
        def think(self):
            time.sleep(0.2)
            return "left"

    def play_for(seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            game.after("left")
        return "done"

    game = Fragile(1)
    assert author.limited(Fragile, lambda: play_for(0.2)) == "done"
    with Thoughtful(1).widget(clock="manual") as widget:
        widget.autoplay(Thoughtful.think)
        widget.advance(1)
        assert (widget.error, widget.score) == (None, 1)


def talk(*methods):
    faults.update({method: lambda method=method: print(method) for method in methods})


def printed(page):
    return page.panel["printed"].split()


def test_what_the_live_game_prints_shows_beside_the_board_once(page, capsys):
    talk("apply", "tick", "cell", "draw")
    page.press("left")
    page.flush()
    assert sorted(printed(page)) == ["apply", "cell", "draw"]
    talk("setup")
    del faults["cell"], faults["draw"]
    page.press("restart")
    page.send("wake")
    page.wait(110)
    assert (printed(page), page.panel["ofAgent"]) == (["setup", "tick"], False)
    assert "tick" not in capsys.readouterr().out


def test_what_copies_print_is_dropped(page, capsys):
    page.press("left")
    talk("apply", "tick", "cell", "actions")
    page.press("hint", "undo")
    assert (page.frame["error"], page.panel) == (None, None)
    del faults["cell"], faults["actions"]
    page.widget.autoplay(lambda game: print("agent") or (game.after("left") and "left"))
    page.wait(10)
    assert printed(page) == ["agent", "apply", "tick"]
    assert capsys.readouterr().out == "agent\n"  # with no event loop, an agent is asked as for a script


def test_with_no_view_on_screen_the_text_is_printed_as_usual_too(page, capsys):
    talk("apply")
    page.report(onScreen=False)
    page.press("resume", "left")
    assert (capsys.readouterr().out, printed(page)) == ("apply\n", ["apply"])


def test_a_scripts_move_prints_in_its_cell(page, capsys):
    talk("apply")
    page.widget.act("left")
    assert (capsys.readouterr().out, page.panel) == ("apply\n", None)


def test_what_an_observer_prints_shows_beside_the_board_and_its_exit_is_an_error(make):
    page = Page(widget := make("tetris", level=20))
    widget.observe(lambda change: print("locked"), "board")
    page.press("hard_drop")
    assert widget._commentary["printed"] == "locked\n"  # with no further frame asked for
    while widget.snapshot().moves_made < 2:
        page.wait(500)
    assert printed(page) == ["locked"] * widget.snapshot().moves_made
    widget.observe(lambda change: leave(), "board")
    page.press("hard_drop")
    the_red_box(page, leave, None)


@pytest.mark.parametrize(("name", "value", "words"), [("win", True, "self.win"), ("score", "ten", "score")])
def test_a_slip_in_a_move_gives_a_red_box_that_names_the_method(name, value, words):
    class Slip(Fragile):
        def apply(self, action):
            setattr(self, name, value)

    with Slip(1).widget() as widget:
        (page := Page(widget)).press("left")
        assert words in page.frame["error"]["summary"]
        assert "apply" in page.frame["error"]["summary"]
        assert widget.snapshot() == Slip(1)
