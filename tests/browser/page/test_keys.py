"""Keys on real keyboards, and focus that goes at a bad moment."""

import pytest

from nbgames import BlockDrop3D, FallingLetters, Tetris, registry
from tests.browser.accidents.player import click
from tests.browser.rig import until

falling = pytest.mark.parametrize("kind", [Tetris, FallingLetters])


def leftmost(game):
    return min(column for _, column in game.snapshot().piece.cells)


def strike(host, key, code):
    """Press the key at the place `code` on a keyboard where it writes `key`."""
    session = host.context.new_cdp_session(host.page)
    for kind in ("keyDown", "keyUp"):
        session.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "code": code})
    session.detach()
    host.settle()


def pause(host, game):
    host.settle()
    host.page.keyboard.press("p")
    until(lambda: game.status == "paused", "the pause")


@pytest.mark.parametrize("kind", [BlockDrop3D, Tetris])
def test_a_held_key_repeats_and_stops_on_release(host, kind):
    game, root = host.show(kind, 3, clock="manual", pieces="O")
    click(root)
    host.page.keyboard.down("ArrowLeft")
    until(lambda: leftmost(game) == 0, "the way to the wall")
    host.page.keyboard.up("ArrowLeft")
    until(lambda: game._connection.timer.when is None, "the end of the repeats")
    host.run(game.act, "right")
    host.settle()
    for _ in range(4):  # the browser's own repeat
        host.page.keyboard.down("Space")
    host.page.keyboard.up("Space")
    pause(host, game)
    assert game.board.split()[-3:] == ["..........", ".OO.......", ".OO......."]


@falling
def test_losing_the_focus_lets_go_of_a_held_key_and_pauses(host, kind):
    game, root = host.show(kind, 3)
    host.page.evaluate("document.body.prepend(document.createElement('textarea'))")
    click(root)
    host.page.keyboard.down("ArrowLeft")
    until(lambda: leftmost(game) == 0, "the way to the wall")
    host.page.locator("textarea").focus()
    until(lambda: game.status == "paused", "the pause")
    host.page.keyboard.up("ArrowLeft")
    host.run(game.restart)
    click(root)
    first = game.snapshot().piece
    until(lambda: game.snapshot().piece != first, "a fall, which takes longer than a key's repeat")
    assert (game.status, leftmost(game)) == ("playing", min(column for _, column in first.cells))
    assert leftmost(game) > 1


@falling
def test_a_held_space_drops_one_piece(host, kind):
    game, root = host.show(kind, 3, clock="manual")
    click(root)
    host.page.keyboard.down("Space")
    host.settle()  # so that the page has the next piece
    for _ in range(9):
        host.page.keyboard.down("Space")
        host.page.wait_for_timeout(60)
    host.page.keyboard.up("Space")
    pause(host, game)
    assert game.snapshot().moves_made == 1


@falling
def test_a_space_for_a_piece_that_has_just_locked_spares_the_next(host, kind):
    game, root = host.show(kind, 3, clock="manual")

    def lock_and_deliver():
        while game.snapshot().moves_made == 0:
            game.advance(100)
        host.link.release()

    click(root)
    host.stall()
    host.page.keyboard.press("Space")
    until(lambda: "hard_drop" in str(host.link.held), "the key's arrival")
    host.run(lock_and_deliver)
    pause(host, game)
    assert game.snapshot().moves_made == 1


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
def test_the_keys_that_the_help_names_work_on_any_keyboard(host, name, actions):
    game, root = host.show(registry.find(name).widget_class(), 3, clock="manual")
    click(root)
    for layout in LAYOUTS.values():
        for key in actions:
            strike(host, *layout[key])
    strike(host, "y", "KeyZ")  # where an English keyboard has Z, a German one has a key that does nothing
    pause(host, game)
    messages = [data["content"] for data in host.kernel.heard if data["method"] == "custom"]
    pressed = [message["action"] for message in messages if message["type"] == "press"]
    assert pressed == [*actions.values()] * len(LAYOUTS) + ["pause"]
