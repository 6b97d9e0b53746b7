"""What stands beside the board of a game for several players."""

import pytest
from playwright.sync_api import expect

from nbgames import agents
from nbgames.classics import ConnectFour
from tests.board_games import Nim, Trio
from tests.browser import axe
from tests.own.students import variant


def one(game):
    return 1


def again_after_one(self, taken):
    self.score += taken
    Nim.apply(self, taken)
    if taken == 1:
        self.next_player = self.player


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


def test_a_double_click_does_not_play_for_the_next_player(host):
    game, root = host.show(lambda: ConnectFour().widget())
    grid = root.locator(".og-grid")
    with host.stalled():  # the page need not have seen the first disc
        grid.dblclick()
    host.settle()
    assert game.replay().actions == [3]
    grid.click()
    grid.click()
    host.settle()
    assert game.replay().actions == [3, 3, 3]


def test_a_double_click_on_a_button_plays_twice_only_within_one_turn(host):
    game, root = host.show(lambda: variant(Nim, hidden_state=(), apply=again_after_one)().widget())
    for taken in "1", "2":
        root.get_by_role("button", name=taken).dblclick()
    host.settle()
    assert game.replay().actions == [1, 1, 2]


def test_on_a_small_phone_the_moves_get_room_before_the_agents_panel(host_with):
    host = host_with(width=250, height=540, has_touch=True)  # what JupyterLab leaves of 360 by 640
    rules = variant(Trio, hidden_state=(), rows=3, columns=3, apply=again_after_one)
    _, root = host.show(lambda: rules().widget(players={"green": one, "blue": agents.best(rules)}))
    expect(root).to_have_attribute("data-agent", "below")
    expect(root.get_by_role("button", name="3")).to_be_in_viewport(ratio=1)


def test_a_scrolled_cross_table_keeps_the_points_beside_the_names(host_with):
    host = host_with(width=250)
    result = agents.tournament(dict.fromkeys("abcde", one), variant(Nim, hidden_state=()), games=2, n_jobs=1)
    _, root = host.show(lambda: result.widget)
    root.locator(".nbg-pairing").first.press("End")
    assert root.locator(".nbg-cross").evaluate("table => table.scrollLeft") > 0
    name, points = (root.locator(f"tbody .nbg-{part}").first.bounding_box() for part in ("entry", "points"))
    assert points["x"] == pytest.approx(name["x"] + name["width"], abs=1)
