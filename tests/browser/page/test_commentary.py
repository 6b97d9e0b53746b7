"""The panel of an agent's notes and prints."""

import pytest
from playwright.sync_api import expect

from nbgames.agents import Decision
from tests.browser.axe import serious_faults
from tests.browser.rig import until
from tests.games import a_move, new_widget

NOTE = "<img src=x> I leave the right column open. " * 9
MOVE = 1000  # seconds; even with a manual clock an agent plays on between cells, and a quick one would end the game


def explains(game):
    print(*(f"line {number} of move {game.moves_made}" for number in range(60)), sep="\n")
    return Decision(a_move(game), NOTE)


def shown(host, name):
    widget, root = host.show(new_widget, name, clock="manual")
    host.run(widget.autoplay, explains, 1 / MOVE)
    host.run(widget.advance, 2 * MOVE * 1000)
    expect(root.locator(".nbg-agent-note")).to_have_text(NOTE)
    return widget, root


def test_it_shows_the_last_print_and_can_be_closed_and_opened_again(host):
    widget, root = shown(host, "banana")
    assert serious_faults(root) == []
    assert root.locator(".nbg-agent-printed").evaluate("all => all.scrollHeight - all.scrollTop - all.clientHeight") < 2
    root.get_by_role("button", name="Hide the notes").click()
    moves = widget.snapshot().moves_made
    host.run(widget.advance, 2 * MOVE * 1000)
    host.settle()
    expect(root.locator(".nbg-agent")).to_be_hidden()
    root.get_by_role("button", name="Show the notes").click()
    expect(root.locator(".nbg-agent-note")).to_have_text(NOTE)
    expect(root.locator(".nbg-agent-printed")).to_contain_text(f"of move {moves}")
    expect(root.locator(".nbg-agent img")).to_have_count(0)


@pytest.mark.parametrize("screen", [{"width": 260, "height": 640}, {"width": 620, "height": 240}], ids=str)
@pytest.mark.parametrize(("name", "board"), [("letters", ".fl-well"), ("Game2048", ".og-grid")])
def test_on_a_phone_the_board_the_panel_and_stop_are_all_in_sight(host_with, screen, name, board):
    _, root = shown(host_with(**screen, has_touch=True), name)
    for part in (board, ".nbg-agent", ".nbg-stop"):
        expect(root.locator(part)).to_be_in_viewport(ratio=0.99)
    until(lambda: root.locator(board).bounding_box()["height"] > 110, "a board that can be read")
    until(lambda: root.locator(".nbg-note").evaluate("note => note.scrollWidth <= note.clientWidth"), "a whole note")
