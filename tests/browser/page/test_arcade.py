"""The arcade's cards, and the keys."""

from playwright.sync_api import expect

from nbgames import Arcade, classics
from tests.browser.axe import serious_faults
from tests.browser.hosts.playing import keys_that_escape
from tests.browser.rig import until
from tests.own_games import LightsOut


def test_a_card_gives_its_game_the_keys_and_the_one_before_waits(host):
    arcade, output = host.show(Arcade, "tetris")
    tetris = arcade.game
    output.get_by_role("button", name="Tetris").click()
    host.page.keyboard.press("Space")
    until(lambda: tetris.snapshot().moves_made == 1, "a move")
    output.get_by_role("button", name="Falling Letters").focus()
    host.page.keyboard.press("Enter")
    expect(host.game("letters")).to_be_focused()
    assert (arcade.game.snapshot().name, tetris.status) == ("letters", "paused")

    kept = tetris.replay()
    output.get_by_role("button", name="Tetris").click()
    expect(host.game("tetris")).to_be_focused()
    assert (arcade.game, tetris.status, tetris.replay()) == (tetris, "paused", kept)
    host.page.keyboard.press("Enter")
    until(lambda: tetris.status == "playing", "the old game's return")


def test_a_class_that_is_started_later_gets_a_card_at_the_side_which_gives_it_the_keys(host):
    host.page.set_viewport_size({"width": 1200, "height": 536})
    arcade, output = host.show(Arcade, "letters")
    host.run(arcade.start, LightsOut)
    output.get_by_role("button", name="Falling Letters").click()
    expect(host.game("letters")).to_be_focused()
    until(lambda: host.game("letters").bounding_box()["height"] == 524, "all the height there is")
    cards = output.get_by_role("group", name="Games").bounding_box()
    assert cards["x"] + cards["width"] < host.game("letters").bounding_box()["x"]
    output.get_by_role("button", name="Lights Out").click()
    expect(host.game("own")).to_be_focused()


def test_no_key_gets_out_while_the_chosen_game_is_on_its_way(host):
    _, output = host.show(Arcade, LightsOut)
    with host.stalled():
        output.get_by_role("button", name="Banana Merge").click()
        assert keys_that_escape(output) == []
    expect(host.game("banana")).to_be_focused()


def test_a_game_that_comes_late_or_by_script_leaves_the_keys_where_they_are(host):
    arcade, output = host.show(Arcade, LightsOut)
    host.page.evaluate("document.body.prepend(document.createElement('textarea'))")
    with host.stalled():
        output.get_by_role("button", name="Banana Merge").click()
        host.page.locator("textarea").focus()
    expect(host.game("banana").locator(".nbg-flat").first).to_be_visible()
    host.run(arcade.start, "letters")
    expect(host.game("letters").locator(".nbg-flat").first).to_be_visible()
    expect(host.page.locator("textarea")).to_be_focused()


def test_the_settings_work_by_keys_and_the_sound_switch_leaves_the_game_its_keys(host):
    arcade, output = host.show(Arcade, "tetris")
    output.get_by_role("button", name="Settings").focus()
    for key in ("Enter", "Tab", "Tab", "Space"):
        host.page.keyboard.press(key)
    until(lambda: arcade.game.snapshot().settings.hold, "the new rule")
    game = host.page.locator(f"[data-id='{arcade.game._id}']")
    expect(game).to_be_visible()
    expect(output.get_by_role("switch", name="Hold", checked=True)).to_be_focused()
    assert serious_faults(output) == []
    host.page.keyboard.press("Escape")
    expect(game).to_be_focused()
    output.get_by_role("switch", name="Sound").click()
    expect(output.get_by_role("switch", name="Sound")).to_be_checked()
    expect(game).to_be_focused()


def test_on_a_phone_the_keys_reach_a_classic_and_its_setting_for_two_people(host):
    host.page.set_viewport_size({"width": 360, "height": 640})
    arcade, output = host.show(Arcade, classics.Maze)
    output.get_by_role("button", name="Menu").press("Enter")
    card = output.get_by_role("group", name="Classics").get_by_role("button", name="Tic-tac-toe")
    card.focus()
    expect(card).to_be_in_viewport(ratio=1)
    menu, box = (host.page.locator(part).bounding_box() for part in (".nbg-menu", ".nbg-arcade-box"))
    assert menu["y"] + menu["height"] <= box["y"] + box["height"]
    assert serious_faults(output.locator(".nbg-header")) == []
    host.page.keyboard.press("Enter")
    until(lambda: arcade.game.snapshot().rows == 3, "the game for two")
    expect(host.page.locator(f"[data-id='{arcade.game._id}']")).to_be_focused()
    assert list(arcade.game.players) == ["O"]
    output.get_by_role("button", name="Settings").focus()
    for key in ("Enter", "Tab", "Space"):
        host.page.keyboard.press(key)
    expect(output.get_by_role("switch", name="Two people", checked=True)).to_be_focused()
    until(lambda: not arcade.game.players, "the seat for a friend")
