import ipywidgets
import pytest

import nbgames
from nbgames import catalog


def test_the_arcade_keeps_one_game_at_a_time_and_frees_all():
    registry = ipywidgets.widgets.widget._instances
    before = set(registry)
    arcade = nbgames.Arcade("letters")
    for name, entry in catalog.GAMES.items():
        old = arcade.game
        assert isinstance(arcade.start(name), entry.widget_class())
        assert arcade.children[1] is arcade.game
        assert old.comm is None
    with pytest.raises(ValueError, match="'chess' is not a game"):
        arcade.start("chess")
    arcade.close()
    assert set(registry) == before


def test_a_saved_arcade_shows_its_cards_as_a_picture():
    arcade = nbgames.Arcade()
    assert arcade._repr_mimebundle_()["image/png"].startswith(b"\x89PNG")
    arcade.close()
