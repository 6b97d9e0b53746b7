"""Keys on real keyboards, and focus that goes at a bad moment."""

import pytest

from tests.browser.accidents.player import MANUAL, click, make, one_3d_and_one_2d

pytestmark = pytest.mark.slow


def strike(lab, key, code):
    """Press the key at the place `code` on a keyboard where it writes `key`."""
    session = lab.context.new_cdp_session(lab.page)
    for kind in ("keyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})
    session.detach()


@one_3d_and_one_2d
def test_losing_the_focus_lets_go_of_a_held_key_and_pauses(lab, name):
    game = lab.show(f"w = {make(name)}\nw")
    click(game)
    lab.page.keyboard.down("ArrowLeft")
    lab.until("min(column for _, column in w.snapshot().piece.cells) == 0")
    lab.page.locator(".jp-Cell .cm-content").last.focus()
    lab.until("w.status == 'paused'")
    lab.page.keyboard.up("ArrowLeft")
    lab.run("w.restart()")
    click(game)
    lab.page.wait_for_timeout(500)
    assert lab.value("w.status, min(column for _, column in w.snapshot().piece.cells) > 1") == ("playing", True)


@one_3d_and_one_2d
def test_a_held_space_drops_one_piece(lab, name):
    click(lab.show(f"w = {make(name, MANUAL)}\nw"))
    for _ in range(10):
        lab.page.keyboard.down("Space")
        lab.page.wait_for_timeout(60)
    lab.page.keyboard.up("Space")
    lab.page.keyboard.press("p")
    lab.until("w.status == 'paused'")
    assert lab.value("w.snapshot().moves_made") == 1


@one_3d_and_one_2d
def test_a_space_for_a_piece_that_has_just_locked_spares_the_next(lab, name):
    game = lab.show(f"w = {make(name, MANUAL)}\nw")
    click(game)
    # The piece locks between the press and its arrival.
    lab.run("""
receive = w._receive
def late(message):
    while message.get("action") == "hard_drop" and w.snapshot().moves_made == 0:
        w.advance(100)
    receive(message)
w._receive = late""")
    lab.page.keyboard.press("Space")
    lab.page.keyboard.press("p")
    lab.until("w.status == 'paused'")
    assert lab.value("w.snapshot().moves_made") == 1


LAYOUTS = {
    "Caps Lock": {"z": ("Z", "KeyZ"), "x": ("X", "KeyX"), "c": ("C", "KeyC"), "m": ("M", "KeyM"), "1": ("1", "Digit1")},
    "German": {"z": ("z", "KeyY"), "x": ("x", "KeyX"), "c": ("c", "KeyC"), "m": ("m", "KeyM"), "1": ("1", "Digit1")},
    "French": {
        "z": ("z", "KeyW"),
        "x": ("x", "KeyX"),
        "c": ("c", "KeyC"),
        "m": ("m", "Semicolon"),
        "1": ("&", "Digit1"),
    },
    "Russian": {"z": ("я", "KeyZ"), "x": ("ч", "KeyX"), "c": ("с", "KeyC"), "m": ("ь", "KeyM"), "1": ("1", "Digit1")},
}


@pytest.mark.parametrize(
    ("name", "actions"),
    [
        ("blockdrop", {"z": "rotate_ccw", "x": "rotate"}),
        ("letters", {"c": "shuffle", "m": "sound"}),
        ("banana", {"1": "piece_1", "x": "hammer"}),
    ],
)
def test_the_keys_that_the_help_names_work_on_any_keyboard(lab, name, actions):
    click(lab.show(f"w = {make(name, MANUAL)}\npressed = []\nw._press = lambda action, _: pressed.append(action)\nw"))
    for layout in LAYOUTS.values():
        for key in actions:
            strike(lab, *layout[key])
    strike(lab, "y", "KeyZ")  # where an English keyboard has Z, a German one has a key that does nothing
    lab.page.keyboard.press("p")
    lab.until("'pause' in pressed")
    assert lab.value("pressed") == [*actions.values()] * len(LAYOUTS) + ["pause"]
