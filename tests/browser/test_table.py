"""A game against an agent in JupyterLab, on real canvases."""

import pytest
from playwright.sync_api import expect

from tests.browser.rig import pixels, until

pytestmark = pytest.mark.slow

GAME = """
from nbgames.classics import ConnectFour
def leftmost(game):
    return agents.Decision(game.legal_actions()[0], note="The first free column.")
(w := ConnectFour().widget(players={"yellow": leftmost}))
"""


def test_a_weak_agent_is_beaten_by_mouse_after_a_move_is_taken_back(lab):
    game = lab.show(GAME)
    grid, turn = game.locator(".og-grid"), game.locator(".og-turn strong")

    def drop(column, moves):
        box = grid.bounding_box()
        lab.page.mouse.click(box["x"] + (column + 0.5) * box["width"] / 7, box["y"] + box["height"] / 2)
        lab.until(f"w.moves_made == {moves}")

    def red_columns():
        picture = pixels(grid)
        colors = [picture.getpixel(((n + 0.5) * picture.width / 7, 5.7 * picture.height / 6)) for n in range(7)]
        return [column for column, (red, green, _) in enumerate(colors) if red > 180 > 120 > green]

    drop(6, 2)
    expect(game.locator(".nbg-agent-note")).to_have_text("The first free column.")
    until(lambda: red_columns() == [6], "the first disc")
    game.get_by_role("button", name="Undo").click()
    until(lambda: red_columns() == [], "the undo")
    for column, moves in (2, 2), (3, 4), (4, 6), (5, 7):
        expect(turn).to_have_text("Your turn, red")
        drop(column, moves)
    expect(turn).to_have_text("red wins!")
    until(lambda: red_columns() == [2, 3, 4, 5], "the final position, uncovered")
    assert lab.value("w.winner, w.replay().actions") == ("red", [2, 0, 3, 0, 4, 0, 5])
