"""A right click in JupyterLab, which has a menu of its own for it."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_right_click_on_the_board_flags_and_opens_no_menu(lab):
    game = lab.show("from nbgames import classics\nw = classics.Minesweeper(1).widget()\nw")
    menu = lab.page.locator(".lm-Menu")
    game.locator(".og-grid").click(button="right")
    lab.until("w.snapshot().flags == {(4, 4)}")
    expect(menu).to_have_count(0)
    game.locator(".og-title").click(button="right")
    expect(menu).to_have_count(1)
    lab.page.keyboard.press("Escape")
