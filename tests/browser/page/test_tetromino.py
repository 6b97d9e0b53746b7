"""The HUDs, cards and help of BlockDrop 3D and Tetris."""

import ipywidgets
import pytest
from playwright.sync_api import expect

from nbgames import BlockDrop3D, Tetris
from nbgames.rules import BlockDropGame, Goal, Placement
from nbgames.widgets.game import add_to_frames
from tests.browser.accidents.player import click
from tests.browser.rig import until
from tests.browser.wells import hud_shows


@pytest.mark.parametrize("kind", [BlockDrop3D, Tetris])
def test_it_is_played_to_the_end_and_restarted(host, kind):
    game, root = host.show(kind, 3, rows=6, pieces="O" * 4)
    click(root)
    for _ in range(3):
        host.page.keyboard.press("Space")
        host.settle()
    until(lambda: game.status == "lost", "the end")
    if kind is Tetris:
        expect(root.get_by_text(f"Final Score: {game.score}")).to_be_visible()
        expect(root.get_by_text("GAME OVER", exact=True)).to_be_visible()
        root.get_by_role("button", name="RESTART", exact=True).click()
    else:
        expect(root.get_by_text("Status: GAME OVER (R to restart)")).to_be_visible()
        expect(root.locator(".wl-over")).to_be_hidden()
        host.page.keyboard.press("r")
    until(lambda: (game.status, game.score, "O" in game.board) == ("playing", 0, False), "a new game")
    hud_shows(root, 0, 0, 1)


def test_the_help_names_the_keys_also_when_they_are_remapped(host):
    _, root = host.show(Tetris, 3, clock="manual")
    line = "←→ Move  |  ↓ Soft drop  |  ↑ Rotate  |  SPACE Hard drop  |  P Pause"
    assert root.locator(".tt-help").inner_text() == line
    _, root = host.show(BlockDrop3D, 3, clock="manual")
    expect(root).to_contain_text("Arrows move • Up/X rotate • Z CCW • Space hard drop • P pause • R restart")
    game, root = host.show(BlockDrop3D, 3, clock="manual", pieces="TO", hold=True, repeat_delay=10_000)
    host.run(setattr, game, "keymap", {"left": "a", "right": "d"})
    expect(root).to_contain_text("A/D/↓ move")
    host.run(setattr, game, "keymap", {"left": "a", "rotate_ccw": []})
    expect(root).to_contain_text("Up/X rotate • Space hard drop • C hold")
    click(root)
    host.page.keyboard.press("c")
    expect(root.locator(".wl-held")).to_have_attribute("aria-label", "Held piece: T")
    host.page.keyboard.press("ArrowLeft")
    host.page.keyboard.press("a")
    until(lambda: min(column for _, column in game.snapshot().piece.cells) == 3, "one step to the left")


def test_in_a_narrow_box_the_help_breaks_only_between_its_entries(host):
    host.page.set_viewport_size({"width": 400, "height": 700})
    _, box = host.show(lambda: ipywidgets.HBox([Tetris(3, clock="manual")]))
    entries = box.locator(".tt-help span").evaluate_all("all => all.map(s => [s.offsetTop, s.offsetHeight])")
    lines = len({top for top, _ in entries})
    assert lines > 1
    assert len({height for _, height in entries}) == 1
    expect(box.locator(".tt-help [data-break]")).to_have_count(lines - 1)


def test_a_lost_blockdrop_puzzle_gets_a_card(host):
    game, root = host.show(BlockDropGame(3, pieces="O", goal=Goal(lines=1, moves=1)).widget, clock="manual")
    host.run(game.act, "hard_drop")
    expect(root.get_by_text("Out of pieces")).to_be_visible()
    root.get_by_role("button", name="Restart", exact=True).click()
    expect(root.get_by_text("Out of pieces")).to_be_hidden()


def test_rows_and_a_level_are_celebrated_but_not_under_reduced_motion(host):
    game, root = host.show(Tetris, 3, clock="manual", board="#########.\n" * 12, pieces="IIII")
    root.locator(".wl-effects").evaluate("""layer => {
        window.shown = [];
        const note = (changes) => shown.push(...changes.flatMap((c) => [...c.addedNodes].map((n) => n.textContent)));
        new MutationObserver(note).observe(layer, { childList: true });
    }""")
    for motion, lines in ("reduce", 4), ("reduce", 8), ("no-preference", 12):
        assert host.page.evaluate("shown") == []
        host.page.emulate_media(reduced_motion=motion)
        host.run(game.act, Placement(1, 9))
        expect(root).to_contain_text(f"LINES {lines}")
    assert host.page.evaluate("shown.filter(Boolean)") == ["FOUR ROWS+800", "LEVEL 2"]
    expect(root.locator(".wl-effects > *")).to_have_count(0)


def test_the_meter_is_as_high_as_the_garbage_that_waits(host):
    game, root = host.show(Tetris, 3, clock="manual")
    meter, heights = root.get_by_role("meter"), []
    for rows in 2, 4:
        host.run(add_to_frames, game, "race", lambda rows=rows: {"incoming": rows})
        expect(meter).to_have_attribute("aria-valuenow", f"{rows}")
        heights.append(meter.bounding_box()["height"])
    assert heights[1] == pytest.approx(2 * heights[0], abs=1)
    host.run(add_to_frames, game, "race", lambda: {"incoming": 0})
    expect(meter).to_be_hidden()
