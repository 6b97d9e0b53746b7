"""A game's place in a notebook: in view, in a row, and after the kernel has gone."""

import pytest
from playwright.sync_api import expect

from tests.browser.accidents.player import MANUAL, every_game, make
from tests.browser.hosts.playing import HOST_KEYS
from tests.browser.rig import pixels, until

pytestmark = pytest.mark.slow


@every_game
def test_a_game_at_the_fold_asks_for_a_click_there_and_then_shows_whole(lab_with, name):
    lab = lab_with(width=1366, height=657)
    game = lab.show("#\n" * 40 + make(name, MANUAL))
    game.evaluate("root => root.closest('.jp-WindowedPanel-outer').scrollBy(0, root.getBoundingClientRect().top - 500)")
    expect(game).not_to_be_in_viewport(ratio=0.4)
    invitation = game.get_by_text("Click to play")
    expect(invitation).to_be_in_viewport(ratio=0.99)
    box = invitation.bounding_box()
    lab.page.mouse.click(box["x"] + 20, box["y"] + 10)
    expect(game).to_be_in_viewport(ratio=0.999)
    assert game.bounding_box()["height"] > 480


def test_games_in_a_row_share_it_unless_given_a_width(lab):
    row = "import ipywidgets\nipywidgets.HBox([nbgames.Tetris({}), nbgames.BananaMerge()])"
    for arguments, share in ("", 0.5), ("layout={'width': '300px'}", None):
        lab.clear()
        lab.show(row.format(arguments))
        whole = lab.page.locator(".widget-hbox").bounding_box()["width"]
        first = share * whole if share else 300
        assert [game.bounding_box()["width"] for game in lab.game().all()] == pytest.approx(
            [first, whole - first], abs=12
        )


def test_things_side_by_side_are_level_and_wrap_in_a_narrow_window(lab):
    things = "w := nbgames.BananaMerge(1), w.replay(), ipywidgets.IntSlider()"
    lab.show(f"import ipywidgets\nnbgames.side_by_side({things}, titles=['A long title ' * 5, '<i>', None])")
    expect(lab.page.locator(".nbg-row").get_by_text("<i>")).to_be_visible()
    first, second = (game.bounding_box() for game in lab.game().all())
    assert (first["y"], first["width"]) == pytest.approx((second["y"], second["width"]), abs=1)
    lab.page.set_viewport_size({"width": 360, "height": 740})
    until(lambda: len({game.bounding_box()["x"] for game in lab.game().all()}) == 1, "one column")
    assert lab.page.locator(".nbg-row").evaluate("row => row.scrollWidth <= row.clientWidth")


def test_banana_merges_wood_fills_the_cell(lab):
    lab.show(make("banana"))
    picture = pixels(lab.page.locator(".jp-OutputArea-output:has(.nbgames)"))
    for x in 12, picture.width - 12:
        red, green, blue = picture.getpixel((x, picture.height // 2))
        assert red > green + 40 > blue + 80


def test_no_key_on_a_stepper_reaches_the_notebook(lab):
    cell = lab.cell("from nbgames import lessons\nlessons.stepper(['a', '<b>'], str.upper)")
    cells = lab.sources()
    for control in cell.get_by_role("slider"), cell.get_by_role("button", name="Next"):
        control.click()
        for key in HOST_KEYS:
            lab.page.keyboard.press(key)
    expect(cell.locator(".widget-hbox").first).to_contain_text("<B>")
    assert lab.sources() == cells


def test_a_notebook_that_is_reopened_without_its_kernel_shows_pictures(spare_lab):
    lab = spare_lab
    stills = lab.page.locator(".nbg-still:visible")
    for code in make("tetris"), f"display({make('banana')})", "nbgames.Arcade('letters')":
        lab.show(code)
    lab.show(f"nbgames.side_by_side({{'Live': (w := {make('banana')}), 'Played': w.replay()}})")
    assert stills.count() == 0
    lab.command("docmanager:save")
    lab.open(lab.name)
    expect(stills).to_have_count(4)
    expect(stills.last.locator("img")).to_have_count(2)
    for still in stills.all():
        expect(still).to_contain_text("run this cell to play")
    for picture in stills.locator("img").all():
        until(lambda picture=picture: picture.evaluate("picture => picture.naturalWidth"), "the picture")
    errors = lab.page.get_by_text("model not found")
    expect(errors).to_have_count(4)
    assert [error.is_visible() for error in errors.all()] == [False] * 4
