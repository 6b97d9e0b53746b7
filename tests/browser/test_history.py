"""Marks, the undo button and the scrubber, on a 3D and a 2D game."""

import pytest
from playwright.sync_api import expect

from tests.browser.accidents.player import MANUAL, alike, look, make, one_3d_and_one_2d
from tests.browser.rig import until

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror='window.injected = true'>"


def magenta(game):
    picture = look(game)
    return int(((picture[..., 0] - picture[..., 1] > 60) & (picture[..., 2] - picture[..., 1] > 60)).sum())


@one_3d_and_one_2d
def test_marks_come_and_go_and_undo_works_after_the_end(lab, name):
    game = lab.show("w = " + make(name, f"{MARKUP!r}, clock='manual'") + "\nw")
    game.focus()
    plain, before = look(game), magenta(game)
    lab.run(f"w.mark({{(9, 1): 'magenta', (9, 8): {MARKUP!r}}})")
    until(lambda: magenta(game) > before + 100, "a magenta mark")
    lab.run("w.clear_marks()")
    until(lambda: alike(look(game), plain), "the plain picture")
    assert lab.page.evaluate("window.injected") is None

    lab.run("while w.status == 'playing': last = w.snapshot(); w.act('hard_drop')")
    expect(game).to_have_attribute("data-status", "lost")
    game.get_by_role("button", name="Undo").click()
    expect(game).to_have_attribute("data-status", "playing")
    assert lab.value("w.snapshot() == last")


@pytest.mark.parametrize("name", ["tetris", "banana"])
def test_the_scrubbers_picture_follows_its_position(lab, name):
    play = f"w = {make(name, MANUAL)}\nfor _ in range(4): w.act(agents.best({name!r})(w.snapshot()))"
    game = lab.show(f"{play}\nreplay = w.replay()\nreplay")
    slider, first = game.get_by_role("slider"), look(game)
    box = slider.bounding_box()
    slider.click(position={"x": box["width"] * 0.75, "y": box["height"] / 2})
    lab.until("replay.widget.position == 3 and replay.widget.snapshot() == replay[3]")
    until(lambda: not alike(look(game), first), "another picture")
    lab.page.keyboard.press("Home")
    until(lambda: alike(look(game), first), "the first picture")
    game.get_by_role("button", name="Next move").click()  # with the move's animation, as in playback
    lab.until("replay.widget.position == 1")
    until(lambda: not alike(look(game), first), "the next picture")
