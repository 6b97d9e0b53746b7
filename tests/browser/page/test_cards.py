"""What a card, the prompt or the red box says can be done, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from nbgames import Tetris, registry
from tests.browser.accidents.player import click, every_game, lose
from tests.browser.rig import until


def press_the_card(root, how):
    button = root.locator("[data-default]:visible")
    expect(button).to_have_count(1)
    if how == "keyboard":
        root.focus()
        root.page.keyboard.press("Enter")
    else:
        button.tap() if how == "touch" else button.click()


@pytest.mark.slow
@every_game
def test_the_pause_card_resumes_and_the_end_card_restarts(host_with, name):
    host = host_with(has_touch=True)
    game, root = host.show(registry.find(name).widget_class(), 3, clock="manual")
    start = game.snapshot()
    for how in "mouse", "touch", "keyboard":
        for stop, status in (game.pause, "paused"), (lambda: lose(game), "lost"):
            host.run(stop)
            expect(root).to_have_attribute("data-status", status)
            press_the_card(root, how)
            expect(root).to_have_attribute("data-status", "playing")
            assert game.snapshot() == start


@every_game
@pytest.mark.slow
def test_click_to_play_shows_only_when_a_click_plays(host, name):
    game, root = host.show(registry.find(name).widget_class(), 3)
    invitation = root.locator(".nbg-stage").get_by_text("Click to play")
    invitation.click()
    expect(root).to_be_focused()
    expect(invitation).to_be_hidden()
    host.page.keyboard.press("Escape")
    expect(root).to_have_attribute("data-status", "playing" if name == "banana" else "paused")
    invitation.click()
    expect(root).to_have_attribute("data-status", "playing")
    host.page.keyboard.press("p")
    expect(root).to_have_attribute("data-status", "paused")
    host.page.keyboard.press("Escape")
    expect(root).not_to_be_focused()
    host.settle()
    expect(invitation).to_be_hidden()
    assert game.snapshot().moves_made == 0


def test_the_red_box_shows_the_users_line_as_text_and_opens_to_the_traceback(host):
    def score(game):
        return {}["<b>holes</b>"]

    game, root = host.show(Tetris, 3)
    host.run(game.autoplay, lambda game: score(game))
    box = root.locator(".nbg-error")
    expect(box.locator("strong")).to_contain_text("KeyError: '<b>holes</b>'")
    expect(box.locator("pre")).to_contain_text('return {}["<b>holes</b>"]')
    expect(box).not_to_contain_text("lambda")
    expect(root.get_by_text("Click to play")).to_be_hidden()
    box.get_by_role("button", name="Traceback").click()
    expect(box).to_contain_text("lambda game: score(game)")
    expect(box).not_to_contain_text("calls.py")
    box.get_by_role("button", name="Traceback").click()
    expect(box).not_to_contain_text("lambda")
    root.get_by_role("button", name="Resume").click()
    expect(box).to_be_hidden()
    assert game.status == "playing"


def test_after_a_restart_by_key_the_bar_offers_the_old_game(host):
    game, root = host.show(registry.find("blockdrop").widget_class(), 3, clock="manual")
    click(root)
    host.page.keyboard.press("Space")
    until(lambda: game.snapshot().moves_made, "a move")
    before = game.replay()
    host.page.keyboard.press("r")
    expect(root).to_contain_text("Undo brings the last game back")
    root.get_by_role("button", name="Undo").click()
    until(lambda: game.replay() == before, "the old game")
