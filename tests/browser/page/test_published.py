"""A published page, opened from a file with no server."""

import base64
import html
import io

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from nbgames import Replay, agents, pictures
from nbgames.agents import Decision
from nbgames.agents.review import BETTER_COLOR, PLAYED_COLOR
from nbgames.history import History
from tests.browser.axe import serious_faults
from tests.own.students import Counting, variant

MARKUP = "</script><!-- <img src=x onerror=alert(1)> </title> $title ${x} &amp; \u2028 שלום"


class Lamps(Counting):
    def actions(self):
        return [(1, column) for column in range(3)]

    def apply(self, cell):
        self.board[0][0] += 1
        self.score += cell[1]


def by_column(game):
    return {cell: cell[1] ** 2 for cell in game.actions()}


@pytest.fixture
def visit(plain_browser, tmp_path):
    """`visit(text, ...)` opens it as a file. Nothing else may be asked for, and nothing may fail."""
    contexts, faults, path = [], [], tmp_path / "game.html"

    def visit(text, **screen):
        path.write_bytes(text.encode())
        contexts.append(plain_browser.new_context(offline=True, **screen))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(path.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def board_of(page):
    url = page.locator("canvas").evaluate("canvas => canvas.toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB")


def marks_on(page, game):
    """The colour of the frame on each cell that differs from the bare picture."""
    board, found = board_of(page), {}
    difference = ImageChops.difference(board, pictures.draw(game, (), False, 2))
    for cell, box in pictures.places(game).items():
        edge = (2 * box.x + 4, 2 * box.centre[1])
        if any(difference.getpixel(edge)):
            found[cell] = "#{:02x}{:02x}{:02x}".format(*board.getpixel(edge))
    return found


def test_keys_go_through_the_pictures_notes_marks_and_values(visit):
    ending = variant(Lamps, apply=lambda self, cell: self.win() if cell == (1, 0) else Lamps.apply(self, cell))
    decision = Decision((1, 2), "the second", {(0, 1): "#00ff00"}, {(1, 2): 2, (1, 0): 1})
    replay = Replay(ending(), [(1, 1), decision, (1, 0)])
    page = visit(replay.to_html())
    count = page.locator(".nbg-count")
    expect(count).to_have_text("Move 1 / 3")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".nbg-page-note")).to_have_text("the second")
    expect(page.locator(".nbg-page-standing dd")).to_have_text("1")
    assert marks_on(page, replay[1]) == {(0, 1): "#00ff00"}
    page.locator(".nbg-values li").last.hover()
    assert list(marks_on(page, replay[1])) == [(1, 0)]
    page.keyboard.press(" ")
    expect(count).to_have_text("End")
    expect(page.locator(".nbg-page-ending")).to_have_text("Won")
    assert board_of(page) == pictures.draw(replay.final, (), False, 2)
    page.locator(".nbg-page-moves button").first.click()
    assert board_of(page) == pictures.draw(replay[0], (), False, 2)


@pytest.mark.slow
def test_a_review_opens_on_the_worst_blunder_and_its_chart_leads_to_the_others(visit):
    replay = Replay(Lamps(), [(1, 2), (1, 1), (1, 2), (1, 0), (1, 2)])
    page = visit(agents.review(replay, by_column).to_html())
    verdict, chart = page.locator(".nbg-verdict strong"), page.locator(".nbg-chart-plot")
    expect(verdict).to_contain_text("Move 4")
    assert marks_on(page, replay[3]) == {(1, 0): PLAYED_COLOR, (1, 2): BETTER_COLOR}
    page.locator(".nbg-blunders button").last.click()
    expect(verdict).to_contain_text("Move 2")
    chart.click(position={"x": chart.bounding_box()["width"] / 2, "y": 30})
    expect(verdict).to_contain_text("Move 3")
    for key, number in [("PageDown", 4), ("ArrowRight", 5), ("PageUp", 4), ("PageUp", 2), ("Home", 1)]:
        page.keyboard.press(key)
        expect(verdict).to_contain_text(f"Move {number}")
    expect(chart.get_by_role("slider")).to_have_attribute("aria-valuetext", "Move 1: best")


@pytest.mark.slow
def test_users_text_stays_text(visit):
    move = "</script><b>x"
    rules = variant(name=f"{MARKUP}\ud800", actions=lambda self: [move])
    decision = Decision(move, f"{MARKUP}\ud800", {(0, 0): MARKUP}, {move: 1})
    page = visit(Replay(rules(), [decision]).to_html())
    assert page.locator(".nbg-page-note").text_content() == f"{MARKUP}?"
    assert page.locator("h1 bdi").text_content() == f"{MARKUP}?"
    assert page.title().startswith("</script><!-- <img")
    expect(page.locator(".nbg-page-moves bdi")).to_have_text(move)
    expect(page.locator(".nbg-value-move")).to_have_text(move)
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)


@pytest.mark.slow
def test_a_part_fits_a_phone_and_is_accessible(visit):
    moves = [Decision((1, at % 3), "x" * 300, values=by_column(Lamps())) for at in range(6)]
    review = agents.review(Replay(Lamps(), moves), by_column)
    page = visit(review.to_html(start=3), viewport={"width": 360, "height": 740}, has_touch=True)
    page.get_by_role("button", name="Move 5: played").tap()
    expect(page.locator(".nbg-count")).to_have_text("Move 5 / 6")
    expect(page.locator("canvas")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_faults(page.locator("main")) == []


@pytest.mark.slow
def test_an_infinite_or_a_huge_loss_leaves_the_others_their_height(visit):
    losses = iter([1, 2, 1e9, float("inf"), None])

    def values(game):
        return {} if (loss := next(losses)) is None else {(1, 0): 0, (1, 1): loss}

    page = visit(agents.review(Replay(Lamps(), [(1, 0)] * 5), values).to_html())
    expect(page.locator(".nbg-chart-level")).to_have_text("2")
    page.locator(".nbg-chart input").press("End")
    expect(page.locator(".nbg-chart-reading")).to_have_text("Move 5: not judged")


@pytest.mark.slow
def test_it_plays_a_game_of_ticks_in_a_sandboxed_frame(visit):
    history = History(variant(tick_ms=100, tick=lambda self: self.apply("add"))())
    for _ in range(3):
        history.advance(100)
    source = html.escape(history.replay().to_html())
    page = visit(f'<iframe sandbox="allow-scripts" width=700 height=500 srcdoc="{source}"></iframe>')
    frame = page.frame_locator("iframe")
    frame.get_by_role("button", name="Play", exact=True).click()
    expect(frame.locator(".nbg-count span")).to_have_text("3 / 3")


@pytest.mark.slow
def test_without_scripts_it_shows_the_last_position_and_says_why(visit):
    page = visit(Replay(Counting()).to_html(), java_script_enabled=False)
    expect(page.get_by_alt_text("The last position")).to_be_visible()
    expect(page.get_by_text("Allow this page's script")).to_be_visible()
