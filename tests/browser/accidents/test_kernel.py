"""A kernel that is busy, flooded, abandoned, restarted or dead."""

import json

import pytest
from playwright.sync_api import expect

from nbgames.registry import GAMES
from tests.browser.accidents.player import MANUAL, click, count_messages, make, one_3d_and_one_2d, plays, side_by_side
from tests.browser.rig import until

pytestmark = pytest.mark.slow

# A thread that writes down which games still have a timer, for when no page is left to ask the kernel.
REPORTER = """
import json, pathlib, threading, time
def report(path=pathlib.Path({path!r})):
    while True:
        path.with_suffix(".new").write_text(json.dumps([w._connection.timer.when is not None for w in games]))
        path.with_suffix(".new").replace(path)
        time.sleep(0.1)
threading.Thread(target=report, daemon=True).start()
"""
# A cell that blocks while its file is there, and then for long enough to make the last key too old.
BLOCK = """
import pathlib, time
(flag := pathlib.Path({path!r})).touch()
while flag.exists():
    time.sleep(0.05)
time.sleep(3)
ended = time.monotonic()
"""


@pytest.mark.usefixtures("browser")
@pytest.mark.parametrize("how", ["the notebook's tab", "the browser's tab", "a crash"])
def test_when_the_page_goes_the_kernel_falls_idle(request, tmp_path, how):
    lab = request.getfixturevalue("spare_lab" if how == "the notebook's tab" else "own_lab")
    row = side_by_side(["games[0]", "games[1]"])
    click(lab.show(f"games = [{make('tetris')}, {make('letters')}]\n{row}"))
    path = tmp_path / "timers.json"
    lab.run(f"games[0].autoplay(); games[1].resume()\n{REPORTER.format(path=str(path))}")
    until(lambda: path.exists() and json.loads(path.read_text()) == [True, True], "two running games")
    if how == "the notebook's tab":
        lab.command("docmanager:save")
        lab.page.evaluate(f"{lab.PANEL}.dispose()")
    elif how == "a crash":
        lab.page.evaluate("WebSocket.prototype.send = () => {}")  # so that no goodbye gets out
    if how != "the notebook's tab":
        lab.page.close()
    until(lambda: json.loads(path.read_text()) == [False, False], "the end of all timers")


@one_3d_and_one_2d
def test_a_blocking_cell_is_announced_and_no_burst_follows(lab, tmp_path, name):
    game = lab.show(f"w = {make(name)}\nw")
    click(game)
    lab.run("w.restart()")
    spy = "done = []; apply, step = w._session.play, w._session.pass_time\n"
    spy += "w._session.play = lambda action: done.append(action) or apply(action)\n"
    spy += "w._session.pass_time = lambda ms: done.append(ms) or step(ms)\n"
    blocking = tmp_path / "blocking"
    lab.run(spy + BLOCK.format(path=str(blocking)), wait=False)
    until(blocking.exists, "the cell's start")
    try:
        for key in ("ArrowLeft", "Space"):
            lab.page.keyboard.press(key)
        expect(game).to_contain_text("The kernel is busy")
        for _ in range(5):
            lab.page.keyboard.press("Space")
    finally:
        blocking.unlink()
    expect(game).not_to_contain_text("The kernel is busy")
    done, since, interval = lab.value("done, time.monotonic() - ended, type(w.snapshot())().due_in")
    assert [action for action in done if isinstance(action, str)] == []
    assert sum(done) <= since * 1000 + interval
    assert plays(lab, game)


@pytest.mark.parametrize("name", ["blockdrop", "letters", "banana"])
def test_thousands_of_moves_send_few_messages_and_end_in_the_right_picture(lab, mirror, name):
    game = lab.show(f"w = {make(name, MANUAL)}\nw")
    count_messages(lab)
    script = """
import random, time
chance, began = random.Random(1), time.monotonic()
for move in range(4000):
    if w.status != "playing":
        w.restart(move)
    w.act(chance.choice(w.legal_actions()))
if w.status != "playing":
    w.undo()
took = time.monotonic() - began"""
    cell = lab.cell(script)
    assert cell.locator(".jp-OutputArea-output").count() == 0
    assert mirror.agrees(lab, game)
    assert lab.page.evaluate("window.traffic") < 200 + 100 * lab.value("took")  # Jupyter allows 1,000 a second
    assert "rate exceeded" not in lab.server.log.read_text()


