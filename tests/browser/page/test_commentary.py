"""The panel of an agent's notes, values and prints."""

import pytest
from playwright.sync_api import expect

from nbgames.agents import Decision
from tests.browser.axe import serious_faults
from tests.browser.rig import until
from tests.games import a_move, new_widget, whole_moves

NOTE = "<img src=x> I leave the right column open. " * 9
MOVE = 1000  # seconds; even with a manual clock an agent plays on between cells, and a quick one would end the game


def explains(game):
    print(*(f"line {number} of move {game.moves_made}" for number in range(60)), sep="\n")
    return Decision(a_move(game), NOTE, values={move: -n for n, move in enumerate(whole_moves(game))})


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


def test_the_pointer_and_the_arrow_keys_mark_a_value_on_the_board(host):
    widget, root = host.show(new_widget, "letters", clock="manual")
    before = widget.snapshot()
    host.run(widget.step, explains)

    def until_marked(line):
        cells = [] if line is None else before.target(whole_moves(before)[line])
        labels = "" if line is None else before.landing(whole_moves(before)[line]).letters
        until(
            lambda: [(m["place"], m["label"]) for m in widget._frame["marks"]] == list(zip(cells, labels, strict=True))
        )

    root.get_by_role("listitem").nth(1).hover()
    until_marked(1)
    expect(root.locator(".nbg-agent strong")).to_have_text("Before the move")
    root.locator(".nbg-bar").hover()
    until_marked(None)
    root.locator(".nbg-values").focus()
    for _ in range(3):
        root.page.keyboard.press("ArrowDown")
    until_marked(2)
    assert widget.moves_made == len(widget.replay().actions) == 1


@pytest.mark.parametrize("screen", [{"width": 260, "height": 640}, {"width": 620, "height": 240}], ids=str)
@pytest.mark.parametrize(("name", "board"), [("letters", ".fl-well"), ("Game2048", ".og-grid")])
@pytest.mark.slow
def test_on_a_phone_the_board_the_panel_and_stop_are_all_in_sight(host_with, screen, name, board):
    _, root = shown(host_with(**screen, has_touch=True), name)
    for part in (board, ".nbg-agent", ".nbg-stop"):
        expect(root.locator(part)).to_be_in_viewport(ratio=0.99)
    until(lambda: root.locator(board).bounding_box()["height"] > 110, "a board that can be read")
    until(lambda: root.locator(".nbg-note").evaluate("note => note.scrollWidth <= note.clientWidth"), "a whole note")
