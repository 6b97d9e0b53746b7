"""Views that come, go, multiply and scroll away."""

import pytest
from playwright.sync_api import expect

from nbgames.registry import GAMES
from tests.browser.accidents.player import (
    MANUAL,
    alike,
    click,
    count_messages,
    look,
    make,
    one_3d_and_one_2d,
    plays,
    side_by_side,
)
from tests.browser.rig import until

pytestmark = pytest.mark.slow

TALL = "import IPython.display as d; d.HTML('<div style=\"height: 900px\"></div>')"
COUNT_FRAMES = """
sent, send = [], w.comm.send
w.comm.send = lambda data, **more: sent.append("_frame" in data.get("state", ())) or send(data, **more)
"""
COUNT_TIME = """
import time
ticks = {w: [] for w in games}
for w in games:
    w._session.pass_time = lambda ms, w=w, step=w._session.pass_time: ticks[w].append(ms) or step(ms)
"""


def scroll_to_cell(lab, index):
    lab.page.evaluate(f"{lab.PANEL}.content.scrollToItem({index}, 'center')")


def test_the_mirror_tells_positions_apart(lab, mirror):
    game = lab.show(f"w = {make('tetris', MANUAL)}\nw")
    assert mirror.agrees(lab, game)
    lab.run("w.act('left')")
    until(lambda: not alike(look(game), look(mirror.lab.game())))


def test_after_a_reload_each_position_is_drawn_paused_and_playable(lab, mirror):
    names = ["blockdrop", "mahjong", "letters"]
    for name in names:
        assert plays(lab, lab.show(f"{name} = {make(name)}\n{name}"), name)
    lab.command("docmanager:save")
    lab.visit()
    # The last was being played when the page went, so it must be seen before a click on another could pause it.
    for index, name in reversed(list(enumerate(names))):
        scroll_to_cell(lab, index)
        expect(game := lab.game(name)).to_have_attribute("data-status", "paused")
        assert lab.value(f"{name}.status, {name}.snapshot().moves_made") == ("paused", 1)
        assert mirror.agrees(lab, game, name)
        assert plays(lab, game, name)


@one_3d_and_one_2d
def test_two_views_follow_one_game_and_one_outlives_the_other(lab, mirror, name):
    lab.show(f"w = {make(name, MANUAL)}\nw")
    lab.show("w")
    first, second = lab.game().nth(0), lab.game().nth(1)
    assert plays(lab, second)
    assert mirror.agrees(lab, second)
    assert mirror.agrees(lab, first)
    lab.page.evaluate(f"{lab.PANEL}.content.model.sharedModel.deleteCell(0)")
    expect(lab.game()).to_have_count(1)
    assert plays(lab, lab.game())
    assert mirror.agrees(lab, lab.game())


def test_time_does_not_run_double_with_two_views(lab):
    row = side_by_side(["tetris", "tetris", "letters", "letters"])
    click(lab.show(f"games = tetris, letters = {make('tetris')}, {make('letters')}\n{COUNT_TIME}\n{row}"))
    lab.until("[sum(view.on_screen for view in w._connection.views) for w in games] == [2, 2]")
    lab.run("began = time.monotonic()\nfor w in games: ticks[w].clear(); w.restart()")
    lab.until("min(map(sum, ticks.values())) >= 3000")
    assert lab.value("max(map(sum, ticks.values())) / 1000 <= time.monotonic() - began")


def test_run_all_loses_no_game(open_lab, server):
    cells = [f"import nbgames\n{name} = {make(name)}\n{name}" for name in GAMES]
    lab = open_lab(name=server.write(*cells))
    lab.command("notebook:run-all-cells")
    expect(lab.game("letters")).to_be_attached()
    lab.page.wait_for_timeout(12_000)
    games = f"[{', '.join(GAMES)}]"
    lab.until(f"not any(w._connection.timer.when for w in {games})")
    assert lab.value(f"[(w.snapshot().end_reason, w.snapshot().moves_made) for w in {games}]") == [(None, 0)] * 5
    assert lab.value("nbgames.rules.MahjongGame().time_left - mahjong.snapshot().time_left") <= 11
    for index, name in enumerate(GAMES):
        scroll_to_cell(lab, index)
        assert plays(lab, lab.game(name), name)
    # anywidget logs this when a page takes over 2 s to start a widget. loader.js goes round it.
    assert [error for error in lab.errors if not error.startswith("[anywidget] Failed to initialize model.")] == []


