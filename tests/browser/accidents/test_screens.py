"""Browsers that lack something, and screens of every kind."""

import re
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from nbgames.catalog import GAMES
from tests.browser.accidents.player import MANUAL, alike, click, every_game, look, make, plays
from tests.browser.rig import Lab, launch, until

pytestmark = pytest.mark.slow

AXE = Path(__file__).parents[3] / "tools/node_modules/axe-core/axe.min.js"
DRAWN_IN_3D = ["blockdrop", "tetris", "mahjong"]

# What sticks out of the game, or is written too small to read.
MISFITS = """root => {
    const outer = root.getBoundingClientRect(), faults = [];
    for (const node of root.querySelectorAll("*")) {
        const box = node.getBoundingClientRect(), size = parseFloat(getComputedStyle(node).fontSize);
        const written = [...node.childNodes].some(child => child.nodeType === 3 && child.data.trim());
        if (!(written || node.matches("button, canvas")) || !node.checkVisibility() || box.width <= 1) continue;
        const gaps = [box.left - outer.left, outer.right - box.right, box.top - outer.top, outer.bottom - box.bottom];
        if (Math.min(...gaps) < -1 || (written && size > 0 && size < 8)) faults.push(node.outerHTML.slice(0, 90));
    }
    return faults;
}"""
SHARPNESS = "all => all.filter(c => c.clientWidth).map(c => c.width / c.clientWidth)"


def plays_flat(lab, name, reason):
    game = lab.show(f"w = {make(name, MANUAL)}\nw")
    expect(game).to_contain_text(re.compile(f"Flat picture: .*{reason}"))
    picture = game.locator("img.nbg-flat").first
    expect(picture).to_be_visible()
    before = picture.get_attribute("src")
    assert plays(lab, game)
    expect(picture).not_to_have_attribute("src", before)
    return True


def test_without_webgl_the_3d_games_are_flat_say_why_and_play(browser, server):
    with launch(browser.browser_type, "--disable-3d-apis") as bare, closing(Lab(bare, server)) as lab:
        for name in DRAWN_IN_3D:
            assert plays_flat(lab, name, "no WebGL")


def test_when_the_code_of_the_child_widgets_fails_to_load_every_game_is_flat_and_plays(own_lab):
    lab = own_lab
    lab.context.route(re.compile(r"/extensions/(jupyter-threejs|ipycanvas)/"), lambda route: route.abort())
    lab.page.reload()
    lab.wait_for_kernel()
    for name in GAMES:
        assert plays_flat(lab, name, "code (did|has) not load")


@every_game
def test_a_dark_theme_changes_nothing_in_a_game(lab_with, mirror, name):
    lab = lab_with(color_scheme="dark")
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        assert mirror.lab.page.locator("body").get_attribute("data-jp-theme-light") == "true"
        assert mirror.agrees(lab, lab.show(f"w = {make(name, MANUAL)}\nw"))
    finally:
        (lab.server.folder / "settings/@jupyterlab/apputils-extension/themes.jupyterlab-settings").unlink(
            missing_ok=True
        )


@every_game
def test_on_a_phone_a_game_is_whole_sharp_and_legible(phone, name):
    game = phone.show(f"w = {make(name, MANUAL)}\nw")
    box = game.bounding_box()
    assert box["x"] + box["width"] <= 360
    assert box["height"] <= 740 - 100
    assert game.evaluate(MISFITS) == []
    ratios = game.locator("canvas").evaluate_all(SHARPNESS)
    assert ratios
    assert ratios == pytest.approx([2] * len(ratios), abs=0.05)


@every_game
def test_in_full_screen_a_game_fills_it_is_sharp_and_plays(lab, name):
    game = lab.show(f"w = {make(name, MANUAL)}\nw")
    usual = game.bounding_box()
    assert game.evaluate(MISFITS) == []
    game.get_by_role("button", name="Full screen").click()
    until(lambda: game.bounding_box() == {"x": 0, "y": 0, **lab.page.viewport_size}, "full screen")
    until(lambda: np.allclose(game.locator("canvas").evaluate_all(SHARPNESS), 1, atol=0.02), "a sharp picture")
    assert game.evaluate(MISFITS) == []
    assert plays(lab, game)
    lab.page.keyboard.press("f")
    until(lambda: game.bounding_box()["width"] == usual["width"], "the usual size")


@every_game
def test_axe_finds_nothing_serious_and_results_are_announced(lab, name):
    game = lab.show(f"w = {make(name, MANUAL)}\nw")
    if not lab.page.evaluate("Boolean(window.axe)"):
        lab.page.evaluate(f"() => {{ const define = undefined; {AXE.read_text('utf-8')} }}")
    serious = """async root => (await axe.run(root)).violations
        .filter(fault => ["serious", "critical"].includes(fault.impact))
        .flatMap(fault => fault.nodes.map(node => `${fault.id}: ${node.html.slice(0, 90)} ${node.failureSummary}`))"""
    assert game.evaluate(serious) == []
    ring = "root => getComputedStyle(root).boxShadow"
    assert game.evaluate(ring) == "none"
    click(game)
    assert game.evaluate(ring) != "none"
    lab.page.keyboard.press("p")
    voice = game.locator("[aria-live]").first
    expect(voice).to_have_text("Paused.")
    assert game.evaluate(serious) == []
    lab.run("w.resume(); agent = agents.random(1)\nwhile w.status == 'playing': w.act(agent(w.snapshot()))")
    expect(voice).to_contain_text(re.compile(r"Game over|Try again"))
    expect(game).to_have_attribute("data-drawn", "still")
    until(lambda: game.evaluate("root => root.getAnimations({subtree: true}).length") == 0)
    assert game.evaluate(serious) == []


@pytest.mark.parametrize(("name", "arguments"), [("banana", "3, pieces=[('single', 'a', 16)]"), ("mahjong", MANUAL)])
def test_with_reduced_motion_nothing_flies(lab_with, name, arguments):
    lab = lab_with(reduced_motion="reduce")
    game = lab.show(f"w = {make(name, arguments)}\nw")
    expect(game).to_have_attribute("data-drawn", "still")
    game.evaluate("""root => {
        window.states = new Set();
        new MutationObserver(() => states.add(root.dataset.drawn)).observe(root, {attributes: true});
    }""")
    before = look(game)
    lab.run("w.act(w.legal_actions()[0])")
    until(lambda: not alike(look(game), before))
    assert "moving" not in lab.page.evaluate("[...states]")
