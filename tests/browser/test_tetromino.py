"""BlockDrop 3D and Tetris in a real JupyterLab, by real keys and pixels."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accidents.player import click
from tests.browser.rig import pixels, until
from tests.browser.wells import Well, hud_shows

pytestmark = pytest.mark.slow

both = pytest.mark.parametrize("widget", ["BlockDrop3D", "Tetris"])

FOUR_ROWS = "IOTSZJL##.\\n" * 4


@both
def test_each_key_works_and_the_picture_and_the_hud_agree_with_python(lab, widget):
    game = lab.show(f"w = nbgames.{widget}(3, clock='manual', board='IOTSZJL#..', pieces='TL')\nw")
    well = Well(lab, game)
    assert well.agrees()
    (left, top), (_, bottom) = well.centres[0, 0], well.centres[19, 0]
    stage, figures = game.locator(".nbg-stage").bounding_box(), game.locator(".wl-left").bounding_box()
    assert bottom - top > 0.85 * stage["height"]
    assert 0 < stage["x"] + left - (figures["x"] + figures["width"]) < 70
    expect(game).to_contain_text("Click to play")
    assert not game.evaluate("root => root.contains(document.activeElement)")
    game.click()
    keys = {"ArrowLeft": "left", "ArrowUp": "rotate", "ArrowRight": "right", "ArrowDown": "soft_drop"}
    keys |= {"x": "rotate", "Z": "rotate_ccw"} if widget == "BlockDrop3D" else {}
    lab.run("twin = w.snapshot(); w.repeat_delay = w.soft_drop_interval = 10_000")
    for key, action in (keys | {"Space": "hard_drop"}).items():
        lab.run(f"twin.act({action!r})")
        lab.page.keyboard.press(key)
        lab.until("w.snapshot() == twin")
    assert well.agrees()
    hud_shows(game, lab.value("w.score"), 0, 1)

    lab.page.keyboard.press("p")
    expect(game.get_by_text("Status: Paused" if widget == "BlockDrop3D" else "PAUSED", exact=True)).to_be_visible()
    lab.page.keyboard.press("Space")
    lab.page.keyboard.press("p")
    lab.until("w.status == 'playing'")
    assert lab.value("w.snapshot() == twin")


@both
def test_gravity_moves_the_cubes_until_the_focus_goes(lab, widget):
    game = lab.show(f"w = nbgames.{widget}(3, pieces='O', quality='low')\nw.pause()\nw")
    well = Well(lab, game)
    game.focus()
    lab.page.keyboard.press("p")
    until(lambda: "O" in "".join(well.drawn()[3:]))
    lab.page.keyboard.press("Escape")
    lab.until("w.status == 'paused'")
    assert "O" not in well.drawn()[0]
    game.click()
    lab.until("w.status == 'playing'")


def test_no_key_reaches_the_notebook_but_there_are_ways_out(lab):
    lab.cell("'\\n' * 40" + "\n" * 40)
    game = lab.show("runs = globals().get('runs', 0) + 1\nw = nbgames.BlockDrop3D(3, clock='manual', quality='low')\nw")
    game.click()
    sources, top, runs = lab.sources(), game.bounding_box()["y"], lab.value("runs")
    for key in [*"abddxzm1", "Delete", "Space", "ArrowUp", "ArrowDown", "PageUp", "Home", "Enter", "Backspace"]:
        lab.page.keyboard.press(key)
    lab.until("w.snapshot().moves_made == 1")
    assert (lab.sources(), game.bounding_box()["y"]) == (sources, top)
    expect(game).to_be_focused()

    for way_out in ("Tab", "Escape"):
        game.click()
        lab.page.keyboard.press(way_out)
        assert not game.evaluate("root => root.contains(document.activeElement)")
    lab.page.keyboard.press("a")
    until(lambda: len(lab.sources()) == len(sources) + 1, "the notebook's own key")

    game.click()
    lab.page.keyboard.press("Control+s")
    until(lambda: "runs" in (lab.server.root / lab.name).read_text(), "saving")
    game.click()
    lab.page.keyboard.press("Shift+Enter")
    lab.until(f"runs == {runs + 1}")


@both
def test_a_board_from_another_cell_appears_and_four_rows_score_800(lab, widget):
    game = lab.show(f"w = nbgames.{widget}(3, clock='manual', pieces='I', quality='low')\nw")
    well = Well(lab, game)
    lab.cell(f"w.board = '{FOUR_ROWS}'")
    until(lambda: well.drawn()[16:] == ["IOTSZJL##."] * 4)
    lab.run("for key in ['rotate'] + ['right'] * 5: w.act(key)\nw.advance(800 * 16)")
    game.click()
    lab.page.keyboard.press("Space")
    hud_shows(game, 800, 4, 1)
    assert well.agrees()
    assert lab.value("set(w.board)") == {".", "\n"}


def test_marks_hint_undo_and_restyling_show_in_the_scene(lab):
    game = lab.show("w = nbgames.Tetris(3, clock='manual', pieces='OO')\nw.act('hard_drop')\nw")
    assert game.locator(".wl-next").bounding_box()["width"] == 120
    well = Well(lab, game)
    lab.run("w.mark({(10, 0): 'lime', (10, 9): '<b>x</b>'})")
    expect(game.get_by_text("<b>x</b>")).to_be_visible()
    until(lambda: well.drawn()[10][0] == "S")
    lab.run("w.clear_marks(); w.materials['O'].color = 'red'")
    until(lambda: well.drawn()[19] == "....ZZ....")
    game.get_by_role("button", name="Hint").click()
    until(lambda: "".join(well.drawn()).count("Z") == 12)  # the block, the piece and the hint
    game.get_by_role("button", name="Undo").click()
    until(lambda: well.drawn()[19] == "..........")
    expect(game.get_by_role("button", name="Undo")).to_be_disabled()
    lab.run("w.patterns = True")
    expect(game.locator(".nbg-labels span")).to_have_text(["O"] * 4)


def test_dragging_orbits_the_camera_and_the_well_stays_clear_of_the_hud(lab):
    game = lab.show("w = nbgames.BlockDrop3D(3, clock='manual', board='IOTSZJL#..')\nw")
    click(game)
    box, hud, before = game.bounding_box(), game.locator(".bd-hud").bounding_box(), pixels(game)
    assert (hud["width"], round(hud["height"])) == (320, 230)
    lab.page.mouse.move(box["x"] + 600, box["y"] + 300)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + 1050, box["y"] + 350)
    lab.page.mouse.up()
    lab.until("-40 < w.camera.position[0] < -20")
    assert pixels(game) != before
    for x, y in Well(lab, game).centres.values():
        assert hud["x"] + hud["width"] - box["x"] < x < box["width"]
        assert 0 < y < box["height"]


@both
def test_on_a_phone_it_fits_and_is_played_by_buttons(phone, widget):
    rules = "rows=12, columns=7, hold=True, preview=3, ghost=True, pieces='LTSZOI'"
    game = phone.show(f"w = nbgames.{widget}(3, clock='manual', {rules}, repeat_delay=10_000)\nw")
    phone.run("twin = w.snapshot()")
    for label, action in {"Hold": "hold", "Move left": "left", "Rotate": "rotate", "Hard drop": "hard_drop"}.items():
        phone.run(f"twin.act({action!r})")
        game.get_by_role("button", name=label, exact=True).tap()
        phone.until("w.snapshot() == twin")
    assert Well(phone, game).agrees()
    for name in "Held piece: L", "Next pieces: Z, O, I":
        expect(game.get_by_role("img", name=name)).to_be_visible()
    box = game.bounding_box()
    assert box["x"] + box["width"] <= 360
    assert game.locator("canvas").evaluate("canvas => canvas.width / canvas.clientWidth") == 2


def test_a_script_in_a_loop_is_shown_while_it_runs(lab):
    game = lab.show("w = nbgames.Tetris(3, clock='manual', pieces='O', quality='low')\nw")
    flag = lab.server.root / "seen"
    script = f"import os, time\nwhile not os.path.exists({str(flag)!r}):\n  w.act('soft_drop')\n  time.sleep(0.1)"
    lab.run(script, wait=False)
    try:
        expect(game).to_contain_text(re.compile(r"SCORE \d\d"))
    finally:
        flag.touch()
