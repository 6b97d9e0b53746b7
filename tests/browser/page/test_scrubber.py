"""A replay's slider and its play button, and a review's chart beside them."""

import pytest
from playwright.sync_api import expect

from nbgames import Replay, agents, registry, rules
from nbgames.agents.review import Review, Row
from nbgames.history import History
from tests.browser.axe import serious_faults
from tests.browser.hosts.playing import keys_that_escape
from tests.browser.rig import until
from tests.games import new


@pytest.mark.parametrize("name", ["tetris", "banana"])
@pytest.mark.slow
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


def test_pointing_at_a_value_pauses_playback(host):
    game = host.run(registry.find("tetris").widget_class(), 3, clock="manual")
    for _ in range(100):
        host.run(game.step)
    viewer, root = host.show(lambda: game.replay().widget)
    root.get_by_role("button", name="Play", exact=True).click()
    until(lambda: viewer.move > 0, "the second move")
    root.locator(".nbg-values").hover(position={"x": 60, "y": 45})
    expect(root.get_by_role("button", name="Play", exact=True)).to_be_visible()
    until(lambda: len(viewer._frame["marks"]) == 4, "the marked move")
    assert viewer.move < 100


def test_no_key_on_the_slider_or_its_buttons_gets_out(host):
    _, root = host.show(lambda: Replay(rules.TetrisGame(3), ["hard_drop"] * 3).widget)
    for control in root.get_by_role("slider"), root.get_by_role("button", name="Next move"):
        control.click()
        assert root.evaluate("root => root.contains(document.activeElement)")
        assert keys_that_escape(root) == []


def test_the_slider_goes_by_moves_or_by_steps_and_names_only_what_the_picture_shows(host):
    history = History(rules.TetrisGame(3))
    for key in ["left", "left", "hard_drop"] * 2:
        history.advance(400)
        history.act(key)
    viewer, root = host.show(lambda: history.replay().widget)
    slider, count = root.get_by_role("slider"), root.locator(".nbg-count")
    with host.stalled():
        slider.press("ArrowRight")
        expect(slider).to_have_attribute("aria-valuetext", "Move 1 of 2, 0:00 of 0:02")
    expect(slider).to_have_attribute("aria-valuetext", "Move 2 of 2, 0:01 of 0:02")
    start, unit = viewer.position, root.locator(".nbg-unit")
    unit.click()
    unit.press("ArrowRight")
    expect(count).to_contain_text(f"step {start + 1}")
    unit.click()
    unit.press("ArrowLeft")
    until(lambda: viewer.position == start, "the start of the move that was under way")
    expect(root.get_by_role("button", name="Play from here")).to_have_count(0)  # this host cannot embed a widget


def a_review():
    replay = Replay(new("Game2048"), ["left", "up", "right"])
    return Review(replay, [Row(1, "left", "down", 1.0), Row(2, "up", "up", 0.0), Row(3, "right", "down", 5.0)]).widget


def test_a_click_on_the_chart_or_a_blunder_goes_there_until_the_kernel_has_gone(host):
    viewer, root = host.show(a_review)
    verdict, slider = root.locator(".nbg-verdict"), root.get_by_role("slider", name="Move", exact=True)
    expect(verdict).to_contain_text("Move 3 is the worst blunder")
    root.locator(".nbg-chart-plot").click()
    expect(verdict).to_contain_text("Move 2 is a best move")
    root.get_by_role("button", name="Move 1:").click()
    expect(root.locator('.og-key[data-sign="✗"]')).to_have_attribute("aria-label", "left")
    expect(root.locator('.og-key[data-sign="✓"]')).to_have_attribute("aria-label", "down")

    host.page.evaluate("WebSocket.prototype.send = () => { throw new Error('closed'); }; null")
    root.get_by_role("button", name="Move 3:").click()
    expect(root.locator(".nbg-dead")).to_contain_text("Run the cell again to go through this review")
    expect(slider).to_be_disabled()
    expect(slider).to_have_value("0")
    expect(root.locator(".nbg-chart-reading")).to_contain_text("Move 1")
    assert viewer.move == 0


@pytest.mark.slow
def test_axe_finds_nothing_serious_in_a_reviews_slider_or_verdict(host):
    _, root = host.show(a_review)
    for part in (".nbg-stage", ".nbg-bar", ".nbg-verdict"):
        assert serious_faults(root.locator(part)) == []
