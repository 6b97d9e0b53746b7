"""Keys that arrive while a script or a thread plays, on each kind of kernel."""

import ipykernel
import pytest
from playwright.sync_api import expect

from tests.browser.accidents.kernels import HEARS_ON_A_SUBSHELL, NO_SUBSHELLS, open_on
from tests.browser.accidents.player import click, make

pytestmark = pytest.mark.slow

PLAY = """
import random, threading, time
arrived, pressed, receive, press, stop = [], [], w._connection.receive, w._input.press, threading.Event()
is_main = lambda: threading.current_thread() is threading.main_thread()
w._connection.receive = lambda message: arrived.append(is_main()) or receive(message)
w._input.press = lambda action, message: pressed.append(is_main()) or press(action, message)
faults = []
def play(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end and not stop.is_set():
        try:
            w.act(random.choice(["left", "right", "rotate", "soft_drop"]))
            if w.board.split()[8].strip("."):
                w.board = ""
        except Exception as error:
            faults.append(repr(error))
        time.sleep(0.002)
thread = threading.Thread(target=play, args=[600])
thread.start()
"""
BLOCK = "before = w.snapshot(); time.sleep(1); after = w.snapshot()"
MADE_BY_CLICKS = """
import ipywidgets, nbgames, threading, time
from nbgames import puzzles
arcade = nbgames.Arcade("banana")
strip = nbgames.Puzzles([puzzles.generate("banana-1-1"), puzzles.generate("letters-1-1")])
button = ipywidgets.Button(description="Deal")
dealt, box = [], ipywidgets.VBox([button])
def deal(_):
    dealt.extend([nbgames.FallingLetters(3), threading.current_thread().name])
    box.children = dealt[:1]
button.on_click(deal)
"""


@pytest.mark.parametrize(
    ("version", "names"),
    [(NO_SUBSHELLS, ["letters"]), (HEARS_ON_A_SUBSHELL, ["tetris", "letters"]), (ipykernel.__version__, ["tetris"])],
    ids=["no subshells", "heard on a subshell", "installed"],
)
def test_the_state_stays_consistent(unopened_lab, mirror, version, names):
    lab = unopened_lab
    open_on(lab, version)
    for name in names:
        lab.clear()
        game = lab.show(f"w = {make(name)}\nw")
        click(game)
        lab.run(PLAY)
        for turn in range(30):
            if turn == 15:
                lab.run("play(1)", wait=False)  # a cell plays too
            lab.page.keyboard.press(("ArrowLeft", "ArrowUp", "ArrowRight")[turn % 3], delay=30)
        lab.run("stop.set(); thread.join(); w.pause()")
        assert lab.value("faults, w.error, len(pressed) >= 5, all(pressed)") == ([], None, True, True)
        if version == HEARS_ON_A_SUBSHELL:
            assert lab.value("set(arrived)") == {False}
        assert lab.value("nbgames.Replay.from_json(w.replay().to_json()).final == w.snapshot()")
        assert lab.value("(w.board, w.score) == (w.snapshot().board, w.snapshot().score)")
        assert mirror.agrees(lab, game)
    assert lab.errors == []


def test_a_game_that_a_click_has_made_on_a_subshell_stands_still_under_a_blocking_cell(unopened_lab):
    lab = unopened_lab
    open_on(lab, HEARS_ON_A_SUBSHELL)
    lab.run(MADE_BY_CLICKS)
    for shown, label, widget in [
        ("arcade", "Falling Letters", "arcade.game"),
        ("strip", "Puzzle 2", "strip.game"),
        ("box", "Deal", "dealt[0]"),
    ]:
        cell = lab.cell(shown)
        cell.get_by_role("button", name=label).click()
        game = cell.locator('.nbgames[data-game="letters"]')
        expect(game).to_have_attribute("data-drawn", "still")
        click(game)
        lab.run(f"w = {widget}; w.autoplay(moves_per_second=20); start = w.snapshot()")
        lab.until("w.snapshot() != start")
        lab.run("w.restart(); w.autoplay(moves_per_second=20)\n" + BLOCK)
        assert lab.value("after == before"), shown
        lab.run("w.stop_autoplay(); w.pause()")
    assert lab.value("dealt[1]").startswith("subshell")
