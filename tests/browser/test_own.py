"""The notebook's three games in JupyterLab, on real canvases."""

import pytest
from PIL import ImageColor
from playwright.sync_api import expect

from tests.browser.rig import pixels, until
from tests.own_games import SOURCES

pytestmark = pytest.mark.slow


def cells_in(game, color, side):
    """The cells whose lower part has this colour."""
    picture, rgb = pixels(game.locator(".og-grid")), ImageColor.getrgb(color)
    size = picture.width / side
    cells = ((row, column) for row in range(side) for column in range(side))
    return {
        (row, column) for row, column in cells if picture.getpixel(((column + 0.2) * size, (row + 0.72) * size)) == rgb
    }


def test_each_is_played_and_drawn(lab):
    game = lab.show(f"{SOURCES['LightsOut']}\nw = LightsOut(1, flips=0).widget()\nw")
    game.locator(".og-grid").click()
    lab.page.mouse.move(0, 0)  # or the cell under it would glow
    until(lambda: cells_in(game, "gold", 5) == {(1, 2), (2, 1), (2, 2), (2, 3), (3, 2)}, "a lit cross")
    lab.page.keyboard.press("u")
    until(lambda: cells_in(game, "gold", 5) == set(), "the undo")

    lab.clear()
    game = lab.show(
        f"{SOURCES['Game2048']}\ng = Game2048(1)\ng.board = [[4, 0, 0, 4]] + g.board[1:]\nw = g.widget()\nw"
    )
    game.focus()
    lab.page.keyboard.press("ArrowRight")
    until(lambda: cells_in(game, "#f8ac5e", 4) == {(0, 3)}, "an 8 in the corner")

    lab.clear()
    game = lab.show(f"{SOURCES['Snake']}\nw = Snake(1).widget(clock='manual')\nw")
    game.focus()
    lab.page.keyboard.press("ArrowDown")
    lab.until("w.snapshot().heading == 'down'")
    lab.run("w.advance(400)")
    until(lambda: cells_in(game, "greenyellow", 12) == {(8, 3)}, "the head")


FAULTY = """
from nbgames.running import author
usual, author.SECONDS = author.SECONDS, 0.3
class Faulty(nbgames.GridGame):
    rows = columns = 1
    def setup(self): pass
    def actions(self): return ["talk", "loop", "quit"]
    def cell(self, row, column): return None
    def apply(self, action):
        print("playing", action)
        while action == "loop": pass
        if action == "quit": exit()
(w := Faulty(1).widget())
"""


def test_a_print_shows_beside_the_board_and_neither_a_loop_nor_an_exit_costs_the_kernel(lab):
    game = lab.show(FAULTY)
    game.get_by_role("button", name="talk").click()
    expect(game.locator(".nbg-agent-printed")).to_have_text("playing talk")
    for move, line in (("loop", 'while action == "loop": pass'), ("quit", 'if action == "quit": exit()')):
        game.get_by_role("button", name=move).click()
        expect(game.locator(".nbg-error pre")).to_contain_text(line)
        lab.run("w.resume()")
        expect(game.locator(".nbg-error")).to_be_hidden()
    lab.run("author.SECONDS = usual")
    assert lab.value("w.replay().actions") == ["talk"]
