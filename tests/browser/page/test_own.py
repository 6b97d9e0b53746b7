"""The stock page of a user's own game: clicks, keys, swipes, buttons, and the frame around its board."""

import re

import pytest
from playwright.sync_api import expect

from nbgames import Race
from tests.browser import axe
from tests.browser.rig import until
from tests.games import solution
from tests.own.students import variant
from tests.own_games import Game2048, LightsOut, Snake


def point(root, row, column, side):
    box = root.locator(".og-grid").bounding_box()
    return box["x"] + (column + 0.5) * box["width"] / side, box["y"] + (row + 0.5) * box["height"] / side


def test_lights_out_is_won_by_clicks_and_enter_starts_it_again(host):
    game, root = host.show(lambda: LightsOut(1).widget())
    expect(root.locator(".og-title")).to_have_text("Lights Out")
    for cell in solution(LightsOut(1).lit):
        host.page.mouse.click(*point(root, *cell, 5))
        host.settle()
    expect(root.locator(".og-standing")).to_contain_text(re.compile("You won!.*Score 6"))
    host.page.keyboard.press("Enter")
    expect(root.get_by_role("button", name="Play again")).to_be_hidden()
    assert game.snapshot() == LightsOut(1)


def test_2048_is_played_by_swipes_and_arrow_buttons_on_a_phone(phone_host):
    game, root = phone_host.show(lambda: Game2048(1).widget())
    touch, (x, y), twin = phone_host.context.new_cdp_session(phone_host.page), point(root, 1, 1, 4), Game2048(1)
    for kind, points in (("Start", [(x, y)]), ("Move", [(x + 30, y + 5)]), ("Move", [(x + 90, y)]), ("End", [])):
        touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x, y in points]}
        )
    root.get_by_role("button", name="down", exact=True).tap()
    twin.act("right")
    twin.act("down")
    until(lambda: game.snapshot() == twin, "a swipe and a tap")
    edge = root.bounding_box()
    boxes = [key.bounding_box() for key in root.locator(".og-key:visible").all()]
    assert len({(box["x"], box["y"]) for box in boxes}) == 5
    for box in boxes:
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] + box["width"] <= edge["x"] + edge["width"]


def test_snake_starts_on_a_click_and_runs_into_the_wall(host):
    game, root = host.show(
        lambda: variant(Snake, tick_ms=30, setup=lambda self: (Snake.setup(self), setattr(self, "heading", "up")))(
            1
        ).widget()
    )
    expect(root.locator(".nbg-prompt")).to_have_text("Click to play")
    assert game.snapshot().body[0] == (6, 3)
    root.click()
    expect(root.locator(".og-turn")).to_contain_text("Game over")
    assert game.snapshot().body[0] == (0, 3)


def test_an_authors_words_stay_text_and_a_button_plays_its_move(host):
    words = "<img src=x onerror=alert(1)>$a$"
    rules = variant(__doc__=f"{words}\n    and more\n\n    - a list", name=words, actions=lambda self: [words, 2])
    game, root = host.show(lambda: rules(1).widget())
    expect(root.locator(".og-help p")).to_have_text([f"{words} and more", "- a list"])
    expect(root.locator(".og-title")).to_have_text(words)
    root.get_by_role("button", name=words).click()
    host.page.keyboard.press("2")
    until(lambda: game.snapshot().moves_made == 2, "two moves")
    assert root.locator("img:not(.nbg-flat)").count() == 0
    assert axe.serious_faults(root) == []


def covered(root):
    """The classes of what is shown on top of the board."""
    return root.evaluate("""root => {
        const board = root.querySelector(".og-grid").getBoundingClientRect();
        const parts = root.querySelectorAll(".og-header, .og-offers, .og-controls, .nbg-error, .nbg-race-card");
        return [...parts].filter(part => {
            const { left, right, top, bottom } = part.getBoundingClientRect();
            return left < board.right && board.left < right && top < board.bottom && board.top < bottom;
        }).map(part => part.className);
    }""")


def ending_or_failing(self, action):
    return self.win() if action == "end" else self.mines


@pytest.mark.parametrize(("width", "height"), [(1100, 560), (250, 540), (640, 300)])
@pytest.mark.slow
def test_neither_the_red_box_nor_the_end_covers_the_board(host, width, height):
    host.page.set_viewport_size({"width": width, "height": height})
    rules = variant(name="Minesweeper Deluxe", actions=lambda self: ["end", "fail"], apply=ending_or_failing)
    _, root = host.show(lambda: rules(1).widget())
    title = root.locator(".og-title span")
    assert title.evaluate("node => node.scrollWidth <= node.clientWidth && node.scrollHeight < node.clientHeight + 5")
    root.get_by_role("button", name="fail").click()
    expect(root.get_by_role("button", name="Dismiss")).to_be_in_viewport(ratio=1)
    assert covered(root) == []
    root.get_by_role("button", name="Dismiss").click()
    root.get_by_role("button", name="Resume").click()
    root.get_by_role("button", name="end", exact=True).click()
    expect(root.get_by_role("button", name="Play again")).to_be_in_viewport(ratio=1)
    assert covered(root) == []
    assert "score" not in root.inner_text().lower()


def test_a_wide_board_has_the_width_and_its_caption_is_live_text(host):
    rules = variant(
        rows=11,
        columns=41,
        actions=lambda self: ["step"],
        apply=lambda self, action: None,
        cell=lambda self, row, column: None,
        caption=lambda self: f"<b>{self.moves_made}</b> steps",
    )
    _, root = host.show(lambda: rules(1).widget())
    assert root.locator(".og-board").bounding_box()["width"] > 0.9 * root.bounding_box()["width"]
    root.get_by_role("button", name="step").click()
    expect(root.locator('.og-caption[aria-live="polite"]')).to_have_text("<b>1</b> steps")
    expect(root.locator(".og-score")).to_be_hidden()


def test_a_races_end_card_is_above_the_boards_and_names_no_score(host):
    rules = variant(actions=lambda self: ["end"], apply=ending_or_failing)
    race, output = host.show(Race, rules, dict.fromkeys("ab", lambda game: "end"), clock="manual")
    host.run(race.advance, 5000)
    expect(output.get_by_role("button", name="Race again")).to_be_visible()
    assert covered(output) == []
    expect(output.locator(".nbg-race-points:visible")).to_have_count(0)
