"""What axe and a screen reader find in a game that is new, paused and over."""

import re

import pytest
from playwright.sync_api import expect

from nbgames import registry
from tests.browser.accidents.player import click, every_game, lose
from tests.browser.axe import serious_faults
from tests.browser.rig import until
from tests.games import play_moves

STILL = "root => root.getAnimations({subtree: true}).length === 0"
RING = "root => getComputedStyle(root).boxShadow"


@pytest.mark.slow
@every_game
def test_axe_finds_nothing_serious_and_results_are_announced(host, name):
    game, root = host.show(registry.find(name).widget_class(), 3, clock="manual")
    assert serious_faults(root) == []
    assert root.evaluate(RING) == "none"
    click(root)
    assert root.evaluate(RING) != "none"
    host.page.keyboard.press("p")
    voice = root.locator("[aria-live]").first
    expect(voice).to_have_text("Paused.")
    until(lambda: root.evaluate(STILL), "the animations' end")
    assert serious_faults(root) == []
    host.run(lose, game)
    expect(voice).to_contain_text(re.compile(r"Game over|Try again"))
    until(lambda: root.evaluate(STILL), "the animations' end")
    assert serious_faults(root) == []


@every_game
def test_a_hint_and_an_undo_are_announced(host, name):
    game, root = host.show(registry.find(name).widget_class(), 3, clock="manual")
    host.run(play_moves, game, 1)
    root.focus()
    for key, words in ("h", r"^Hint: \w+"), ("u", r"^Undone\."):
        host.page.keyboard.press(key)
        expect(root.locator("[aria-live]").first).to_have_text(re.compile(words))
