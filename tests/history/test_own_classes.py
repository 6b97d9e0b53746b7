"""A user's class may be edited after a game, or depend on more than its game. Its past is then right, or says so."""

import random

import pytest

from nbgames import Replay
from nbgames.history import History, record
from nbgames.rules import TetrisGame
from nbgames.rules.errors import RulesError
from tests.own.students import variant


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
