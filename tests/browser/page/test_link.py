"""What crosses between a widget and its page."""

import pytest
from playwright.sync_api import expect

from nbgames import BlockDrop3D, Tetris, registry
from tests.browser.rig import until


@pytest.mark.parametrize("name", registry.GAMES)
@pytest.mark.slow
def test_without_a_widget_manager_a_game_shows_its_flat_picture(host, name):
    _, root = host.show(registry.find(name).widget_class(), seed=7)
    expect(root).to_have_attribute("data-game", name)
    until(lambda: root.locator(".nbg-flat").first.evaluate("picture => picture.naturalWidth"), "a picture")


def test_the_clock_runs_once_the_game_is_played(host):
    game, root = host.show(Tetris, seed=7)
    root.click()
    cells = game.snapshot().piece.cells
    until(lambda: game.snapshot().piece.cells != cells, "the piece's fall")


def test_a_key_that_is_held_up_shows_as_a_busy_kernel(host):
    game, root = host.show(Tetris, seed=7, clock="manual")
    root.click()
    host.page.keyboard.press("Space")
    until(lambda: game.snapshot().moves_made == 1, "the drop")
    with host.stalled():
        host.page.keyboard.press("Space")
        expect(root).to_have_attribute("data-kernel", "busy")
        assert game.snapshot().moves_made == 1
    expect(root).to_have_attribute("data-kernel", "live")


def test_down_that_is_let_go_in_a_stall_costs_no_piece(host):
    game, root = host.show(BlockDrop3D, seed=7, clock="manual", soft_drop_interval=100)
    root.click()
    host.page.keyboard.down("ArrowDown")
    until(lambda: len(game.replay()) > 1, "the first step")
    with host.stalled():
        steps = len(game.replay())
        host.page.keyboard.up("ArrowDown")
        host.page.wait_for_timeout(1000)
        assert len(game.replay()) == steps
    host.settle()
    assert (game.snapshot().moves_made, game._frame["running"]) == (0, False)
