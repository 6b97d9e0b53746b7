"""The HUDs, cards and help of BlockDrop 3D and Tetris."""

import pytest
from playwright.sync_api import expect

from nbgames import BlockDrop3D, Tetris
from tests.browser.accidents.player import click
from tests.browser.rig import until
from tests.browser.wells import hud_shows


@pytest.mark.parametrize("kind", [BlockDrop3D, Tetris])
def test_it_is_played_to_the_end_and_restarted(host, kind):
    game, root = host.show(kind, 3, pieces="O" * 10)
    click(root)
    for _ in range(10):
        host.page.keyboard.press("Space")
        host.settle()
    until(lambda: game.status == "lost", "the end")
    if kind is Tetris:
        expect(root.get_by_text(f"Final Score: {game.score}")).to_be_visible()
        expect(root.get_by_text("GAME OVER", exact=True)).to_be_visible()
        root.get_by_role("button", name="RESTART", exact=True).click()
    else:
        expect(root.get_by_text("Status: GAME OVER (R to restart)")).to_be_visible()
        host.page.keyboard.press("r")
    until(lambda: (game.status, game.score, "O" in game.board) == ("playing", 0, False), "a new game")
    hud_shows(root, 0, 0, 1)


def test_the_help_names_the_keys_also_when_they_are_remapped(host):
    _, root = host.show(Tetris, 3, clock="manual")
    line = "←→ Move  |  ↓ Soft drop  |  ↑ Rotate  |  SPACE Hard drop  |  P Pause"
    assert root.locator(".tt-help").inner_text() == line
    game, root = host.show(BlockDrop3D, 3, clock="manual", pieces="O", repeat_delay=10_000)
    expect(root).to_contain_text("Arrows move • Up/X rotate • Z CCW • Space hard drop • P pause • R restart")
    host.run(setattr, game, "keymap", {"left": "a", "right": "d"})
    expect(root).to_contain_text("A/D/↓ move")
    click(root)
    host.page.keyboard.press("ArrowRight")
    host.page.keyboard.press("a")
    until(lambda: min(column for _, column in game.snapshot().piece.cells) == 3, "one step to the left")
