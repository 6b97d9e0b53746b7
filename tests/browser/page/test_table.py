"""What stands beside the board of a game for several players."""

from playwright.sync_api import expect

from tests.board_games import Nim
from tests.browser import axe
from tests.own.students import variant


def one(game):
    return 1


def test_a_game_is_won_by_keys_and_played_again_with_the_seats_swapped(host):
    rules = variant(Nim, players=("black", "<i>$a$"), hidden_state=())
    game, root = host.show(lambda: rules(sticks=5).widget(players={"<i>$a$": one}, clock="manual"))
    turn, seats = root.locator(".og-turn strong"), root.locator(".og-seats li")
    expect(seats).to_have_text(["blackyou", "<i>$a$one"])
    expect(root.locator(".og-score")).to_be_hidden()
    root.focus()
    host.page.keyboard.press("1")
    expect(turn).to_have_text("<i>$a$ is thinking")
    host.page.keyboard.press("2")
    root.get_by_role("button", name="2").click(force=True)
    host.settle()
    host.run(game.advance, 1000)
    expect(turn).to_have_text("Your turn, black")
    host.page.keyboard.press("3")
    expect(turn).to_have_text("black wins!")
    expect(root.get_by_role("button", name="Hint")).to_be_disabled()
    assert game.replay().actions == [1, 1, 3]
    assert axe.serious_faults(root) == []
    root.get_by_role("button", name="Swap seats").click()
    expect(seats).to_have_text(["blackone", "<i>$a$you"])


def test_on_a_phone_a_person_moves_for_an_agent_that_has_failed(phone_host):
    rules = variant(Nim, hidden_state=())
    game, root = phone_host.show(lambda: rules().widget(players={"red": lambda game: game.stick}))
    expect(root.locator(".nbg-error")).to_contain_text("The agent for red stopped: AttributeError")
    root.get_by_role("button", name="Dismiss").tap()
    expect(root.get_by_role("button", name="Ask again")).to_be_visible()
    root.get_by_role("button", name="Move for it").tap()
    expect(root.locator(".og-turn strong")).to_have_text("red to move")
    three, stage = root.get_by_role("button", name="3"), root.locator(".nbg-stage").bounding_box()
    assert three.bounding_box()["y"] + 44 <= stage["y"] + stage["height"]
    three.tap()
    expect(root.locator(".og-turn strong")).to_have_text("Your turn, blue")
    assert game.snapshot().sticks == 7
