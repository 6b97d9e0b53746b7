"""In a real JupyterLab, by pixels: a move is drawn although the kernel has not heard of it."""

from contextlib import contextmanager

import pytest

from tests.browser.accidents.player import alike, click, look
from tests.browser.bananas import Bananas
from tests.browser.rig import until
from tests.browser.tiles import points

pytestmark = pytest.mark.slow

# The page's messages are kept back, and so is the timer by which it would give up on them.
CUT = """() => {
    const { send } = WebSocket.prototype, wait = setTimeout, kept = [];
    WebSocket.prototype.send = function (data) { kept.push(() => send.call(this, data)); };
    window.setTimeout = (work, ms, ...rest) => (ms === 500 ? 0 : wait(work, ms, ...rest));
    window.mend = () => {
        Object.assign(window, { setTimeout: wait }).WebSocket.prototype.send = send;
        for (const deliver of kept) deliver();
    };
}"""


@contextmanager
def unheard(lab):
    """Python gets what the page sends only afterwards, however long that is."""
    lab.run("w._connection.views.is_fresh = lambda message, now: True")
    lab.page.evaluate(CUT)
    try:
        yield
    finally:
        lab.page.evaluate("mend()")


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        (
            "BlockDrop3D(1, pieces='L', rows=12, columns=7, hold=True, quality='low'",
            {"ArrowLeft": "left", "z": "rotate_ccw"},
        ),
        ("FallingLetters(1, pieces=['AB*C']", {"ArrowLeft": "left", "ArrowUp": "rotate", "c": "shuffle"}),
    ],
    ids=["blockdrop", "letters"],
)
def test_the_piece_and_its_ghost_are_drawn_as_python_would_draw_them(lab, game, keys):
    root = lab.show(f"w = nbgames.{game}, clock='manual', repeat_delay=10_000)\nw")
    click(root)
    lab.until("w._poses")
    before = look(root)
    lab.run(f"for key in {list(keys.values())}: w.act(key)\nafter = w.snapshot()")
    until(lambda: not alike(look(root), before), "the script's moves")
    lab.until("w._connection.publisher._thread is None")
    after = look(root)
    lab.run("w.restart()")
    until(lambda: alike(look(root), before), "the start")
    with unheard(lab):
        for key in keys:
            lab.page.keyboard.press(key)
        until(lambda: alike(look(root), after), "the foreseen moves")
    lab.until("w.snapshot() == after")


def test_a_dragged_piece_follows_the_pointer_and_waits_where_it_is_dropped(lab):
    game = Bananas.show(lab, "board='', pieces=[('corner', 'a', 12)]")
    preview = {(5, 2), (6, 2), (6, 3)}
    with unheard(lab):
        game.drag(0, game.cell(5, 2), meanwhile=lambda: until(lambda: game.lit() == preview, "the preview"))
        assert game.lit() == preview
    lab.until("w.moves == 23")
    until(lambda: not game.lit() & preview, "the fall")


def test_a_tile_rises_and_sinks_back_if_it_is_not_taken(lab):
    root = lab.show("w = nbgames.FeltMahjong(7, time_limit=None, quality='low')\nw")
    click(root)
    lab.run("w._input._take = lambda tile: None")
    plain = look(root)
    lab.page.mouse.move(*points(root)[lab.value("next(tile.id for tile in w.tiles if tile.free)")])
    until(lambda: not alike(look(root), plain), "the pointer's outline")
    before = look(root)
    with unheard(lab):
        lab.page.mouse.down()
        lab.page.mouse.up()
        until(lambda: root.get_attribute("data-drawn") == "still" and not alike(look(root), before), "the rise")
    until(lambda: alike(look(root), before), "the way back")
