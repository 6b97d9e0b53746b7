"""How a 3D game starts in a real JupyterLab, and what it does there when drawing is slow."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.quality import VERDICT
from tests.browser.rig import Lab, until
from tests.browser.tiles import points

pytestmark = pytest.mark.slow

# What each painted frame has of the game, and whether the still took any room when it came.
WATCH = """() => {
    Object.assign(window, {looks: [], stillShown: []});
    const shows = (node) => node.checkVisibility({visibilityProperty: true});
    new MutationObserver(() => {
        for (const still of document.querySelectorAll(".nbg-still")) stillShown[0] ??= shows(still);
    }).observe(document.body, {childList: true, subtree: true});
    const {port1, port2} = new MessageChannel();
    port1.onmessage = () => {
        const root = document.querySelector(".nbgames"), standIn = root?.querySelector(".nbg-stand-in");
        const picture = root?.dataset.drawn ? "scene" : standIn?.naturalWidth && shows(standIn) ? "stand-in" : "blank";
        if (root) looks.push([picture, root.closest(".jp-OutputArea").offsetHeight]);
    };
    const frame = () => requestAnimationFrame(() => port2.postMessage(frame()));
    frame();
}"""
HOLD_THE_SCENE = """() => {
    const {prototype} = HTMLImageElement, {decode} = prototype;
    prototype.decode = () => new Promise((resolve) => {
        prototype.decode = decode;
        window.letSceneCome = resolve;
    });
}"""
NEVER_FINISH = f"""() => {{
    delete sessionStorage["{VERDICT}"];
    WebGL2RenderingContext.prototype.getSyncParameter = function () {{ return this.UNSIGNALED; }};
    const {{createFramebuffer}} = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.createFramebuffer = function () {{
        this.canvas.dataset.shadows = "";
        return createFramebuffer.call(this);
    }};
}}"""
IS_SMOOTH = "root => root.querySelector('canvas').getContext('webgl2').getContextAttributes().antialias"


@pytest.fixture(scope="module")
def _slow_lab(browser, server):
    with closing(Lab(browser, server)) as lab:
        lab.page.evaluate(NEVER_FINISH)
        yield lab


@pytest.fixture
def lab(_slow_lab):
    """A page that has yet to be judged, and on which every drawing is late."""
    yield _slow_lab
    _slow_lab.clear()


def test_the_still_stands_in_for_the_scene_with_no_jump_and_takes_no_tap(lab):
    page = lab.page
    page.evaluate(WATCH)
    page.evaluate(HOLD_THE_SCENE)
    lab.cell("import nbgames\nw = nbgames.FeltMahjong(7, clock='manual', quality='low', board='b1 b1 b1')\nw")
    page.wait_for_function("window.letSceneCome && looks.at(-1)?.[0] === 'stand-in'")
    page.evaluate("window.early = new PointerEvent('pointerdown'); letSceneCome()")
    page.wait_for_function("looks.at(-1)[0] === 'scene'")
    looks = page.evaluate("looks")
    assert [*dict.fromkeys(picture for picture, _ in looks)] == ["stand-in", "scene"]
    assert len({height for _, height in looks}) == 1
    assert page.evaluate("stillShown") == [False]
    expect(page.locator(".nbg-stand-in")).to_have_count(0)

    # A press that waited while the shaders were compiled, and one that did not.
    at = points(lab.game())
    aim = "Object.defineProperties(early, {clientX: {value: x}, clientY: {value: y}})"
    page.evaluate(f"([x, y]) => document.querySelector('.fm-spots').dispatchEvent({aim})", at[0])
    page.mouse.click(*at[2])
    lab.until("2 not in [tile.id for tile in w.tiles]")
    assert lab.value("[tile.id for tile in w.tiles]") == [0, 1]


def test_holding_the_still_back_does_not_hide_an_output_widget_round_the_game(lab):
    lab.run("import ipywidgets\nout = ipywidgets.Output()")
    game = lab.show("display(out)\nwith out: display(nbgames.Tetris(quality='low'))")
    held = "root => [root, ...document.querySelectorAll(':has(.nbgames)')].map(n => getComputedStyle(n).animationName)"
    assert set(game.evaluate(held)) == {"none"}


def test_a_slow_page_lowers_the_default_quality_and_remembers(lab):
    game = lab.show("w = nbgames.BlockDrop3D(3, clock='manual', layout={'width': '300px'})\nw")
    assert (lab.value("w.quality"), game.evaluate(IS_SMOOTH)) == ("high", True)
    expect(game.locator("canvas[data-shadows]")).to_be_attached()
    lab.until("(w.act('rotate'), w.quality)[1] == 'low'")
    until(lambda: not game.evaluate(IS_SMOOTH))

    game = lab.show("w = nbgames.BlockDrop3D(3, clock='manual', layout={'width': '300px'})\nw")
    assert not game.evaluate(IS_SMOOTH)
    lab.until("w.quality == 'low'")
    expect(game.locator("canvas[data-shadows]")).to_have_count(0)
    lab.run("w.quality = 'high'")
    expect(game.locator("canvas[data-shadows]")).to_be_attached()
    assert (lab.value("w.quality"), game.evaluate(IS_SMOOTH), lab.errors) == ("high", True, [])
