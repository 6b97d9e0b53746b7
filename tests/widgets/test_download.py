"""The Download button: what its file holds, and what it costs to have one of a deal that can still be played."""

import pytest

from nbgames import Arcade, Puzzles, Replay, lessons
from nbgames.classics import ConnectFour
from nbgames.history import deals, document
from nbgames.puzzles import generate
from nbgames.rules import Pick
from tests.games import finish, new
from tests.own_games import Pawns
from tests.widgets.boxes import ask
from tests.widgets.page import Page

HELPED = {"download": 1}
MOVES = {
    "tetris": ["hard_drop"],
    "blockdrop": ["hard_drop"],
    "letters": ["hard_drop"],
    "mahjong": ["right", "pick"],
    "banana": ["piece_1", "place"],
    "LightsOut": [],  # it is played by a click
}


def download(page, warned=True):
    """The replay in the kernel's answer. Without one, whether the answer asks for the warning."""
    sent = []
    page.widget._send = lambda message, buffers=None: sent.append((message, buffers))
    page.send("download", age=30, warned=warned)
    page.widget._send = page._take
    [(answer, buffers)] = [each for each in sent if each[0].get("content", {}).get("type") == "answer"]
    return Replay.from_json(buffers[0]) if buffers else answer["content"].get("warn", False)


def move(page, name):
    """Make a move as a player does, and return the help that the game then has had."""
    made = page.widget.snapshot().moves_made
    page.press("resume", *MOVES[name])
    if not MOVES[name]:
        page.send("tap", row=2, column=2)
    assert page.widget.snapshot().moves_made == made + 1
    return page.widget.replay().assists


def test_a_download_is_the_game_so_far_or_the_one_before_a_slip_of_restart(make):
    widget = make("blockdrop", assists=False)
    page = Page(widget)
    page.press("hard_drop", "hard_drop")
    played = widget.replay()
    assert download(page) == played
    page.press("restart", "undo", "left")
    assert (widget.snapshot().moves_made, download(page), download(page).assists) == (0, played, {})
    page.press("hard_drop")
    assert download(page) == widget.replay()


def test_a_game_for_several_is_downloaded_with_no_question_unless_the_arcade_keeps_its_bests(opened):
    page = Page(widget := opened(ConnectFour().widget))
    assert download(page, warned=False) == widget.replay()
    assert not page.frame["givenAway"]
    assert download(Page(opened(Arcade, Pawns).game), warned=False) is True


def test_a_replay_that_is_too_long_to_download_says_so_and_costs_nothing(make, monkeypatch):
    monkeypatch.setattr(document, "MAX_STEPS", 2)
    page = Page(make("tetris"))
    page.press("left", "left", "left")
    assert download(page) is False
    assert "cannot be downloaded. replay.steps: there are 3 steps; the limit is 2" in page.frame["error"]["summary"]
    assert move(page, "tetris") == {}


@pytest.mark.parametrize("name", MOVES)
def test_the_file_comes_only_after_the_warning_and_then_moves_count_as_helped(make, name):
    page = Page(make(name, assists=False))
    assert download(page, warned=False) is True
    assert (page.frame["givenAway"], page.frame["running"], move(page, name)) == (False, False, {})
    assert download(page).assists == {}
    page.press("pause", "resume")
    page.wait(2000)
    assert download(page, warned=False).assists == {}  # the first may have been cancelled, or lack a name
    assert page.frame["givenAway"]
    assert move(page, name) == download(page, warned=False).assists == HELPED


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("mahjong", {"seed": 7}, HELPED),
        ("mahjong", {"seed": None}, {}),
        ("mahjong", {"seed": None, "board": "b1/d2 d2/b1 b1/d2"}, HELPED),
        ("letters", {"seed": None}, {}),
        ("letters", {"seed": None, "spell": "because, pond", "hide_words": True}, HELPED),
        ("banana", {"seed": "7b", "assists": True}, HELPED),
        ("LightsOut", {"seed": 7}, HELPED),
    ],
)
def test_the_same_deal_stays_known_after_a_restart_and_when_the_cell_runs_again(make, name, options, expected):
    options = {"assists": False} | options
    page = Page(make(name, **options))
    download(page)
    page.press("restart")
    assert move(page, name) == expected
    page.widget.restart()
    assert move(page, name) == move(Page(make(name, **options)), name) == expected


