"""A page so busy that anywidget gives up waiting for a widget's code, and rejects its messages from then on."""

import pytest
from playwright.sync_api import expect

from nbgames.widgets import bundle
from tests.browser.accidents.player import plays
from tests.browser.rig import until

pytestmark = pytest.mark.slow

SLOW_LOADER = """size => {
    const make = URL.createObjectURL, wait = "await new Promise(done => setTimeout(done, 2200));";
    URL.createObjectURL = blob => make(blob.size === size ? new Blob([wait, blob], {type: blob.type}) : blob);
}"""
WIDGETS = """
import nbgames
from nbgames import lessons, puzzles, rules
arcade = nbgames.Arcade("letters")
strip = nbgames.Puzzles([puzzles.generate(f"banana-1-{number}") for number in (1, 2)])
trace = lessons.SearchTrace()
trace.visit(rules.TetrisGame(1), None)
stepper = lessons.stepper(["first", "second", "third"], str)
display(arcade, strip, trace, stepper)
stepper.children[3].value = 1
"""


def test_every_kind_of_widget_catches_up_and_hears_the_kernel(spare_lab):
    lab, page = spare_lab, spare_lab.page
    lab.errors.clear()
    page.evaluate(SLOW_LOADER, len(bundle.source("core/loader.js").encode()))
    output = lab.cell(WIDGETS).locator(".jp-OutputArea")
    until(lambda: any("Failed to initialize model" in error for error in lab.errors), "anywidget's giving up")

    expect(output.get_by_text("second", exact=True)).to_be_attached()
    output.locator(".widget-button", has_text="Next").click()
    expect(output.get_by_text("third", exact=True)).to_be_attached()

    expect(output.get_by_alt_text("Picture of node 1")).to_be_visible()

    second = output.get_by_role("button", name="Puzzle 2")
    second.click()
    expect(second).to_have_attribute("aria-current", "true")

    card = output.get_by_role("button", name="Banana Merge", exact=True)
    card.click()
    expect(card).to_have_attribute("aria-pressed", "true")
    expect(lab.game("letters")).to_have_count(0)
    expect(lab.game("banana")).to_have_count(2)
    assert plays(lab, lab.game("banana").first, "arcade.game")
