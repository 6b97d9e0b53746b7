"""The arcade's sound switch, its other settings, and house rules."""

import json

import pytest

from nbgames import Arcade
from nbgames.puzzles import generate
from tests.widgets.boxes import ask
from tests.widgets.page import Page


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.json"


def choose(arcade, name, value):
    ask(arcade, "set", name=name, value=value)


def test_one_switch_serves_all_games_and_muting_in_a_game_is_remembered(opened, path):
    arcade = opened(Arcade, "letters", save=path)
    assert (arcade.game.sound, arcade.start("banana").sound) == (True, False)
    choose(arcade, "sound", True)
    assert (arcade.game.sound, arcade.start("mahjong").sound) == (True, True)
    arcade.start("letters").set_state({"sound": False})
    assert (arcade._header.state["settings"]["sound"], arcade.start("banana").sound) == (False, False)
    arcade = opened(Arcade, "letters", save=path)
    assert not arcade.game.sound
    ask(arcade, "mode", mode="ladder")
    assert not arcade.game.sound


def test_patterns_quality_and_boosters_are_remembered(opened, path):
    arcade = opened(Arcade, "banana", save=path)
    choose(arcade, "patterns", True)
    choose(arcade, "quality", "low")
    arcade.game.working_boosters = True
    arcade.game.restart()
    arcade = opened(Arcade, "tetris", save=path)
    assert (arcade.game.patterns, arcade.game.quality, arcade.start("banana").working_boosters) == (True, "low", True)
    ask(arcade, "mode", mode="ladder")
    assert arcade.game.snapshot() == generate("banana", 1, 1).game


@pytest.mark.parametrize("is_saved", [False, True])
def test_each_set_of_house_rules_keeps_its_own_game_and_best_score(opened, path, is_saved):
    arcade = opened(Arcade, "tetris", save=path if is_saved else None)
    Page(usual := arcade.game).press("hard_drop")
    left = usual.snapshot()
    choose(arcade, "tetris.preview", 3)
    choose(arcade, "tetris.hold", True)
    game = arcade.game.snapshot()
    assert (usual.comm, game.moves_made, len(game.coming), game.can_hold) == (None, 0, 3, True)
    Page(arcade.game).press("resume", "hard_drop")
    score = arcade.game.score
    arcade.game.restart()
    assert (arcade._header.state["best"], arcade._header.state["ruled"]) == ({"tetris": score}, ["tetris"])
    assert arcade._store.progress.best == {"tetris hold=true preview=3": score}
    ask(arcade, "mode", mode="ladder")
    assert arcade.game.snapshot() == generate("tetris", 1, 1).game
    choose(arcade, "tetris.preview", 1)
    choose(arcade, "tetris.hold", False)
    assert (arcade.start("tetris").snapshot(), arcade._header.state["best"]) == (left, {})


def test_two_arcades_keep_each_others_settings_and_their_own_rules(opened, path):
    first, second = (opened(Arcade, "tetris", save=path) for _ in range(2))
    game = second.game
    choose(first, "tetris.ghost", True)
    first.close()
    choose(second, "patterns", True)
    assert second.start("tetris") is game
    second.close()
    assert json.loads(path.read_text())["settings"] == {"tetris.ghost": True, "patterns": True}


def test_a_setting_that_makes_no_sense_is_passed_over(opened, path):
    opened(Arcade, "banana", save=path).close()
    odd = {"tetris.preview": 9, "tetris.hold": 1, "banana.ghost": True, "sound": "loud", "new": 2}
    path.write_text(json.dumps(json.loads(path.read_text()) | {"settings": odd}))
    arcade = opened(Arcade, "tetris", save=path)
    choose(arcade, "tetris.ghost", [])
    state = arcade._header.state
    assert (state["ruled"], state["notice"], arcade.start("banana").sound) == ([], "", False)
