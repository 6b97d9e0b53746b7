"""A user's class may be edited after a game, or depend on more than its game. Its past is then right, or says so."""

import json
import os
import random
import subprocess
import sys
from dataclasses import dataclass

import pytest

from nbgames import Replay
from nbgames.history import History, record
from nbgames.lessons import leaderboard
from nbgames.rules import FormatError, TetrisGame
from nbgames.rules.errors import RulesError
from tests.fuzzing import MISSING, replaced
from tests.own.students import Counting, variant


@dataclass
class Spot:
    row: int
    column: int


def rolling(dice):
    """A class whose chance nbgames cannot see. Each roll leaves no trace of the one before."""
    return variant(apply=lambda self, action: setattr(self, "roll", dice.random()))


def played(game, count, action="add"):
    history, positions = History(game), [game.copy()]
    for _ in range(count):
        history.act(action)
        positions.append(history.game.copy())
    return history, positions


def test_recent_positions_are_found_again_whatever_the_class_depends_on():
    history, positions = played(rolling(random.Random(1))(1), 40)
    assert list(history.replay()) == history.replay()[:] == positions
    assert [history.undo() and history.game for _ in range(40)] == positions[-2::-1]


def test_an_older_position_that_comes_out_otherwise_is_refused(monkeypatch):
    monkeypatch.setattr(record, "RECENT", 2)
    history, positions = played(rolling(random.Random(1))(1), 10)
    replay = history.replay()
    assert history.undo()
    assert history.undo()
    for look in history.undo, lambda: replay[3], lambda: list(replay):
        with pytest.raises(RulesError, match=r"Mine's moves no longer lead to position \d as it was played"):
            look()
    assert (history.game, replay.final) == (positions[-3], positions[-1])


@pytest.mark.parametrize("edit", [{"actions": lambda self: ["other"]}, {"apply": lambda self, action: self.win()}])
def test_a_class_that_is_changed_in_place_is_noticed(monkeypatch, edit):
    monkeypatch.setattr(record, "RECENT", 2)
    rules = variant()
    replay = Replay(rules(1), ["add"] * 5)
    for name, method in edit.items():
        setattr(rules, name, method)
    with pytest.raises(RulesError, match="position 1 as it was played"):
        replay[1]


def test_a_replay_that_is_made_of_actions_keeps_what_the_global_random_gave(monkeypatch):
    monkeypatch.setattr(record, "RECENT", 1)
    replay = Replay(rolling(random)(1), ["add"] * 5)
    assert replay[2].roll == replay[2].roll != replay[3].roll


def test_a_subclass_of_one_of_the_five_may_log_what_it_likes(monkeypatch):
    def act(self, action):
        self.log = [*self.log, dice.random()]
        return TetrisGame.act(self, action)

    monkeypatch.setattr(record, "RECENT", 1)
    dice = random.Random(1)
    replay = Replay(variant(TetrisGame, log=(), act=act)(1), ["hard_drop"] * 4)
    assert [game.moves_made for game in Replay.from_json(replay.to_json())] == [0, 1, 2, 3, 4]


def test_steps_that_are_played_again_print_nothing(monkeypatch, capsys):
    monkeypatch.setattr(record, "RECENT", 1)
    history, _ = played(variant(apply=lambda self, action: print("moved"))(1), 5)
    assert capsys.readouterr().out == "moved\n" * 5
    replay = Replay.from_json(history.replay().to_json())
    assert [history.undo() and history.game for _ in range(5)] == replay[-2::-1] == list(replay)[-2::-1]
    assert capsys.readouterr().out == ""


def test_a_replay_that_could_not_be_read_back_is_not_saved():
    history, _ = played(rolling(random.Random(1))(1), 3)
    with pytest.raises(FormatError, match=r"no longer lead to position 3.*call to_json\(start=-1\)"):
        history.replay().to_json()


def scoring(points):
    def apply(self, action):
        Counting.apply(self, action)
        self.score += points

    return apply


def saved(**members):
    """The file of three moves that score 2 each."""
    return Replay(variant(apply=scoring(2), **members)(1), ["add"] * 3).to_json()


def marks_another_cell(self, action):
    self.board[1][1] += 1
    self.score += 2


@pytest.mark.parametrize(
    ("edit", "now"),
    [
        ({"apply": scoring(5)}, r"has score 15 after 3 moves \(unfinished\)"),
        ({"apply": marks_another_cell}, r"has the same, but another self\.board"),
        ({"apply": scoring(2), "actions": lambda self: ["add"][self.score == 6 :]}, r"has score 6 .*\(no_moves\)"),
        ({"apply": lambda self, action: self.win()}, r"stops at replay\.steps\[1\]: the game is over"),
        ({"apply": lambda self, action: 1 / 0}, r"stops at replay\.steps\[0\]: ZeroDivisionError"),
    ],
)
def test_a_file_says_so_if_its_class_now_plays_it_to_another_end(edit, now):
    text = saved()
    variant(**edit)
    before = r"Mine plays this replay to another end: it was saved with score 6 after 3 moves \(unfinished\)"
    with pytest.raises(FormatError, match=f"{before}; now it {now}.*edited since.*set of text.*Define Mine as it was"):
        Replay.from_json(text)


