"""Shapes that play a move, by mouse, finger and keys."""

import pytest
from playwright.sync_api import expect

from nbgames.classics import ConnectFour, Hex
from tests.browser import axe
from tests.browser.rig import until
from tests.own.students import variant

pytestmark = pytest.mark.slow


def on_screen(root, x, y, side):
    box = root.locator(".og-grid").bounding_box()
    return box["x"] + x * box["width"] / side, box["y"] + y * box["height"] / side


def made(game):
    return [move.action for move in game.replay().moves]


def overlapping(self, pen):
    pen.box(0, 0, 3, 1, "blue", move="under")
    pen.circle(0.5, 0.5, 0.5, None, move="over")
    pen.circle(2.5, 0.5, 0.5, "red", move="never")
    pen.circle(1.5, 0.5, 0.3, "white")
    pen.line([(0, 1.5), (3, 1.5)], "gold", 0.2, move="line")
    pen.text(1.5, 2.5, "Pass", move="text")


def with_moves(*moves):
    return variant(rows=3, columns=3, cell=lambda *_: None, actions=lambda self: list(moves), draw=overlapping)


def test_a_click_plays_the_topmost_shape_that_has_a_move_if_that_is_legal(host):
    game, root = host.show(lambda: with_moves("under", "over", "line", "text")(1).widget())
    for x, y in (0.5, 0.5), (0.95, 0.9), (2.5, 0.5), (1.5, 0.5), (2, 1.55), (2, 1.7), (1.5, 2.5):
        host.page.mouse.click(*on_screen(root, x, y, 3))
    until(lambda: "text" in made(game), "the last click")
    assert made(game) == ["over", "under", "under", "line", "text"]
    assert root.locator(".og-buttons button").count() == 0


def test_a_hexagon_glows_with_no_word_from_python_and_a_taken_one_does_not(host):
    game, root = host.show(lambda: Hex(size=4).after((0, 0)).widget())
    glow = root.locator(".og-targets path")
    host.link.stall(kernel_hears=False)
    host.page.mouse.move(*(free := on_screen(root, *Hex(size=4).point(3, 0), 4)))
    expect(glow).to_have_count(1)
    box = glow.bounding_box()
    assert abs(box["x"] + box["width"] / 2 - free[0]) + abs(box["y"] + box["height"] / 2 - free[1]) < 2
    host.page.mouse.move(*on_screen(root, *Hex(size=4).point(0, 0), 4))
    expect(glow).to_have_count(0)
    host.link.release()
    host.page.mouse.click(*free)
    until(lambda: made(game) == [(3, 0)], "the click")


def test_a_finger_plays_a_hexagon(phone_host):
    game, root = phone_host.show(lambda: Hex().widget())
    phone_host.page.touchscreen.tap(*on_screen(root, *Hex().point(6, 0), 7))
    until(lambda: made(game) == [(6, 0)], "the tap")
    expect(root.locator(".og-targets path")).to_have_count(0)


def heard_after(host, root, keys):
    root.focus()
    heard = []
    for key in keys.split():
        host.page.keyboard.press(f"Arrow{key}")
        heard.append(root.locator(".nbg-voice").text_content().strip())
    return heard


def test_the_cursor_goes_over_shapes_and_legal_cells_alike(host):
    game, root = host.show(lambda: with_moves("over", (1, 1), "text")(1).widget())
    middle = "Row 2, column 2, empty."
    over, text = "Move over, at row 1, column 1.", "Move text, at row 3, column 2."
    assert heard_after(host, root, "Up Up Right Down") == [middle, over, middle, text]
    host.page.keyboard.press("Enter")
    until(lambda: made(game) == ["text"], "Enter")


def test_the_cursor_leaves_a_full_column_and_passes_over_it(host):
    game, root = host.show(lambda: ConnectFour().widget())
    root.focus()
    for key in [*["Space"] * 7, "ArrowUp", "ArrowRight", "Space"]:
        host.page.keyboard.press(key)
        host.settle()
    assert made(game) == [3] * 6 + [4]


def test_the_cursor_reaches_every_hexagon_and_up_takes_back_down(host):
    _, root = host.show(lambda: Hex(size=3).widget())
    heard = heard_after(host, root, "Right " * 10 + "Down Up")
    assert len(set(heard[:9])) == 9
    assert heard[9] == heard[11] == "Row 2, column 2." != heard[10]


def test_where_the_arrows_are_moves_they_lead_the_cursor_with_shift(host):
    game, root = host.show(lambda: with_moves("left", "line", "text")(1).widget())
    root.focus()
    for key in "Shift+ArrowDown", "Shift+ArrowDown", "Enter", "ArrowLeft":
        host.page.keyboard.press(key)
    until(lambda: made(game) == ["text", "left"], "both moves")
    expect(root.locator(".og-cursor")).to_have_count(1)
    assert axe.serious_faults(root) == []
