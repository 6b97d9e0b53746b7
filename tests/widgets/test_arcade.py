import ipycanvas  # noqa: F401 (it makes one widget of its own, for good)
import ipywidgets
import pytest

import nbgames
from nbgames import registry
from tests.games import play_moves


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


def test_a_saved_arcade_shows_its_cards_as_a_picture():
    arcade = nbgames.Arcade()
    assert arcade._repr_mimebundle_()[0]["image/png"].startswith(b"\x89PNG")
    arcade.close()
