"""Felt Mahjong in a real JupyterLab, by real clicks, taps, keys and pixels."""

import time

import pytest
from PIL import ImageChops, ImageStat
from playwright.sync_api import expect

from tests.browser.accidents.player import click
from tests.browser.rig import pixels, until
from tests.browser.tiles import points, says

pytestmark = pytest.mark.slow

CALM = "time_limit=None, quality='low'"  # software WebGL draws shadows slowly
DOUBLE_CLICK = 0.45  # seconds, a little more than those within which two taps on one stack are one
PICKED = "[step.change.tile for step in w.replay()._record.steps if isinstance(step.change, rules.Pick)]"


def show(lab, arguments):
    game = lab.show(f"w = nbgames.FeltMahjong(7, {arguments})\nw")
    expect(game.locator(".fm-spot").first).to_be_attached()
    click(game)  # before anything is measured, since a first click may scroll the game into view
    return game


def unhurried(lab, picks):
    """Yield the tiles as fast as they are taken, but never so fast that two on one stack make a double click."""
    stacks, tapped = lab.value("{tile.id: tile.stack for tile in w.tiles}"), {}
    for tile in picks:
        if stacks[tile] in tapped:
            time.sleep(max(0, tapped[stacks[tile]] + DOUBLE_CLICK - time.monotonic()))
        yield tile
        tapped[stacks[tile]] = time.monotonic()


def still(game):
    expect(game).to_have_attribute("data-drawn", "still")


def changed(before, after):
    """The box round all that differs clearly, between the HUD's rows, whose text is smoothed anew now and then."""
    strong = ImageChops.difference(before, after).convert("L").point(lambda value: 255 * (value > 24))
    for top in (0, strong.height - 48):
        strong.paste(0, (0, top, strong.width, top + 48))
    return strong.getbbox()


def test_a_deal_is_won_by_fast_clicks_on_the_solvers_tiles(lab):
    game = show(lab, CALM)
    picks, at = lab.value("[pick.tile for pick in agents.solve(w.snapshot())]"), points(game)
    picture, corner = pixels(game), game.bounding_box()
    ivory = [(x - corner["x"], y - corner["y"]) for x, y in points(game, 0.12, 0.5).values()]
    assert all(min(picture.getpixel(ivory[tile])) > 150 for tile in lab.value("[t.id for t in w.tiles if t.free]"))
    for tile in unhurried(lab, picks):
        lab.page.mouse.click(*at[tile])
    says(game, "Level clear", "You cleared all 45 tiles.", "Tap here to restart.")
    assert lab.value(PICKED) == picks
    expect(game.locator(".fm-collected")).to_have_text("Collected 45/45")


def test_a_covered_tile_pulses_dark_and_nothing_changes(lab):
    game = show(lab, f"{CALM}, board='b1/d2 d2/b1 b1/d2'")
    lab.run("first = w.snapshot()")
    still(game)
    stage = game.locator(".nbg-stage")
    before = pixels(stage)
    # The page's time is held at the middle of the pulse, which is too short for a screenshot.
    lab.page.evaluate("() => { const now = performance.now(); performance.now = () => now + (window.later ?? 0); }")
    try:
        lab.page.mouse.click(*points(game, down=1.1)[0])
        expect(game).to_have_attribute("data-drawn", "moving")
        lab.page.evaluate("window.later = 200")
        until(lambda: sum(ImageStat.Stat(ImageChops.subtract(before, pixels(stage))).sum) > 20_000, "a darker tile")
    finally:
        lab.page.evaluate("delete performance.now; delete window.later")
    still(game)
    assert changed(before, pixels(stage)) is None
    assert lab.value("w.snapshot() == first")


def test_keys_pick_and_the_pointer_outlines_a_free_tile(lab):
    game = show(lab, f"{CALM}, board='b1 d2 b1 d2 b1 d2'")
    still(game)
    stage = game.locator(".nbg-stage")
    before, (x, y), corner = pixels(stage), points(game)[4], game.bounding_box()
    lab.page.mouse.move(x, y)
    left, top, right, bottom = until(lambda: changed(before, pixels(stage)), "an outline")
    assert left < x - corner["x"] < right < left + 130
    assert top < y - corner["y"] < bottom
    for key in ("ArrowRight", "ArrowRight", "Enter", "p"):
        lab.page.keyboard.press(key)
    lab.until("w.status == 'paused' and w.tray == ['d2']")


def test_on_a_phone_taps_near_each_corner_take_the_tile_under_the_finger(phone):
    game = show(phone, "time_limit=None")
    box = game.bounding_box()
    assert box["x"] + box["width"] <= 360
    picks = phone.value("[pick.tile for pick in agents.solve(w.snapshot())]")[:12]
    corners = [points(game, across, down) for across in (0.15, 0.85) for down in (0.12, 0.88)]
    for turn, tile in enumerate(unhurried(phone, picks)):
        phone.page.touchscreen.tap(*corners[turn % 4][tile])
    phone.until("w.snapshot().moves_made == 12")
    assert phone.value(PICKED) == picks
    assert game.bounding_box() == box
