"""What a published page holds. tests/browser/page/test_published.py uses one."""

import base64
import json
import re
import subprocess
import sys
import zlib

import pytest
from IPython.lib.pretty import pretty

from benchmarks.publishing import played
from nbgames import Replay, agents, registry
from nbgames.agents import Decision
from nbgames.history import History
from nbgames.rules import Goal
from nbgames.widgets.export import part
from tests.board_games import Nim
from tests.games import each_game, new, play_mixed, play_moves, set_up
from tests.own.students import Counting, variant


def data_of(page):
    return json.loads(zlib.decompress(base64.b64decode(re.search('data-scenes="(.*?)"', page)[1])))


def test_the_page_is_returned_and_written_and_names_no_address(tmp_path):
    page = Replay(Counting(), ["add"]).to_html(tmp_path / "game.html")
    assert (tmp_path / "game.html").read_bytes() == page.encode()
    assert set(re.findall(r"https?://[^\s\"']+", page)) == {"http://www.w3.org/2000/svg"}


def test_an_own_games_page_has_its_caption_and_no_score_while_that_is_0():
    rules = variant(apply=lambda self, action: None, caption=lambda self: f"{self.moves_made} so far")
    scenes = data_of(Replay(rules(), ["add"]).to_html())["scenes"]
    assert [(scene["caption"], scene["score"]) for scene in scenes] == [("0 so far", ""), ("1 so far", "")]


def test_a_cell_that_ends_with_the_page_shows_only_its_size():
    assert re.fullmatch(r"<HTML text of \d+ kB>", pretty(Replay(Counting()).to_html()))


def test_each_move_has_its_words_its_marks_and_what_its_values_aim_at():
    decision = Decision("add", "why", {(0, 2): ("red", "here")}, {"add": 1, (1, 1): 2})
    data = data_of(Replay(Counting(), [decision, (1, 1)]).to_html())
    first, second, last = data["scenes"]
    assert (first["move"], first["note"], second["note"], data["starts"]) == ("add", "why", "", [0, 1])
    assert data["styles"][first["marks"][1][0]] == ["#ff0000", "here"]
    assert [(row["text"], row["chosen"]) for row in first["values"]] == [("2", False), ("1", True)]
    assert [len(boxes) for boxes, _ in first["aims"]] == [1, 0]
    assert "move" not in last


def test_a_mark_on_a_shape_has_its_outline():
    triangle = variant(draw=lambda self, pen: pen.polygon([(0, 0), (1, 0), (0, 1)], "red", move="add"))
    [[*_, [(kind, points, _)], is_solid]] = data_of(Replay(triangle(), [Decision("add", marks="add")]).to_html())[
        "boxes"
    ]
    assert (kind, len(points), is_solid) == ("polygon", 3, False)


@pytest.mark.parametrize("name", ["tetris", pytest.param("mahjong", marks=pytest.mark.slow)])
def test_games_that_differ_only_in_what_is_hidden_have_the_same_page(name):
    game = new(name)
    twin = game.sample_hidden(99)
    assert twin != game
    assert Replay(twin).to_html() == Replay(game).to_html()


def test_what_an_author_draws_over_is_not_in_the_page():
    def cover(self, pen):
        pen.cells()
        pen.box(-1, -1, 9, 9, "gray")

    pages = {Replay(variant(draw=cover, cell=lambda *_, n=n: n)(0)).to_html() for n in (1, 2)}
    assert len(pages) == 1


def test_a_part_is_a_slice_of_the_moves_and_keeps_its_reviews_numbers():
    replay = Replay(Counting(), ["add", (1, 1), "add", (1, 1), "add"])
    review = agents.review(replay, lambda game: {"add": 3, (1, 1): 1})
    page = review.to_html(start=2, stop=-1)
    data = data_of(page)
    assert "Moves 3 to 4 of 5" in page
    assert (data["skipped"], data["review"]["losses"]) == (2, [0, 2])
    assert [blunder["number"] for blunder in data["review"]["blunders"]] == [2]
    assert [scene.get("verdict", {}).get("number") for scene in data["scenes"]] == [3, 4, None]


@pytest.mark.parametrize("options", [{"start": 2}, {"stop": 0}, {"start": 0.5}, {"stop": "end"}])
def test_a_bad_part_is_named(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        Replay(Counting(), ["add"] * 2).to_html(**options)


def test_too_many_moves_are_refused_with_advice_that_works(monkeypatch, tmp_path):
    monkeypatch.setattr(part, "MAX_MOVES", 2)
    replay, path = Replay(Counting(), ["add"] * 3), tmp_path / "game.html"
    with pytest.raises(ValueError, match="at most 2 moves, not 3") as refusal:
        replay.to_html(path)
    assert not path.exists()
    calls = re.findall(r"to_html\(.*?\)", str(refusal.value))
    assert [data_of(eval(f"replay.{call}", {"replay": replay, "path": path}))["skipped"] for call in calls] == [1, 0]


def test_ticks_between_a_games_moves_get_pictures_up_to_a_limit(monkeypatch):
    history = History(variant(tick_ms=100, tick=lambda self: self.apply("add"))())
    for _ in range(2):
        for _ in range(3):
            history.advance(100)
        history.act("add")
    replay = history.replay()
    assert [replay.moves.ms_at(at) for at in part.choose_part(replay, 0, None).positions] == [
        *range(0, 700, 100),
        600,
    ]
    monkeypatch.setattr(part, "MAX_TICKS", 2)
    assert len(part.choose_part(replay, 0, None).positions) == 6


def test_a_game_for_two_names_each_mover_and_the_winner_and_has_no_score():
    page = Replay(Nim(sticks=4), [1, 3]).to_html()
    scenes = [(scene.get("move"), scene["standing"], scene["score"]) for scene in data_of(page)["scenes"]]
    assert scenes == [("red: 1", "red to move", ""), ("blue: 3", "blue to move", ""), (None, "blue won", "")]
    assert "2 moves · blue won" in page


def test_a_goal_and_the_ending_are_told_in_words_and_what_an_author_prints_is_dropped(capsys):
    def apply(self, action):
        print("noise")
        self.score += 1

    replay = Replay(variant(apply=apply)(goal=Goal(score=1)), ["add"])
    capsys.readouterr()
    first, last = data_of(replay.to_html())["scenes"]
    assert (first["points"], first["standing"], last["standing"]) == ("1", "", "Goal reached")
    assert "score 0/1" in first["goal"]
    assert capsys.readouterr().out == ""


@pytest.mark.slow
@each_game
def test_untidy_play_with_a_new_position_has_a_scene_for_each_move(name):
    history = History(new(name))
    play_mixed(history, 8)
    set_up(history)
    play_moves(history, 1)
    play_mixed(history, 2)
    replay = history.replay()
    data = data_of(replay.to_html())
    assert len(data["starts"]) == len(replay.moves)
    assert data["scenes"][-1]["ms"] == replay.duration_ms


@pytest.mark.slow
def test_200_moves_of_the_game_with_the_most_detail_take_under_2_mb():
    replay = played(registry.find("mahjong").rules_class(), agents.best("mahjong"), explains=True)
    assert len(replay.to_html().encode()) < 2_000_000


@pytest.mark.slow
def test_writing_a_page_imports_no_widget_library():
    code = "import sys, nbgames as n; n.Replay(n.rules.TetrisGame()).to_html(); sys.exit('ipywidgets' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
