"""Imitations of what VS Code does: how it loads pythreejs's code, and how it scrolls when an output grows."""

import sysconfig
from pathlib import Path

import ipywidgets
from playwright.sync_api import expect

from nbgames import Tetris
from tests.browser.page.test_screens import SLIDING_FRAME
from tests.browser.rig import until

REQUIREJS = Path(sysconfig.get_path("purelib"), "nbclassic/static/components/requirejs/require.js")
# As in a notebook that is opened again, pythreejs's module is known, and not the `three` that it needs.
LOAD_THREE_MODELS = """async herald => {
    await import(URL.createObjectURL(new Blob([herald], { type: "text/javascript" })));
    define("jupyter-threejs", ["three"], (three) => ({ Model: `r${three.REVISION}` }));
    const load = () => new Promise((done) => require(["jupyter-threejs"], ({ Model }) => done(Model), () => done()));
    window.models = [await load(), await load(), await load()];
}"""
# The host learns an output's height, scrolls as far as it has grown, and further for a still that has gone.
PUSH = """([id, top, wheel]) => new Promise((pushed) => {
    const output = document.querySelector("main");
    output.className = "output_container";
    output.style.cssText = `position: absolute; inset: ${top}px 0 auto; height: 0`;
    host.show(id).then(() => setTimeout(async () => {
        await window[wheel]?.();
        frameElement.style.top = `${-4000 - 485 - output.scrollHeight}px`;
        pushed(output.style.height = `${output.scrollHeight + 24}px`);
    }, 100));
})"""


def first_message_of_a_scene(host):
    before = set(ipywidgets.widgets.widget._instances)
    host.run(Tetris, 3)
    return next(widget for key, widget in ipywidgets.widgets.widget._instances.items() if key not in before)._esm


def models(host, files):
    """What three of pythreejs's widgets, one after the other, get from a page that is served `files`."""

    def serve(route):
        file = files / route.request.url.partition("/base/")[2]
        return route.fulfill(path=file) if file.exists() else route.fulfill(status=404)

    host.page.add_script_tag(path=REQUIREJS)
    host.page.evaluate("requirejs.config({baseUrl: 'base/'})")
    with host.page.route("**/base/**", serve):
        host.page.evaluate(f"herald => void ({LOAD_THREE_MODELS})(herald)", first_message_of_a_scene(host))
        return host.page.wait_for_function("window.models").json_value()


def test_a_page_that_is_newer_than_its_kernel_finds_three(host):
    assert models(host, Path(sysconfig.get_path("data"), "share/jupyter")) == ["r97"] * 3


def test_where_three_cannot_be_loaded_no_widget_waits_for_it(host, tmp_path):
    assert models(host, tmp_path) == [None] * 3
    assert "404" in host.errors.pop()


def test_a_game_that_its_host_has_pushed_out_of_sight_comes_back_unless_the_player_was_elsewhere(host):
    game = host.run(Tetris, 3)

    def pushed(top, wheel=""):
        host.page.evaluate(SLIDING_FRAME, f"{host.kernel.url}/framed/")
        frame = host.page.frames[1]
        frame.evaluate("""() => {
            addEventListener("wheel", (event) => { window.scrolled ||= !event.isTrusted; });
            window.player = () => new Promise((turned) => {
                window.waiting = true;
                addEventListener("wheel", turned);
            });
        }""")
        frame.evaluate(f"how => {{ window.pushing = ({PUSH})(how); }}", [game.model_id, top, wheel])
        if wheel:
            until(lambda: frame.evaluate("window.waiting"), "the game's view")
            host.page.mouse.move(60, 20)
            host.page.mouse.wheel(0, 10)
        frame.evaluate("pushing")
        return frame

    expect(pushed(4100).locator(".nbgames")).to_be_in_viewport(ratio=0.999)
    for top, wheel in (3000, ""), (4100, "player"):
        assert not pushed(top, wheel).evaluate("new Promise(done => setTimeout(() => done(window.scrolled), 600))")
