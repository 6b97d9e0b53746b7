"""Banana Merge in a real JupyterLab, by real pointers, keys and pixels."""

import pytest
from playwright.sync_api import expect

from tests.browser.bananas import Bananas
from tests.browser.rig import until

pytestmark = pytest.mark.slow

NARROW = "\n".join(["b12 c12 b12 c12 b12 c12 .", "c12 b12 c12 b12 c12 b12 ."] * 5)
LOCKED = "[e.cells for e in events if isinstance(e, rules.Locked)]"
NOTE_EVENTS = """events, animate = [], w._renderer.animate
w._renderer.animate = lambda game, new: (events.extend(new), animate(game, new))"""


@pytest.mark.parametrize("screen", [{}, {"has_touch": True, "device_scale_factor": 2}], ids=["ratio 1", "ratio 2"])
def test_each_piece_lands_in_the_cell_under_the_mouse_or_the_finger(lab_with, screen):
    lab = lab_with(**screen)
    game = Bananas.show(lab, "board='', pieces=[('single', color, 12) for color in 'abcdefgab']")
    lab.run(NOTE_EVENTS)
    canvas = game.root.locator("canvas").first
    assert canvas.evaluate("c => c.width / c.clientWidth") == screen.get("device_scale_factor", 1)
    place = game.root.bounding_box()
    cells = [(0, 0), (9, 6), (4, 3), (0, 5), (9, 1), (6, 2)]
    for turn, cell in enumerate(cells):
        corner = (0.08, 0.08) if turn % 2 else (0.92, 0.92)
        game.drag(turn % 3, game.cell(*cell, corner), touch=turn >= 3)  # no wait: a quick next drag must not be lost
    lab.until("w.moves == 18")
    assert lab.value(LOCKED) == [(cell,) for cell in cells]
    game.shows({(9, 0): "a", (9, 6): "c", (9, 3): "e", (9, 5): "b", (9, 1): "f", (9, 2): "a"})
    assert game.root.bounding_box() == place


def test_a_preview_snaps_a_bad_drop_is_refused_and_one_outside_ends_cleanly(lab):
    game = Bananas.show(lab, "board='. . . . . . b12', pieces=[('corner', 'a', 12)]")
    preview = {(5, 2), (6, 2), (6, 3), (9, 6)}

    def look_then_leave():
        until(lambda: game.lit() == preview, "the preview")
        lab.page.mouse.move(3, 3)

    game.drag(0, game.cell(8, 5))
    game.writes("Find an open spot")
    expect(game.root.locator(".nbg-voice")).to_have_text("Find an open spot")
    assert (lab.page.evaluate("window.shakes"), lab.value("w.moves")) == (1, 24)
    game.drag(0, game.cell(5, 2), meanwhile=look_then_leave)
    game.shows({(9, 6): "b"})
    assert lab.value("w.moves") == 24


@pytest.mark.parametrize(
    ("arguments", "ending"),
    [
        ("board='', moves=1, pieces=[('single', 'a', 12)]", ("OUT OF MOVES", "Score 2")),
        (f"board={NARROW!r}, pieces=[('single', 'a', 12)] + [('square', 'a', 12)] * 3", ("BOARD FULL", "Score 102")),
    ],
    ids=["out of moves", "board full"],
)
def test_an_ending_shows_its_overlay_and_restart_resets_everything(lab, arguments, ending):
    game = Bananas.show(lab, arguments)
    lab.run("first = w.snapshot()")
    game.control("hammer").click()
    game.writes("Tap a block to smash")
    game.drag(0, game.cell(0, 6))
    game.writes(*ending, "RESTART")
    assert lab.value("w.status, w.hammers") == ("lost", 1)
    game.root.get_by_role("button", name="Restart").click()
    lab.until("w.snapshot() == first")
    game.shows(lab.value("{cell: block.color for cell, block in first.blocks.items()}"))


def test_the_gear_makes_the_boosters_work(lab):
    game = Bananas.show(lab, "board='d12 . . . . . .\\ng12 . . . . . .'")
    for name in ("Settings", "Working boosters", "Done", "Shuffle, 3 left", "Hammer, 2 left"):
        game.root.get_by_role("button", name=name).click()
    lab.page.mouse.click(*game.cell(9, 0))
    game.shows({(9, 0): "d"})
    assert lab.value("w.working_boosters, w.hammers, w.shuffles") == (True, 1, 2)


def test_it_can_be_played_by_keys_alone_and_shows_marks_and_hints(lab):
    game = Bananas.show(lab, "board='', pieces=[('single', 'a', 12), ('pair', 'd', 12)]")
    game.root.focus()
    for key in ("2", "ArrowLeft", "Enter"):
        lab.page.keyboard.press(key)
    game.shows({(9, 1): "d"})
    game.root.get_by_role("button", name="Undo").click()
    game.shows({})
    lab.run("w.mark({(4, 4): ('white', '<b>hi</b>')})")
    game.writes("<b>hi</b>")
    lab.page.keyboard.press("h")
    lab.until("'hint' in w.replay().assists")
    marked = {(4, 4), *lab.value("w.snapshot().target(agents.best('banana')(w.snapshot().sample_hidden(0)))")}
    until(lambda: game.lit() == marked, "the mark and the hint")


def test_it_is_whole_and_playable_on_a_phone(phone):
    game = Bananas.show(phone, "board='', pieces=[('single', 'd', 12)]")
    box = game.root.bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 360
    assert box["height"] <= 600
    game.drag(0, game.cell(2, 6), touch=True)
    game.shows({(9, 6): "d"})
