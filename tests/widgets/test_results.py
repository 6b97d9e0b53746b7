"""What the arcade adds to an end card: the time, the figures, and a word on the best."""

import pytest

from nbgames import Arcade, GridGame
from nbgames.widgets.results import clock_text
from tests.widgets.page import Page


class Steps(GridGame):
    """It has no clock, and is won by three moves."""

    rows, columns = 1, 1

    def setup(self):
        self.taken = 0

    def actions(self):
        return ["go"]

    def apply(self, action):
        self.taken += 1
        self.score += 1000
        if self.taken == 3:
            self.win()

    def cell(self, row, column):
        return "gold"


def play(page, *thoughts):
    """Think for so many seconds before each move."""
    for seconds in thoughts:
        page.wait(seconds * 1000)
        session = page.widget._session
        session.change(lambda session=session: session.press(session.game.legal_actions()[0]), "player")
    return page.frame["result"]


def drop_all(page):
    while page.widget.status == "playing":
        page.press("hard_drop")
    return page.frame["result"]


def test_the_card_has_the_time_and_figures_and_says_why_a_score_is_no_best(opened):
    page = Page(game := opened(Arcade, "tetris").game)
    page.press("left")
    page.wait(5000)
    page.press("pause")
    page.wait(60_000)
    page.press("pause")
    assert page.frame["result"] is None
    assert drop_all(page) == {
        "figures": [["Time", "0:05"], ["Lines", str(game.lines)], ["Pieces", str(game.moves_made)]],
        "remark": "New best!",
        "isBest": True,
    }
    best = game.score
    page.press("undo")
    assert drop_all(page)["remark"] == f"Played with help (undo), so the best score stays {best}."
    game.restart(1)
    assert drop_all(page)["remark"] == f"Played with help or a chosen seed, so the best score stays {best}."


def test_a_game_with_no_clock_has_its_time_over_two_sittings(opened, tmp_path):
    arcade = opened(Arcade, Steps, save=tmp_path / "progress.json")
    play(page := Page(arcade.game), 10)
    page.report(onScreen=False)
    page.wait(50_000)
    page.report(onScreen=True)
    page.wait(5000)
    arcade.close()
    page = Page(opened(Arcade, Steps, save=tmp_path / "progress.json").game)
    page.wait(30_000)
    page.press("resume")
    assert play(page, 20, 3600)["figures"] == [["Time", "3:35"], ["Moves", "3"]]  # an hour away counts as 3:00


def test_a_win_sets_a_best_time(opened):
    arcade = opened(Arcade, Steps)
    page, remarks = Page(arcade.game), []
    for seconds in (30, 40, 20):
        remarks.append(play(page, seconds, seconds, seconds)["remark"])
        page.press("restart")
    assert (remarks, arcade._header.state["times"]) == (["New best!", "Best time 1:30", "New best!"], {"Steps": "1:00"})


def test_undoing_a_restart_brings_the_time_back(opened):
    play(page := Page(opened(Arcade, Steps).game), 10)
    page.press("restart", "restart", "undo")
    assert play(page, 1, 1)["figures"][0] == ["Time", "0:12"]


def test_felt_mahjongs_time_is_its_clocks(opened, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda limit: 1)  # Hint does not win every deal
    page = Page(game := opened(Arcade, "mahjong").game)
    page.send("focus")
    limit = game.time_left
    page.wait(7000)
    while game.status == "playing":
        game.act(game.hint())
    result = page.frame["result"]
    assert (result["figures"][0], round(limit - game.time_left)) == (["Time", "0:07"], 7)
    assert result["remark"] == "Played with help, so this sets no best time."


@pytest.mark.parametrize(("ms", "text"), [(999, "0:00"), (65_000, "1:05"), (3_723_000, "1:02:03")])
def test_a_time_reads_as_on_a_clock(ms, text):
    assert clock_text(ms) == text