@pytest.mark.parametrize(("name", "runs"), [("tetris", 20), ("letters", 10)])  # a page has 16 WebGL contexts
def test_a_cell_that_is_run_many_times_leaves_one_game_ticking(lab, mirror, name, runs):
    lab.run("made = []")
    lab.show(f"w = {make(name)}\nmade.append(w)\nw")
    for _ in range(runs - 1):
        lab.command("notebook:run-cell")
    expect(lab.game()).to_have_count(1)
    assert plays(lab, lab.game())
    assert lab.value("len(made)") == runs
    lab.until("not any(old._connection.timer.when for old in made[:-1])")
    lab.run("w.pause()")
    assert mirror.agrees(lab, lab.game())
    assert lab.errors == []


def test_the_first_of_twenty_3d_games_draws_plays_and_survives_a_lost_context(own_lab, mirror):
    lab = own_lab
    lab.show(f"w = {make('tetris', MANUAL)}\nw")
    for _ in range(19):
        lab.show(make("tetris", f"{MANUAL}, quality='low'"))
    scroll_to_cell(lab, 0)
    game = lab.game().first
    assert plays(lab, game)
    assert mirror.agrees(lab, game)

    lose = "canvas => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()"
    game.locator("canvas").evaluate(lose)
    assert mirror.agrees(lab, game)
    assert plays(lab, game)
    assert mirror.agrees(lab, game)
    assert mirror.agrees(lab, lab.show(f"w = {make('blockdrop', MANUAL)}\nw"))


# Only "full" takes a cell out of the page, which each renderer must survive.
@pytest.mark.parametrize(("windowing", "names"), [("defer", ["tetris"]), ("full", ["tetris", "letters"])])
def test_a_game_that_scrolls_away_falls_silent_and_is_drawn_again(unopened_lab, server, mirror, windowing, names):
    cells = [*(f"import nbgames\n{name} = {make(name)}\n{name}" for name in names), *[TALL] * 6]
    lab = unopened_lab
    lab.open(server.write(*cells))
    lab.command("notebook:run-all-cells")
    config = f"{lab.PANEL}.content.notebookConfig"
    lab.page.evaluate(f"void ({config} = {{...{config}, windowingMode: '{windowing}'}})")
    for index, name in enumerate(names):
        scroll_to_cell(lab, index)
        assert plays(lab, lab.game(name), name)
        scroll_to_cell(lab, len(cells) - 1)
        lab.until(f"{name}.status == 'paused' and not {name}._connection.views.on_screen")
        lab.page.wait_for_timeout(1000)
        count_messages(lab)
        lab.page.wait_for_timeout(2500)
        assert lab.page.evaluate("window.traffic") == 0
        lab.run(f"{name}.act('hard_drop')")
        scroll_to_cell(lab, index)
        assert mirror.agrees(lab, lab.game(name), name)
        assert plays(lab, lab.game(name), name)


@one_3d_and_one_2d
def test_the_wheel_over_a_game_scrolls_the_notebook(lab, name):
    lab.cell(TALL)
    game = lab.show(f"w = {make(name, MANUAL)}\nw")
    game.hover()
    top = game.bounding_box()["y"]
    lab.page.mouse.wheel(0, -200)
    until(lambda: game.bounding_box()["y"] > top + 100, "scrolling")


@one_3d_and_one_2d
def test_a_slow_page_skips_frames_and_does_not_fall_behind(lab, mirror, name):
    game = lab.show(f"w = {make(name)}\nw")
    lab.run(COUNT_FRAMES)
    messages = f"{lab.PANEL}.sessionContext.session.kernel.iopubMessage"
    lab.page.evaluate(
        f"""() => {{
            window.seen = 0;
            window.dawdle = (_, {{content}}) => {{
                if (!content.data?.state?._frame) return;
                window.seen += 1;
                for (const end = performance.now() + 200; performance.now() < end; );
            }};
            {messages}.connect(dawdle);
        }}"""
    )
    try:
        lab.run("w.autoplay(moves_per_second=30)")
        lab.page.wait_for_function("window.seen >= 25")
    finally:
        seen = lab.page.evaluate(f"{messages}.disconnect(dawdle), window.seen")
    assert 0 <= lab.value("sum(sent)") - seen < 20
    lab.run("w.stop_autoplay(); w.pause()")
    game.get_by_role("button", name="Hide the notes").dispatch_event("click")  # the mirror has no values beside it
    assert mirror.agrees(lab, game)
