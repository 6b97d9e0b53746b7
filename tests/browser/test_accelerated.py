"""Canvases that Chromium draws as it does with a graphics card. The other tests leave that to the CPU, for speed.

On the CPU an emptied canvas is always blank, and a curve is smoothed a little differently inside a clip.
"""

from contextlib import closing

import pytest
from PIL import ImageChops

from tests.browser.bananas import Bananas
from tests.browser.rig import Lab, launch, pixels, until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def _lab(playwright, server):
    with launch(playwright.chromium) as browser, closing(Lab(browser, server)) as lab:
        yield lab


@pytest.fixture
def lab(_lab):
    yield _lab
    _lab.clear()
    assert _lab.errors + _lab.outside == []


def test_a_merge_and_a_row_clear_are_shown_and_leave_no_trail(lab):
    game = Bananas.show(lab, "board='. f16 . . . . .\\nb12 c12 b12 c12 b12 . c12', pieces=[('square', 'e', 12)]")
    game.drag(0, game.cell(2, 5))
    game.writes("BANANA MERGE ×3", "BANANA ROW CLEAR +100", "204")
    game.shows({(9, 1): "f"})
    game.still()
    stage = game.root.locator(".nbg-stage")
    by_patches = pixels(stage)
    game.forget()
    lab.run("w._renderer.canvases.forget(); w.clear_marks()")
    game.writes("BANANA")
    assert max(high for _, high in ImageChops.difference(by_patches, pixels(stage)).getextrema()) <= 8


def test_a_layer_that_a_script_empties_is_blank(lab):
    top = Bananas.show(lab, "board='a12 . . . . . .'").root.locator("canvas").nth(2)
    inked = "canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"
    lab.run("w.mark({(0, 0): 'red'})")
    until(lambda: top.evaluate(inked), "the mark")
    lab.run("w.clear_marks()")
    until(lambda: not top.evaluate(inked), "a blank layer")


def test_a_piece_that_is_put_back_leaves_nothing_on_the_board(lab):
    game = Bananas.show(lab, "board='', pieces=[('single', 'a', 12)]")

    def look_then_give_up():
        until(lambda: game.lit() == {(4, 3)}, "the preview")
        lab.page.evaluate("dispatchEvent(new Event('blur'))")

    game.drag(0, game.cell(4, 3), meanwhile=look_then_give_up)
    game.shows({})
