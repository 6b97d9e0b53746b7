"""Falling Letters in a real JupyterLab, by real keys, buttons and pixels."""

import pytest
from playwright.sync_api import expect

from tests.browser.rig import pixels, until

pytestmark = pytest.mark.slow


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
