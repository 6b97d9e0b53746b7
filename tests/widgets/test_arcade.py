import sys

import ipycanvas  # noqa: F401 (it makes one widget of its own, for good)
import ipywidgets
import pytest

import nbgames
from nbgames import registry
from tests.games import play_moves
from tests.own_games import LightsOut
from tests.widgets.boxes import ask


def test_the_arcade_shows_one_game_keeps_the_others_paused_and_frees_all():
    instances = ipywidgets.widgets.widget._instances
    before = set(instances)
    arcade = nbgames.Arcade("letters")
    left = {}
    for name, entry in registry.GAMES.items():
        old = arcade.game
        assert isinstance(arcade.start(name), entry.widget_class())
        assert arcade.children[1] is arcade.game
        assert old.status == "paused"
        play_moves(arcade.game, 2)
        left[name] = arcade.game, arcade.game.replay()
    for name in registry.GAMES:
        assert (arcade.start(name), arcade.game.replay(), arcade.game.status) == (*left[name], "paused")
    arcade.game.close()
    assert arcade.start("letters").snapshot().moves_made == 0
    with pytest.raises(ValueError, match="'chess' is not a game"):
        arcade.start("chess")
    arcade.close()
    assert set(instances) == before


def loops(game):
    while True:
        pass


@pytest.mark.parametrize(
    ("setup", "message"), [(loops, "LightsOut.setup was stopped"), (lambda game: sys.exit(), "exit")]
)
def test_a_card_whose_game_cannot_start_leaves_the_old_game_and_says_why(opened, monkeypatch, setup, message):
    arcade = opened(nbgames.Arcade, LightsOut)
    own, shown = arcade.game, arcade.start("mahjong")
    own.close()
    with monkeypatch.context() as patch:
        patch.setattr(LightsOut, "setup", setup)
        patch.setattr("nbgames.running.author.SECONDS", 0.05)
        ask(arcade, "game", name="LightsOut")
    arcade._update_header()
    assert (arcade.game, arcade._header.state["chosen"], message in str(shown.error)) == (shown, "mahjong", True)
    ask(arcade, "game", name="LightsOut")
    assert (type(arcade.game.snapshot()), arcade.game.status) == (LightsOut, "playing")


def test_a_saved_arcade_shows_its_cards_as_a_picture():
    arcade = nbgames.Arcade()
    assert arcade._repr_mimebundle_()[0]["image/png"].startswith(b"\x89PNG")
    arcade.close()
