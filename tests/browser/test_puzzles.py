"""Puzzles, the arcade's file and spelling practice, by real keys in JupyterLab."""

import pytest
from playwright.sync_api import expect

from nbgames.puzzles import generate
from tests.browser.accidents.player import click
from tests.browser.rig import until

pytestmark = pytest.mark.slow

KEYS = {"left": "ArrowLeft", "right": "ArrowRight", "rotate": "ArrowUp", "shuffle": "c", "hard_drop": "Space"}


def test_a_puzzle_is_won_and_the_arcade_goes_on_after_a_restart_of_the_kernel(spare_lab, tmp_path):
    lab, page = spare_lab, spare_lab.page
    cell = f"arcade = nbgames.Arcade(save={str(tmp_path / 'progress.json')!r})\narcade"
    lab.show(cell)
    page.get_by_role("button", name="Tetris").click()
    expect(lab.game("tetris")).to_be_focused()
    page.keyboard.press("Space")
    lab.until("arcade.game.snapshot().moves_made == 1")
    board = lab.value("arcade.game.board")

    page.get_by_role("button", name="Puzzles").click()
    expect(lab.game("tetris").get_by_text("Empty the well with 2 pieces")).to_be_visible()
    expect(lab.game("tetris")).to_be_focused()
    puzzle = generate("tetris", 1, 1)
    game = puzzle.game
    for placement in puzzle.solution:
        for key in game.keys_for(placement):
            page.keyboard.press(KEYS[key])
        game.act(placement)
        lab.until(f"arcade.game.snapshot().moves_made == {game.moves_made}")
    expect(page.get_by_role("button", name="NEXT PUZZLE", exact=True)).to_be_visible()
    page.keyboard.press("Enter")
    lab.until("arcade.game.snapshot().seed == 'tetris-1-2'")
    expect(page.locator(f"[data-id='{lab.value('arcade.game._id')}']")).to_be_focused()
    page.keyboard.press("Space")
    until(lambda: '"tetris-1-2":' in (tmp_path / "progress.json").read_text(), "the writing")

    lab.settle(f"async () => {{ await {lab.PANEL}.sessionContext.restartKernel(); }}")
    lab.wait_for_kernel()
    lab.clear()
    expect(lab.show(cell)).to_have_attribute("data-status", "paused")
    expect(page.get_by_role("button", name="Puzzle 1, tetris-1-1, solved")).to_be_visible()
    assert lab.value("arcade.game.snapshot().seed, arcade.game.snapshot().moves_made") == ("tetris-1-2", 1)
    page.get_by_role("button", name="Free play").click()
    lab.until(f"(arcade.game.board, arcade.game.status) == ({board!r}, 'paused')")


def test_a_lists_word_is_spelled_by_keys(lab):
    root = lab.show("game = nbgames.FallingLetters(1, spell='because, friend', clock='manual')\ngame")
    click(root)
    for made in range(1, 4):
        for key in lab.value("(now := game.snapshot()).keys_for(agents.best('letters')(now))"):
            lab.page.keyboard.press(KEYS[key])
        lab.until(f"game.snapshot().moves_made == {made}")
    expect(root.get_by_role("listitem", name="BECAUSE, spelled")).to_be_visible()
    root.get_by_role("button", name="Hide the words").click()
    expect(root.get_by_role("listitem", name="6 letters")).to_be_visible()
    expect(root).not_to_contain_text("FRIEND")


def test_the_arcades_race_gets_the_keys_and_gives_them_back(lab):
    lab.show("arcade = nbgames.Arcade('letters')\narcade")
    lab.page.get_by_role("button", name="Race").click()
    expect(lab.page.locator(".nbg-race")).to_be_focused()
    expect(lab.page.locator("[data-racing][data-drawn]")).to_have_count(2)
    lab.page.keyboard.press("Enter")
    expect(lab.page.locator(".nbg-race")).to_have_attribute("data-status", "playing")
    lab.page.keyboard.press("Space")
    lab.until("arcade.game.moves_made == 1")
    lab.page.get_by_role("button", name="Free play").click()
    expect(lab.page.locator(".nbgames:not([data-racing])")).to_be_focused()
