"""The messages, the clock and the pause of Felt Mahjong."""

import pytest
from playwright.sync_api import expect

from nbgames import FeltMahjong
from tests.browser.accidents.player import click
from tests.browser.rig import until
from tests.browser.tiles import points, says


def show(host, **options):
    game, root = host.show(FeltMahjong, 7, **options)
    expect(root.locator(".fm-spot").first).to_be_attached()
    click(root)
    host.settle()
    return game, root


@pytest.mark.slow
def test_it_is_lost_by_a_full_tray_and_by_the_clock_and_restarts_from_each_message(host):
    game, root = show(host, board="b1 d2 c3 east west plum north\n" * 3)
    at = points(root)
    for tile in range(7):
        host.page.mouse.click(*at[tile])
        host.settle()
    says(root, "Try again", "The holding row is full.", "Tap here to restart.")
    root.locator(".fm-message").click()
    until(lambda: (game.status, game.tray) == ("playing", []), "a new game")
    host.run(lambda: game.advance(int(game.time_left * 1000) - 1000))
    says(root, "Try again", "Time ran out.", "Tap here to restart.")
    expect(root.get_by_role("timer")).to_have_text("00:00")
    root.locator(".fm-message").click()
    until(lambda: game.status == "playing" and game.time_left > 140, "a new clock")


def test_a_pause_stops_the_clock_and_the_picking(host):
    game, root = show(host)
    at = points(root)
    host.page.mouse.click(*at[0])
    until(lambda: game.tray and game.time_left <= 155, "a pick and a tick")
    root.get_by_role("button", name="Pause").click()
    says(root, "Paused", "Tap ▶ to continue.")
    paused = game.snapshot()
    host.page.mouse.click(*at[2])
    host.page.wait_for_timeout(1500)  # longer than a tick
    assert game.snapshot() == paused
    root.get_by_role("button", name="Continue", exact=True).click()
    until(lambda: game.time_left < paused.time_left, "the next tick")


def test_a_double_click_takes_one_tile_and_quick_taps_on_other_stacks_all_count(host):
    game, root = show(host, board="b1 d2 c3\nb1 c3 d2\nd2 c3 b1", clock="manual")
    at = points(root)
    host.page.mouse.dblclick(*at[2])
    host.settle()
    assert len(game.tray) == 1
    for tile in 5, 8:
        host.page.mouse.click(*at[tile])
    host.settle()
    assert len(game.tray) == 3


@pytest.mark.slow
def test_a_page_that_is_seconds_behind_does_not_tap_a_taken_tile_again(host):
    game, root = show(host, board="b1/d2 d2/b1 b1/d2", clock="manual")
    top = points(root)[1]
    with host.stalled(kernel_hears=True):
        host.page.mouse.click(*top)
        until(lambda: game.tray == ["d2"], "the top tile")
        host.page.wait_for_timeout(3500)
        host.page.mouse.click(*top)
    host.settle()
    assert sorted(game.tray) == ["b1", "d2"]


def test_a_tile_whose_tap_came_too_late_can_be_tapped_again_at_once(host):
    game, root = show(host, board="b1/d2 d2/b1 b1/d2", clock="manual")
    top = points(root)[1]
    with host.stalled():
        host.page.mouse.click(*top)
        host.page.wait_for_timeout(1700)
    host.settle()
    assert game.tray == []
    host.page.mouse.click(*top)
    host.settle()
    assert game.tray == ["d2"]


def test_a_swipe_takes_no_tile_and_a_tap_just_beside_a_small_one_does(host_with):
    host = host_with(width=260, height=600, has_touch=True)
    game, root = host.show(FeltMahjong, 7, clock="manual")
    spot = root.locator(f'.fm-spot[data-tile="{game.legal_actions()[0].tile}"]')
    box = spot.bounding_box()
    assert box["width"] < 36
    fingers = host.context.new_cdp_session(host.page)
    for kind, across in ("touchStart", [5]), ("touchMove", [60]), ("touchMove", [5]), ("touchEnd", []):
        touches = [{"x": box["x"] + x, "y": box["y"] + 10} for x in across]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    host.settle()
    assert game.tray == []
    host.page.touchscreen.tap(box["x"] + box["width"] / 2 + 20, box["y"] + box["height"] / 2)
    until(lambda: len(game.tray) == 1, "the pick")
