"""A game without assists, and the Download button."""

from playwright.sync_api import expect

from nbgames import FallingLetters, FeltMahjong, Replay, Tetris
from tests.browser.rig import until


def downloaded(page, press):
    with page.expect_download() as started:
        press()
    return started.value.suggested_filename, Replay.load(started.value.path())


def test_any_game_downloads_its_replay_by_a_click_and_in_a_pause_by_keys(host):
    game, root = host.show(Tetris, 3, clock="manual")
    host.run(game.act, "hard_drop")
    expect(root.get_by_label("Your name")).to_be_hidden()
    root.get_by_role("button", name="Download the replay").hover()
    for count in 1, 2:  # a double click, with the question up between its halves
        host.page.mouse.down(click_count=count)
        host.page.mouse.up(click_count=count)
        expect(root.get_by_role("alertdialog")).to_be_visible()
    root.get_by_role("button", name="Cancel").click()
    expect(root.get_by_role("alertdialog")).to_be_hidden()
    root.get_by_role("button", name="Download the replay").click()  # it asks again, since nothing was given
    name, replay = downloaded(host.page, root.get_by_role("button", name="Download anyway").click)
    assert (name, replay, replay.assists) == ("tetris-replay.json", game.replay(), {"script": 1})
    expect(root.get_by_role("status")).to_have_text("Check that tetris-replay.json was saved")
    host.page.keyboard.type("pf")
    expect(root).to_have_attribute("data-status", "paused")
    expect(host.page.locator(".nbgames:fullscreen")).to_be_visible()
    host.page.keyboard.press("Tab")
    assert downloaded(host.page, lambda: host.page.keyboard.press("Enter"))[1] == replay
    assert host.page.evaluate("document.fullscreenElement") is None  # it would hide the dialog


def test_a_pupil_has_no_help_and_types_a_name_that_the_game_does_not_hear(host):
    host.page.set_viewport_size({"width": 360, "height": 740})
    game, root = host.show(FallingLetters, 3, spell=["cat", "pond"], hide_words=True, assists=False)
    for label in "Undo", "Hint", "Show the words":
        expect(root.get_by_label(label, exact=True)).to_be_hidden()
    root.focus()
    host.page.keyboard.press("Space")
    until(lambda: game.snapshot().moves_made == 1, "the drop")
    root.get_by_label("Your name").click()
    expect(root).to_have_attribute("data-status", "paused")
    host.page.keyboard.type(" ../Zoë purr/c ")
    question, keyboard = root.get_by_role("alertdialog"), host.page.keyboard
    for way_out in "Escape", "Enter":
        root.get_by_label("Your name").press("Enter")
        expect(question.get_by_role("button", name="Cancel")).to_be_focused()
        keyboard.type("pr")  # these are not the game's now
        keyboard.press(way_out)
        expect(question).to_be_hidden()
        expect(root).to_be_focused()
    root.get_by_label("Your name").press("Enter")
    expect(question).to_contain_text("Moves after the download count as helped")
    expect(question).to_be_in_viewport(ratio=1)
    keyboard.press("Tab")
    name, replay = downloaded(host.page, lambda: keyboard.press("Enter"))
    assert (name, replay.final, replay.assists) == ("Zoë purr c.json", game.snapshot(), {})
    assert (game.status, game.snapshot().moves_made) == ("paused", 1)
    expect(root.get_by_role("button", name="Download the replay")).to_be_in_viewport(ratio=1)
    keyboard.type("p ")
    until(lambda: game.replay().assists == {"download": 1}, "the count")


def test_a_finished_round_asks_whether_that_was_the_last_try(host):
    game, root = host.show(FeltMahjong, "7b", assists=False, clock="manual")
    host.run(game.advance, 200_000)
    expect(root).to_have_attribute("data-status", "lost")
    root.get_by_role("button", name="Download the replay").click()
    expect(root.get_by_role("alertdialog")).to_have_accessible_name("Was that your last try?")
    assert downloaded(host.page, root.get_by_role("button", name="Yes, download").click)[1] == game.replay()
