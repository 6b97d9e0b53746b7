"""The arcade's mode "Race". `python -m benchmarks races` measures its paces."""

import json

import ipycanvas  # noqa: F401 (it makes one widget of its own, for good)
import ipywidgets

from nbgames import Arcade, Race
from nbgames.widgets.arcade.races import TRACKS, rival_agent
from tests.games import each_of_the_five
from tests.widgets.boxes import ask


def racing(opened, name, **options):
    arcade = opened(Arcade, name, **options)
    ask(arcade, "mode", mode="race")
    return arcade, arcade.children[1]


@each_of_the_five
def test_each_game_has_a_race_with_a_goal_and_the_arcades_game_is_the_players_board(opened, name):
    arcade, race = racing(opened, name)
    assert (list(race.games), race.status, arcade.game) == (["You", "Easy agent"], "ready", race.games["You"])
    assert arcade.game.snapshot().goal == TRACKS[name].options["goal"]
    race.advance(15_000)
    assert race.games["Easy agent"].moves_made > 0


def test_the_easy_agent_of_falling_letters_needs_more_pieces_than_the_hard_one():
    players = {pace: rival_agent("letters", pace)[0] for pace in ("easy", "hard")}
    with Race("letters", players, 1, clock="manual", moves_per_second=10, **TRACKS["letters"].options) as race:
        race.advance(2000)
        assert race.winner == "hard"


def test_a_race_under_way_waits_and_the_others_are_freed(opened):
    instances = set(ipywidgets.widgets.widget._instances)
    arcade, easy = racing(opened, "banana")
    easy.advance(1000)
    ask(arcade, "rival", rival="friend")
    unstarted = arcade.children[1]
    assert (list(unstarted.games), easy.status) == (["Player 1", "Player 2"], "paused")
    ask(arcade, "rival", rival="easy")
    assert (arcade.children[1], unstarted.comm) == (easy, None)
    arcade.game.close()
    ask(arcade, "rival", rival="easy")
    assert (easy.comm, arcade.children[1].status) == (None, "ready")
    assert arcade.start("banana") is arcade.children[1]
    arcade.close()
    assert set(ipywidgets.widgets.widget._instances) == instances


def test_a_race_has_the_settings_and_leaves_only_its_rival_in_the_file(opened, tmp_path):
    arcade, _ = racing(opened, "tetris", save=tmp_path / "progress.json", assists=False)
    ask(arcade, "rival", rival="hard")
    ask(arcade, "set", name="tetris.hold", value=True)
    race = arcade.children[1]
    arcade.game.patterns = True
    assert (race.status, [(game.patterns, game.snapshot().can_hold) for game in race.games.values()]) == (
        "ready",
        [(True, True)] * 2,
    )
    race.advance(1)
    while arcade.game.status == "playing":
        arcade.game.act("hard_drop")
    arcade.close()
    held = json.loads((tmp_path / "progress.json").read_text())
    assert (held["best"], held["games"]) == ({}, {})
    assert list(opened(Arcade, save=tmp_path / "progress.json").children[1].games) == ["You", "Hard agent"]
