"""The ipycanvas adapter in a real JupyterLab, with Banana Merge as its picture."""

import pytest
from playwright.sync_api import expect

from tests.browser.bananas import Bananas
from tests.browser.rig import until

pytestmark = pytest.mark.slow

GAME = "board='a12 . . . . . .', pieces=[('single', 'd', 12)]"
BEFORE, AFTER = {(9, 0): "a"}, {(9, 0): "a", (9, 3): "d"}

# The table's layer is opaque all over, so a see-through pixel after any change to its canvas is an empty frame.
WATCH_FOR_BLANKS = """canvas => {
    window.opacities = [];
    const look = () => window.opacities.push(canvas.getContext("2d").getImageData(5, 5, 1, 1).data[3]);
    new MutationObserver(look).observe(canvas, {attributes: true});
}"""


def test_a_short_wide_window_gets_a_sharp_whole_picture_with_no_empty_frame_between(lab):
    game = Bananas.show(lab, GAME)
    canvas, usual = game.root.locator("canvas").first, lab.page.viewport_size
    game.shows(BEFORE)
    assert canvas.evaluate("c => c.height") > 540
    canvas.evaluate(WATCH_FOR_BLANKS)
    lab.page.set_viewport_size({"width": 1280, "height": 540})
    try:
        until(lambda: canvas.evaluate("c => c.height < 540 && c.width === c.clientWidth"), "the new size")
        assert set(lab.page.evaluate("window.opacities")) == {255}
        assert game.root.bounding_box()["height"] <= 410
        game.shows(BEFORE)
        game.drag(0, game.cell(1, 3))
        game.shows(AFTER)
    finally:
        lab.page.set_viewport_size(usual)


def test_two_views_of_different_sizes_both_play_and_one_outlives_the_other(lab):
    views = "import ipywidgets as ip\nip.HBox([ip.VBox([w], layout={'width': f'{px}px'}) for px in (400, 260)])"
    lab.show(f"w = nbgames.BananaMerge(1, {GAME})\n{views}")
    large, small = (Bananas(lab, lab.game().nth(index)) for index in (0, 1))
    large.shows(BEFORE)
    small.drag(0, small.cell(1, 3))
    large.shows(AFTER)
    lab.run("_.children = _.children[1:]; w.undo()")
    expect(lab.game()).to_have_count(1)
    Bananas(lab, lab.game()).shows(BEFORE)


def test_a_batch_that_fails_in_the_browser_is_made_good_and_stops_no_other_canvas(lab):
    lab.show("other = nbgames.BananaMerge(2)\nother")
    game = Bananas.show(lab, GAME)
    lab.run("w._renderer.canvases.canvases['game'][1].stroke_circle(0, 0, -1)")  # a negative radius throws
    game.writes("BANANA", "SCORE")
    lab.run("w.act(rules.Drop(0, 0, 3)); other.mark({(0, 0): 'alive'})")
    game.shows(AFTER)
    game.writes("alive")


def test_of_a_scripts_batches_between_two_paints_only_the_last_is_drawn(lab):
    game = Bananas.show(lab, GAME)
    game.shows(BEFORE)
    lab.page.evaluate("""() => {
        const {prototype} = CanvasRenderingContext2D, {fillText} = prototype, paint = requestAnimationFrame, due = [];
        window.labels = [];
        prototype.fillText = function (text, ...place) { labels.push(text); fillText.call(this, text, ...place); };
        window.requestAnimationFrame = (call) => due.push(call);
        window.paintAgain = () => {
            window.requestAnimationFrame = paint;
            for (const call of due) paint(call);
        };
        window.stopWatching = () => { prototype.fillText = fillText; };
    }""")
    try:
        lab.run("for n in range(20): w.mark({(0, 0): f'mark {n}'}); w._connection.publish(at_once=True)")
    finally:
        lab.page.evaluate("paintAgain()")
    lab.page.wait_for_function("labels.includes('mark 19')")
    assert lab.page.evaluate("stopWatching(), labels.filter(text => text.startsWith('mark'))") == ["mark 19"]


def test_a_reloaded_page_draws_the_position_and_plays_on(lab):
    Bananas.show(lab, GAME)
    lab.command("docmanager:save")
    lab.visit()
    game = Bananas(lab, lab.game())
    game.still()
    game.shows(BEFORE)
    game.drag(0, game.cell(1, 3))
    game.shows(AFTER)


def test_without_ipycanvas_in_the_page_the_flat_picture_stands_in_and_plays(lab):
    # A canvas model that the page cannot find stands for a host that cannot load ipycanvas.
    lose = "canvases = w._renderer.canvases\ndescribe = canvases.describe\n"
    lose += "canvases.describe = lambda: {'game': describe()['game'] | {'layers': ['gone']}}"
    game = Bananas(lab, lab.show(f"w = nbgames.BananaMerge(1, {GAME})\n{lose}\nw.clear_marks()\nw"))
    expect(game.root).to_contain_text("Flat picture")
    expect(game.root.locator(".nbg-flat")).to_be_visible()
    game.drag(0, game.cell(1, 3))
    game.shows(AFTER)
