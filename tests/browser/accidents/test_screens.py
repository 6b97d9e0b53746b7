"""Browsers that lack something, and screens of every kind."""

import re
from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect

from nbgames.registry import GAMES
from tests.browser.accidents.player import MANUAL, alike, every_game, look, make, plays
from tests.browser.axe import serious_faults
from tests.browser.rig import Lab, until

pytestmark = pytest.mark.slow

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
# Buttons that are narrower than a finger. A button may reach further than it looks, by its ::after.
TOO_SMALL = """root => [...root.querySelectorAll("button:not(.fm-spot)")].filter(node => {
    const {width, height} = node.getBoundingClientRect(), more = getComputedStyle(node, "::after");
    const least = Math.max(Math.min(width, height), parseFloat(more.width) || 0);
    return node.checkVisibility({visibilityProperty: true}) && least < 43.5;
}).map(node => `${node.ariaLabel} ${node.offsetWidth}x${node.offsetHeight}`)"""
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


def test_without_webgl_the_3d_games_are_flat_say_why_and_play(plain_browser, server):
    with closing(Lab(plain_browser, server)) as lab:
        for name in DRAWN_IN_3D:
            assert plays_flat(lab, name, "no WebGL")


def test_when_the_code_of_the_child_widgets_fails_to_load_every_game_is_flat_and_plays(open_lab):
    lab = open_lab(missing=re.compile(r"/extensions/(jupyter-threejs|ipycanvas)/"))
    for name in GAMES:
        assert plays_flat(lab, name, "code (did|has) not load")


def test_a_dark_theme_changes_nothing_in_any_game(lab_with, mirror):
    lab = lab_with(color_scheme="dark")
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        assert mirror.lab.page.locator("body").get_attribute("data-jp-theme-light") == "true"
        for name in GAMES:
            lab.clear()
            assert mirror.agrees(lab, lab.show(f"w = {make(name, MANUAL)}\nw"))
    finally:
        lab.command("apputils:change-theme", theme="JupyterLab Light")
        expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "true")
        lab.wait_for_kernel()  # which waits for the splash screen to go


@every_game
def test_on_a_phone_a_game_is_whole_sharp_and_legible(phone, name):
    game = phone.show(f"w = {make(name, MANUAL)}\nw")
    assert game.evaluate(TOO_SMALL) == []
    box = game.bounding_box()
    assert box["x"] + box["width"] <= 360
    assert box["height"] <= 740 - 100
    assert game.evaluate(MISFITS) == []
    ratios = game.locator("canvas").evaluate_all(SHARPNESS)
    assert ratios
    assert ratios == pytest.approx([2] * len(ratios), abs=0.05)

    phone.page.set_viewport_size({"width": 740, "height": 360})
    game.focus()
    expect(game).to_have_attribute("data-short", "")
    expect(game).to_be_in_viewport(ratio=0.999)
    until(lambda: game.evaluate(MISFITS) + game.evaluate(TOO_SMALL) == [], "a layout for a phone on its side")


@every_game
def test_a_drawn_game_passes_axe_and_in_full_screen_fills_it_is_sharp_and_plays(lab, name):
    game = lab.show(f"w = {make(name, MANUAL)}\nw")
    usual = game.bounding_box()
    assert serious_faults(game) == []
    assert game.evaluate(MISFITS) == []
    game.get_by_role("button", name="Full screen").click()
    until(lambda: game.bounding_box() == {"x": 0, "y": 0, **lab.page.viewport_size}, "full screen")
    canvases = game.locator("canvas")
    until(lambda: np.allclose(canvases.evaluate_all(SHARPNESS) or 0, 1, atol=0.02), "a sharp picture")
    assert game.evaluate(MISFITS) == []
    assert plays(lab, game)
    lab.page.keyboard.press("f")
    until(lambda: game.bounding_box()["width"] == usual["width"], "the usual size")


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