def test_without_its_end_a_file_is_played_by_the_class_as_it_is():
    text = replaced(saved(), ["end"], MISSING)
    variant(apply=scoring(5))
    assert Replay.from_json(text).final.score == 15


def test_an_edited_subclass_of_one_of_the_five_is_noticed_by_its_board():
    text = Replay(variant(TetrisGame)(1), ["left", "hard_drop"]).to_json()
    variant(TetrisGame, act=lambda self, key: TetrisGame.act(self, "right" if key == "left" else key))
    with pytest.raises(FormatError, match=r"the same, but another self\.board"):
        Replay.from_json(text)


def counts_its_moves(self, action):
    scoring(2)(self, action)
    self.last = action


@pytest.mark.parametrize(
    "edit",
    [
        {"cell": lambda self, row, column: "gold", "__doc__": "Other words.", "name": "Another title"},
        {"apply": counts_its_moves},
        {"setup": lambda self: setattr(self, "board", [[7] * 3, [7] * 3])},
    ],
    ids=["its looks", "a new attribute", "another deal"],
)
def test_an_edit_that_leaves_the_game_as_it_was_leaves_the_file_readable(edit):
    text = saved()
    variant(**{"apply": scoring(2)} | edit)
    assert Replay.from_json(text).final.board == [[3, 0, 0], [0, 0, 0]]


def test_a_class_that_has_renamed_one_attribute_and_gained_another_opens_and_ranks_the_file(tmp_path):
    def setup(self):
        self.grid, self.clicks = [[0] * 3 for _ in range(2)], 0

    def apply(self, action):
        self.grid[0][0] += 1
        self.clicks += 1
        self.score += 2

    (tmp_path / "Ana.json").write_text(replaced(saved(), ["assists"], {}))
    rules = variant(setup=setup, apply=apply, cell=lambda self, row, column: self.grid[row][column])
    final = Replay.load(tmp_path / "Ana.json").final
    assert (final.grid[0], final.clicks) == ([3, 0, 0], 3)
    assert [(row.score, row.rank) for row in leaderboard(tmp_path, rules(1)).rows] == [(6, 1)]


def test_a_start_that_was_left_to_setup_is_refused_if_that_deals_another():
    text = saved(setup=lambda self: vars(self).update(board=[[0] * 3, [0] * 3], home=Spot(0, 0)))
    assert Replay.from_json(text).final.home == Spot(0, 0)
    variant(apply=scoring(2), setup=lambda self: vars(self).update(board=[[0] * 3, [0] * 3], home=Spot(0, 1)))
    with pytest.raises(FormatError, match=r"the same, but another self\.home"):
        Replay.from_json(text)


SPELLING = """
import sys
import nbgames

class Spelling(nbgames.GridGame):
    rows = columns = 1

    def setup(self):
        self.left, self.spelled = set("abcdefgh"), []

    def actions(self):
        return ["next"]

    def apply(self, action):
        self.spelled += [letter for letter in {*self.left, "z"}]

    def cell(self, row, column):
        return None

text = sys.stdin.read() or nbgames.Replay(Spelling(1), ["next"]).to_json()
print(nbgames.Replay.from_json(text).to_json())
"""


def test_another_process_says_so_if_its_order_of_a_set_of_text_changes_the_game():
    def run(hash_seed, text):
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run([sys.executable, "-c", SPELLING], input=text, env=env, capture_output=True, text=True)

    text = run("1", "").stdout
    assert json.loads(text)["start"]["class"] == "Spelling"
    assert "the same, but another self.spelled" in run("2", text).stderr


def test_the_leaderboard_ranks_neither_another_end_nor_an_edited_one(tmp_path):
    cheap = replaced(Replay(variant(apply=scoring(50))(1), ["add"] * 3).to_json(), ["assists"], {})
    honest = replaced(saved(), ["assists"], {})
    files = {
        "honest": honest,
        "other class": cheap,
        "other class, no end": replaced(cheap, ["end"], MISSING),
        "raised": replaced(honest, ["end", "score"], 999),
    }
    for name, text in files.items():
        (tmp_path / f"{name}.json").write_text(text)
    rows = leaderboard(tmp_path, variant(apply=scoring(2))(1)).rows
    problem = "another end: it was saved with score {} after 3 moves (unfinished); now it has score 6 after 3 moves"
    assert [(row.name, row.score, row.rank, (row.problem or "").removesuffix(" (unfinished)")) for row in rows] == [
        ("honest", 6, 1, ""),
        ("other class, no end", 6, 1, ""),
        ("other class", None, None, problem.format(150)),
        ("raised", None, None, problem.format(999)),
    ]
    assert json.loads(honest)["end"].keys() == {"score", "end_reason", "moves_made", "state"}
