"""A tournament's cross-table in JupyterLab."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror='window.injected = true'> $a$"
CODE = f"""\
import ipycanvas  # importing it makes a widget
from ipywidgets.widgets.widget import _instances
from nbgames import agents
from nbgames.classics import TicTacToe
first = lambda game: game.legal_actions()[0]
t = agents.tournament({{{MARKUP!r}: first, "twin": first, "fails": lambda game: 1 / 0}}, TicTacToe)
before = set(_instances)
t"""


def test_a_game_opens_from_the_cross_table_by_a_click_or_by_keys(lab):
    cell, keyboard = lab.cell(CODE), lab.page.keyboard
    root = cell.locator(".nbg-tournament")
    games, game = root.locator(".nbg-matches"), root.locator(".nbgames")
    expect(root.locator(".nbg-podium")).to_contain_text(MARKUP)
    expect(cell.locator(".nbg-still")).to_be_hidden()

    pairing = root.get_by_role("gridcell", name=f"twin 1 – 1 {MARKUP}")
    pairing.click()
    expect(game).to_contain_text(MARKUP)
    expect(game.get_by_role("slider")).to_be_focused()
    expect(game.get_by_role("button", name="Pause")).to_be_visible()  # it plays by itself
    keyboard.press("End")
    expect(game).to_have_attribute("data-status", "won")
    games.get_by_role("button", name="Game 2").click()
    expect(games.get_by_role("button", name="Game 2")).to_have_attribute("aria-pressed", "true")
    expect(game.get_by_role("slider")).to_be_focused()
    keyboard.press("Escape")
    expect(games).to_be_hidden()
    expect(pairing).to_be_focused()

    for key in "End", "Enter":
        keyboard.press(key)
    expect(games.locator(".nbg-games-outcome")).to_contain_text("ZeroDivisionError")
    expect(game).to_be_in_viewport()
    assert lab.page.evaluate("window.injected") is None
    assert lab.value("t.close() or [type(_instances[key]).__name__ for key in _instances.keys() - before]") == []