def test_interrupting_a_loop_of_moves_leaves_a_whole_game_that_plays_on(lab, tmp_path):
    game = lab.show(f"w = {make('tetris', MANUAL)}\nw")
    for number in range(5):
        started = tmp_path / str(number)
        loop = "while True:\n    w.act('hard_drop') if w.status == 'playing' else w.restart()"
        lab.run(f"open({str(started)!r}, 'x').close()\n{loop}", wait=False)
        until(started.exists, "the loop's start")
        lab.command("notebook:interrupt-kernel")
        lab.page.wait_for_function(f"{lab.PANEL}.sessionContext.session.kernel.status === 'idle'")
        assert lab.value("w.replay().final == w.snapshot(), w.board == w.snapshot().board") == (True, True)
    lab.run("w.restart()")
    assert plays(lab, game)


# A restart leaves a page that can be used again, which spares loading another.
@pytest.mark.parametrize("ends", [["restart", "shutdown"], ["crash"]], ids=" and ".join)
def test_without_its_kernel_a_game_or_a_trace_says_so(spare_lab, ends):
    lab = spare_lab
    for how in ends:
        lab.wait_for_kernel()
        lab.clear()
        for name in ("tetris", "letters"):
            expect(lab.show(make(name))).to_have_attribute("data-kernel", "live")
        trace = lab.cell("from nbgames import lessons\n(t := lessons.SearchTrace()).visit(rules.TetrisGame(1))\nt")
        expect(trace.locator(".nbg-trace img")).to_be_visible()
        if how == "crash":
            lab.run("import os; os._exit(1)", wait=False)
        else:
            lab.settle(f"() => {lab.PANEL}.sessionContext.{'restartKernel' if how == 'restart' else 'shutdown'}()")
        for name in ("tetris", "letters"):
            expect(lab.game(name)).to_have_attribute("data-kernel", "dead")
            expect(lab.game(name).get_by_role("alert")).to_contain_text("Run the cell again")
        expect(trace.get_by_role("alert")).to_contain_text("The kernel has stopped")


def test_paused_games_send_nothing_and_draw_nothing(lab_with):
    lab = lab_with(width=1600)
    lab.show("\n".join([*(f"{name} = {make(name)}" for name in GAMES), side_by_side(GAMES)]))
    for name in GAMES:
        expect(game := lab.game(name)).to_have_attribute("data-drawn", "still")
        assert plays(lab, game, name)
        lab.page.keyboard.press("p")
        expect(game).to_have_attribute("data-status", "paused")
        expect(game).to_have_attribute("data-drawn", "still")
        lab.until(f"{name}._connection.publisher._thread is None")
    lab.page.wait_for_timeout(1500)
    # A stalled page may still owe the last frame and its ack.
    lab.settle("() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    count_messages(lab)
    lab.page.evaluate("""() => {
        window.draws = 0;
        if (window.countingDraws) return;
        window.countingDraws = true;
        const calls = [[WebGL2RenderingContext, "clear"], [CanvasRenderingContext2D, "clearRect"]];
        for (const [{prototype}, name] of calls) {
            const call = prototype[name];
            prototype[name] = function (...all) { window.draws++; return call.apply(this, all); };
        }
    }""")
    lab.page.wait_for_timeout(2500)
    assert lab.page.evaluate("[window.traffic, window.draws]") == [0, 0]
    for name in GAMES:
        assert lab.game(name).evaluate("root => root.getAnimations({subtree: true}).length") == 0, name
        assert lab.value(f"{name}._connection.timer.when, {name}._connection.views.on_screen") == (None, True), name
    for name in GAMES:
        lab.page.evaluate("window.traffic = window.draws = 0")
        lab.run(f"{name}.undo()")
        until(lambda: all(lab.page.evaluate("[window.traffic, window.draws]")), f"the counting of {name}'s drawing")
