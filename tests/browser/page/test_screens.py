"""Phones, flat pictures, and a frame like the one in which VS Code shows outputs."""

import pytest
from playwright.sync_api import expect

from nbgames import BlockDrop3D, Tetris, registry
from tests.browser.rig import until

# A frame far taller than its 500 px window, which the host slides as the wheel turns.
SLIDING_FRAME = """address => new Promise(loaded => {
    document.body.innerHTML = `<div style="height: 500px; overflow: clip">
        <iframe style="position: relative; top: -4000px; width: 100%; height: 9000px; border: 0"></iframe>
    </div>`;
    const frame = document.querySelector("iframe");
    const slide = (event) => { frame.style.top = `${parseFloat(frame.style.top) + event.wheelDeltaY * 50 / 120}px`; };
    frame.onload = () => loaded(frame.contentWindow.addEventListener("wheel", slide));
    frame.src = address;
})"""


def test_blockdrops_flat_picture_is_clear_of_its_hud_and_has_the_only_title(host):
    _, root = host.show(BlockDrop3D, 3, clock="manual")
    picture, hud = (root.locator(part).bounding_box() for part in (".nbg-flat", ".bd-hud"))
    assert picture["y"] + picture["height"] <= hud["y"] + 0.5
    expect(root.get_by_text("BlockDrop 3D")).to_be_hidden()


@pytest.mark.parametrize("name", ["blockdrop", "tetris", "letters"])
@pytest.mark.slow
def test_on_a_phone_there_is_a_pause_button_and_no_talk_of_keys(phone_host, name):
    _, root = phone_host.show(registry.find(name).widget_class(), 3, clock="manual")
    assert "space" not in root.inner_text().lower()
    root.get_by_role("button", name="Pause").tap()
    expect(root).to_have_attribute("data-status", "paused")


@pytest.fixture
def framed(host_with):
    host = host_with()
    game = host.run(Tetris, 3)
    host.page.evaluate(SLIDING_FRAME, f"{host.kernel.url}/framed/")
    frame = host.page.frames[1]
    frame.evaluate("document.body.style.marginTop = '4300px'")
    frame.evaluate("id => host.show(id)", game.model_id)
    return host, game, frame.locator(".nbgames")


def test_in_a_sliding_frame_a_click_brings_all_of_the_game_into_view(framed):
    host, _, root = framed
    expect(root.locator(".nbg-flat").first).to_be_visible()
    expect(root.get_by_text("Click to play")).to_be_in_viewport(ratio=0.99)
    expect(root).not_to_be_in_viewport(ratio=0.5)
    host.page.mouse.click(60, 400)
    expect(root).to_be_in_viewport(ratio=0.999)
    assert root.bounding_box()["height"] > 470


@pytest.mark.slow
def test_a_game_that_is_out_of_sight_for_a_moment_after_full_screen_plays_on(framed):
    host, game, root = framed
    hide = "top => { document.querySelector('iframe').style.marginTop = top; }"
    blink = """root => root.addEventListener("fullscreenchange", () => {
        if (document.fullscreenElement) return;
        frameElement.style.marginTop = "900px";
        const back = () => { frameElement.style.marginTop = 0; window.blinked = true; };
        requestAnimationFrame(() => setTimeout(back, 200));
    })"""
    expect(root.locator(".nbg-flat").first).to_be_visible()
    statuses = []
    game.observe(lambda change: statuses.append(change.new), "status")
    root.evaluate(blink)
    host.page.mouse.click(60, 400)
    expect(root).to_be_in_viewport(ratio=0.999)
    for state in "document.fullscreenElement !== null", "window.blinked":
        host.page.keyboard.press("f")
        until(lambda state=state: root.evaluate(f"() => {state}"), state)
    host.page.keyboard.press("Space")
    until(lambda: game.snapshot().moves_made, "a move")
    assert statuses == []
    host.page.evaluate(hide, "900px")
    until(lambda: statuses == ["paused"], "a pause, now that it stays out of sight")
