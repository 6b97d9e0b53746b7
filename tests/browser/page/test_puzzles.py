"""A goal's panel, the cards of a win, and the strip of puzzles."""

import pytest
from playwright.sync_api import expect

from nbgames import Arcade, Puzzles
from nbgames.puzzles import Puzzle, generate
from tests.browser.accidents.player import every_game
from tests.browser.axe import serious_faults
from tests.browser.hosts.playing import keys_that_escape
from tests.browser.rig import until
from tests.widgets.boxes import solve


@every_game
@pytest.mark.slow
def test_a_win_is_celebrated_and_enter_leads_to_the_next_puzzle(host, name):
    first = generate(name, 1, 1)
    course, output = host.show(Puzzles, [first, Puzzle(generate("mahjong", 1, 1).game, "<b>Two</b>")])
    goal = output.get_by_role("region", name="Goal")
    expect(goal).to_contain_text(first.game.view()["goal"]["text"])
    expect(goal.get_by_role("img")).to_have_count(len(first.game.view()["goal"]["pieces"]))
    output.get_by_role("button", name="Puzzle 1").click()
    expect(host.game(name)).to_be_focused()
    host.run(solve, course.game)
    expect(output.locator(".nbg-confetti")).to_be_attached()
    expect(goal).to_contain_text("Goal reached")
    expect(output.get_by_role("button", name="Puzzle 1")).to_have_attribute("data-solved", "")
    expect(host.game(name).get_by_role("button", name="next puzzle")).to_be_visible()
    host.page.keyboard.press("Enter")
    expect(output.get_by_text("<b>Two</b>")).to_be_visible()
    expect(host.page.locator(f"[data-id='{course.game._id}']")).to_be_focused()


def test_retry_starts_again_and_the_strip_keeps_its_keys(host):
    course, output = host.show(Puzzles, [generate("mahjong", 1, 1)])
    host.run(course.game.act, course.game.legal_actions()[0])
    expect(output.get_by_role("button", name="Next", exact=True)).to_be_disabled()
    with host.stalled():
        output.get_by_role("button", name="Retry").click()
        assert keys_that_escape(output) == []
    until(lambda: course.game.snapshot().moves_made == 0, "the restart")
    expect(host.game("mahjong")).to_be_focused()


def test_full_screen_lasts_into_the_next_puzzle_and_a_double_click_on_next_moves_by_one(host):
    course, output = host.show(Puzzles, [generate("banana", 1, seed) for seed in range(3)])
    output.get_by_role("button", name="Full screen").click()
    expect(host.page.locator(":fullscreen .nbgames")).to_be_visible()
    host.run(course.game.act, course.game.legal_actions()[0])
    output.get_by_role("button", name="Next", exact=True).hover()
    for count in (1, 2):  # the second click comes after the kernel has answered the first
        host.page.mouse.down(click_count=count)
        host.page.mouse.up(click_count=count)
        expect(output.get_by_role("button", name="Puzzle 1, banana-1-0, begun")).to_have_attribute(
            "aria-current", "false"
        )
        expect(host.page.locator(f":fullscreen [data-id='{course.game._id}']")).to_be_focused()
    assert course.game.seed == "banana-1-1"


@pytest.mark.slow
def test_the_arcade_shows_best_scores_and_a_notice_and_fits_a_phone(phone_host, tmp_path):
    host = phone_host
    (tmp_path / "progress.json").write_text("{")
    with pytest.warns(UserWarning, match="cannot be read"):
        arcade, output = host.show(Arcade, "letters", save=tmp_path / "progress.json")
    expect(output.get_by_role("alert").first).to_contain_text("Progress is not being saved")
    menu = output.get_by_role("button", name="Menu")
    menu.click()
    assert serious_faults(output) == []
    output.get_by_role("button", name="Tetris").click()
    expect(host.game("tetris")).to_be_focused()
    while arcade.game.status == "playing":
        host.page.keyboard.press("Space")
    expect(menu).to_contain_text(f"Best {arcade.game.score}")
    expect(output.locator(".nbg-result")).to_contain_text("New best!")
    menu.click()
    output.get_by_role("button", name="Puzzles").click()
    expect(output.get_by_role("region", name="Goal")).to_be_visible()
    assert host.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert serious_faults(output) == []
