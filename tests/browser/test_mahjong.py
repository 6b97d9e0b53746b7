"""Felt Mahjong in a real JupyterLab, by real clicks, taps, keys and pixels."""

from PIL import ImageChops, ImageStat
from playwright.sync_api import expect

from tests.browser.rig import pixels, until

CALM = "time_limit=None, quality='low'"  # software WebGL draws shadows slowly
PICKED = "[step.change.tile for step in w.replay()._record.steps if isinstance(step.change, rules.Pick)]"


def show(lab, arguments):
    game = lab.show(f"w = nbgames.FeltMahjong(7, {arguments})\nw")
    expect(game.locator(".fm-spot").first).to_be_attached()
    return game


def points(game, across=0.5, down=0.5):
    """A point of the page on the face of each tile, by id."""
    script = "all => all.map(spot => [Number(spot.dataset.tile), spot.getBoundingClientRect().toJSON()])"
    boxes = game.locator(".fm-spot").evaluate_all(script)
    return {tile: (box["x"] + across * box["width"], box["y"] + down * box["height"]) for tile, box in boxes}


def still(game):
    expect(game).to_have_attribute("data-drawn", "still")


def changed(before, after):
    """The box round all that differs clearly, between the HUD's rows, whose text is smoothed anew now and then."""
    strong = ImageChops.difference(before, after).convert("L").point(lambda value: 255 * (value > 24))
    for top in (0, strong.height - 48):
        strong.paste(0, (0, top, strong.width, top + 48))
    return strong.getbbox()


def says(game, *lines):
    expect(game.locator(".fm-message > *")).to_have_text(list(lines))
    expect(game.locator(".fm-message")).to_be_visible()


def test_a_deal_is_won_by_fast_clicks_on_the_solvers_tiles(lab):
    game = show(lab, CALM)
    picks, at = lab.value("[pick.tile for pick in agents.solve(w.snapshot())]"), points(game)
    picture, corner = pixels(game), game.bounding_box()
    ivory = [(x - corner["x"], y - corner["y"]) for x, y in points(game, 0.12, 0.5).values()]
    assert all(min(picture.getpixel(ivory[tile])) > 150 for tile in lab.value("[t.id for t in w.tiles if t.free]"))
    for tile in picks:
        lab.page.mouse.click(*at[tile])
    says(game, "Level clear", "You cleared all 45 tiles.", "Tap here to restart.")
    assert lab.value(PICKED) == picks
    expect(game.locator(".fm-collected")).to_have_text("Collected 45/45")


def test_it_is_lost_by_a_full_tray_and_by_the_clock_and_restarts_from_each_message(lab):
    game = show(lab, "quality='low', board='b1 d2 c3 east west plum north\\n' * 3")
    at = points(game)
    for tile in range(7):
        lab.page.mouse.click(*at[tile])
    says(game, "Try again", "The holding row is full.", "Tap here to restart.")
    game.locator(".fm-message").click()
    lab.until("w.status == 'playing' and w.tray == []")
    lab.run("w.advance(int(w.time_left * 1000) - 2000)")
    says(game, "Try again", "Time ran out.", "Tap here to restart.")
    expect(game.get_by_role("timer")).to_have_text("00:00")
    game.locator(".fm-message").click()
    lab.until("w.status == 'playing' and w.time_left > 140")


def test_a_covered_tile_pulses_dark_and_nothing_changes(lab):
    game = show(lab, f"{CALM}, board='b1/d2 d2/b1 b1/d2'")
    lab.run("first = w.snapshot()")
    game.click(position={"x": 4, "y": 300})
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


def test_a_pause_stops_the_clock_and_the_picking(lab):
    game = show(lab, "quality='low'")
    at = points(game)
    lab.page.mouse.click(*at[0])
    lab.until("w.tray and w.time_left <= 155")
    game.get_by_role("button", name="Pause").click()
    says(game, "Paused", "Tap ▶ to continue.")
    lab.run("paused = w.snapshot()")
    lab.page.mouse.click(*at[2])
    lab.page.wait_for_timeout(1500)
    assert lab.value("w.snapshot() == paused")
    game.get_by_role("button", name="Continue", exact=True).click()
    lab.until("w.time_left < paused.time_left")


def test_keys_pick_and_the_pointer_outlines_a_free_tile(lab):
    game = show(lab, f"{CALM}, board='b1 d2 b1 d2 b1 d2'")
    game.focus()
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
    for turn, tile in enumerate(picks):
        phone.page.touchscreen.tap(*corners[turn % 4][tile])
    phone.until("w.snapshot().moves_made == 12")
    assert phone.value(PICKED) == picks
    assert game.bounding_box() == box