def test_another_deal_is_not_touched(make):
    for name, options in [("tetris", {}), ("mahjong", {"board": "b1 b1 b1"}), ("letters", {"spell": "cat, pond"})]:
        download(Page(make(name, **options)))
    others = [("tetris", {"seed": 8}), ("banana", {}), ("mahjong", {}), ("letters", {"spell": "dog, lamp"})]
    assert [move(Page(make(name, **options)), name) for name, options in others] == [{}] * 4


@pytest.mark.parametrize(("seed", "expected"), [(None, {}), (7, HELPED)])
def test_a_finished_game_costs_something_only_if_a_restart_deals_it_again(make, seed, expected):
    page = Page(make("blockdrop", seed, assists=False))
    finish(page.widget)
    assert (download(page, warned=False) is True) == bool(expected)
    assert "download" not in download(page).assists
    page.press("restart")
    assert download(page, warned=False).final.status == "lost"
    assert move(page, "blockdrop") == expected


def test_the_unfinished_game_before_a_restart_gives_the_deal_away_too(make):
    page = Page(make("blockdrop", assists=False))
    page.press("hard_drop", "restart")
    assert download(page, warned=False) is True
    assert download(page).final.moves_made == 1
    assert move(page, "blockdrop") == HELPED


def test_a_puzzle_stays_known_when_it_is_left_or_retried_and_the_next_is_untouched(opened):
    course = opened(Puzzles, [generate("mahjong", 1, 1), generate("mahjong", 1, 2)], assists=False)
    download(Page(course.game))
    ask(course, "next")
    assert move(Page(course.game), "mahjong") == {}
    ask(course, "choose", index=0)
    assert move(page := Page(course.game), "mahjong") == HELPED
    ask(course, "retry")
    assert move(page, "mahjong") == HELPED


def test_a_resumed_puzzle_gives_away_its_start(opened, tmp_path):
    puzzles = [new("mahjong", None, board="b1/d2 d2/b1 b1/d2")]
    first = opened(Puzzles, puzzles, tmp_path / "progress.json")
    first.game.act(Pick(1))
    first.close()
    second = opened(Puzzles, puzzles, tmp_path / "progress.json")
    assert download(page := Page(second.game)).final.moves_made == 1
    ask(second, "retry")
    assert move(page, "mahjong") == HELPED


def test_a_saved_game_keeps_the_count_and_sets_no_best_score(opened, tmp_path):
    first = opened(Arcade, "blockdrop", tmp_path / "progress.json", assists=False)
    download(page := Page(first.game))
    move(page, "blockdrop")
    first.close()
    deals.downloaded.clear()  # as in a new kernel
    second = opened(Arcade, "blockdrop", tmp_path / "progress.json", assists=False)
    page = Page(second.game)
    assert (page.frame["givenAway"], move(page, "blockdrop"), second.game.score > 0) == (True, HELPED, True)
    page.press("restart")
    assert (second._header.state["best"], move(page, "blockdrop")) == ({}, {})


@pytest.mark.parametrize(
    ("kind", "what", "then"),
    [
        (Arcade, "mahjong", lambda game: None),
        (Puzzles, new("mahjong"), lambda game: None),
        (Puzzles, new("mahjong"), lambda game: game.restart()),
        (Puzzles, new("mahjong"), lambda game: game.advance(200_000)),
    ],
)
def test_the_file_of_progress_knows_a_download_that_no_move_has_followed(opened, tmp_path, kind, what, then):
    first = opened(kind, what, tmp_path / "progress.json", assists=False)
    download(Page(first.game))
    then(first.game)
    first.close()
    deals.downloaded.clear()
    second = opened(kind, what, tmp_path / "progress.json", assists=False)
    assert move(Page(second.game), "mahjong") == HELPED


def test_the_leaderboard_ranks_the_download_and_not_what_was_played_after_it(make, tmp_path):
    page = Page(make("mahjong", assists=False))
    move(page, "mahjong")
    download(page).save(tmp_path / "Ana.json")
    page.press("restart")
    move(page, "mahjong")
    page.widget.replay().save(tmp_path / "Ben.json")
    rows = [(row.name, row.rank, row.problem) for row in lessons.leaderboard(tmp_path, new("mahjong")).rows]
    assert rows == [("Ana", 1, None), ("Ben", None, "help used: download ×1")]
