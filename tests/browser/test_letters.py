"""Falling Letters in a real JupyterLab, by real keys, buttons and pixels."""

from playwright.sync_api import expect

from tests.browser.rig import pixels, until

COUNT_NOTES = """() => {
    window.notes = 0;
    const make = BaseAudioContext.prototype.createOscillator;
    AudioContext.prototype.createOscillator = function () { window.notes++; return make.call(this); };
}"""


def show(lab, arguments):
    return lab.show(f"w = nbgames.FallingLetters(1, repeat_delay=10_000, {arguments})\nw")


def tiles(game):
    """The cells that show a tile, and whether it is violet."""
    picture = pixels(game.locator(".fl-well .nbg-sheet"))
    side = picture.width / 10
    seen = {(r, c): picture.getpixel(((c + 0.16) * side, (r + 0.2) * side)) for r in range(16) for c in range(10)}
    return {cell: blue - red > 60 for cell, (red, _, blue) in seen.items() if blue > 180}


def test_a_word_is_spelled_by_keys_and_another_by_buttons(lab):
    game = show(lab, "clock='manual', board='DA........', pieces=['ET', 'LE*D', 'XZ']")
    until(lambda: tiles(game) == {(0, 4): False, (0, 5): False, (15, 0): False, (15, 1): False}, "the tiles")
    game.click()
    for key in ("c", "ArrowLeft", "ArrowLeft", "ArrowDown", "Space"):
        lab.page.keyboard.press(key)
    expect(game.get_by_role("listitem")).to_have_text(["DATE +10"])
    until(lambda: tiles(game) == {(0, 3): False, (0, 4): True, (0, 5): False}, "the next piece alone")

    for name in ("Move right", "Soft drop", "Rotate", "Move left", "Move left", *["Shuffle"] * 6, "Slam"):
        game.get_by_role("button", name=name, exact=True).click()
    expect(game.get_by_role("listitem")).to_have_text(["LED +8", "DATE +10"])
    expect(game.locator(".fl-figure")).to_have_text(["1", "2/4", "18"])
    assert lab.value("w.score") == 18


def test_gravity_moves_the_tiles(lab):
    game = show(lab, "pieces=['XZ'] * 16")
    game.click()
    until(lambda: any(row >= 2 and column == 5 for row, column in tiles(game)), "a fallen tile")


def test_the_end_shows_a_card_that_restarts(lab):
    game = show(lab, "board='....Q.....\\n' * 13, pieces=['XZ'] * 4")
    game.click()
    expect(game.get_by_text("Game over", exact=True)).to_be_visible()
    game.get_by_role("button", name="Restart").click()
    lab.until("w.status == 'playing'")
    expect(game.get_by_text("Game over", exact=True)).to_be_hidden()


def test_it_is_silent_until_touched_and_while_the_toggle_is_off(lab):
    game = show(lab, "clock='manual', pieces=['CAT'] * 9")
    lab.page.evaluate(COUNT_NOTES)
    lab.run("w.act('hard_drop')")
    expect(game.get_by_role("listitem")).to_have_count(1)
    assert lab.page.evaluate("window.notes") == 0
    game.get_by_role("button", name="Sound on").click()
    expect(game.get_by_text("Sound off")).to_be_visible()
    lab.page.keyboard.press("Space")
    expect(game.get_by_role("listitem")).to_have_count(2)
    assert (lab.page.evaluate("window.notes"), lab.value("w.sound")) == (0, False)
    lab.run("w.sound = True")
    until(lambda: lab.page.keyboard.press("Space") or lab.page.evaluate("window.notes"), "a sound")


def test_the_bundled_fonts_are_loaded(lab):
    show(lab, "clock='manual'")
    loaded = (
        "[...document.fonts].filter(font => font.status === 'loaded').map(font => font.family.replaceAll('\"', ''))"
    )
    until(lambda: {"Libre Caslon Text", "IBM Plex Mono"} <= set(lab.page.evaluate(loaded)), "both fonts")


def test_on_a_phone_the_panel_is_under_the_well_and_its_buttons_play(phone):
    game = show(phone, "clock='manual', pieces=['CAT']")
    well, slam = game.locator(".fl-well").bounding_box(), game.get_by_role("button", name="Slam")
    assert slam.bounding_box()["y"] >= well["y"] + well["height"]
    slam.tap()
    expect(game.get_by_role("listitem")).to_have_text(["CAT +5"])
