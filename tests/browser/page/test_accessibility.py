"""What axe and a screen reader find in a game that is new, paused and over."""

import re

import pytest
from playwright.sync_api import expect

from nbgames import agents, catalog
from tests.browser.accidents.player import click, every_game
from tests.browser.axe import serious_faults
from tests.browser.rig import until

RING = "root => getComputedStyle(root).boxShadow"


def lose(game):
    game.resume()
    agent = agents.random(1)
    while game.status == "playing":
        game.act(agent(game.snapshot()))


@pytest.mark.slow
@every_game
def test_axe_finds_nothing_serious_and_results_are_announced(host, name):
    game, root = host.show(catalog.find(name).widget_class(), 3, clock="manual")
    assert serious_faults(root) == []
    assert root.evaluate(RING) == "none"
    click(root)
    assert root.evaluate(RING) != "none"
    host.page.keyboard.press("p")
    voice = root.locator("[aria-live]").first
    expect(voice).to_have_text("Paused.")
    assert serious_faults(root) == []
    host.run(lose, game)
    expect(voice).to_contain_text(re.compile(r"Game over|Try again"))
    until(lambda: root.evaluate("root => root.getAnimations({subtree: true}).length") == 0, "the animations' end")
    assert serious_faults(root) == []
