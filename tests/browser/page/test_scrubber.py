"""A replay's slider and its play button."""

import pytest
from playwright.sync_api import expect

from nbgames import Replay, agents, registry, rules
from tests.browser.hosts.playing import keys_that_escape
from tests.browser.rig import until


@pytest.mark.parametrize("name", ["tetris", "banana"])
def test_the_scrubber_seeks_and_plays_to_the_end(host, name):
    game = host.run(registry.find(name).widget_class(), 3, clock="manual")
    for _ in range(4):
        host.run(game.act, agents.best(name)(game.snapshot()))
    replay = game.replay()
    viewer, root = host.show(lambda: replay.widget)
    slider, play = root.get_by_role("slider"), root.get_by_role("button", name="Play", exact=True)
    box = slider.bounding_box()
    slider.click(position={"x": box["width"] * 0.75, "y": box["height"] / 2})
    until(lambda: viewer.position == 3 and viewer.snapshot() == replay[3], "the fourth position")
    host.page.keyboard.press("Home")
    until(lambda: viewer.position == 0, "the first position")
    play.click()
    until(lambda: viewer.snapshot() == game.snapshot(), "the last position")
    expect(slider).to_have_value("4")
    expect(play).to_be_visible()


def test_no_key_on_the_slider_or_its_buttons_gets_out(host):
    _, root = host.show(lambda: Replay(rules.TetrisGame(3), ["hard_drop"] * 3).widget)
    for control in root.get_by_role("slider"), root.get_by_role("button", name="Next move"):
        control.click()
        assert root.evaluate("root => root.contains(document.activeElement)")
        assert keys_that_escape(root) == []
