"""The size and the heading of an own game's flat picture."""

import pytest
from PIL import Image, ImageChops

from nbgames import GridGame, Replay, pictures
from nbgames.pictures.pen import Box
from nbgames.pictures.sizes import fitted, fitted_places
from nbgames.rules import Goal
from tests.own.students import variant


class Plain(GridGame):
    hidden_state = ()

    def setup(self, size=(4, 4)):
        self.rows, self.columns = size

    def actions(self):
        return ["turn", "win"]

    def apply(self, action):
        self.rows, self.columns = (self.columns, self.rows) if action == "turn" else (self.rows, self.columns)
        if action == "win":
            self.win()

    def cell(self, row, column):
        return "gold"


def changed(game, other):
    return ImageChops.difference(game.to_image(), other.to_image()).getbbox()


@pytest.mark.parametrize(("size", "pixels"), [((4, 4), (480, 536)), ((11, 41), (888, 320)), ((41, 11), (360, 800))])
def test_the_picture_has_the_boards_shape(size, pixels):
    game = Plain(size=size)
    assert game.to_image().size == pixels
    assert pictures.places(game)[0, 0].width >= 17


def test_the_end_and_the_caption_are_above_the_board():
    game = Plain()
    captioned = variant(Plain, name="Plain", caption=lambda self: "7 mines left" * 20)()
    for other in game.after("win"), captioned:
        assert changed(game, other)[3] <= pictures.places(game)[0, 0].y


def test_a_score_of_0_is_shown_only_if_the_goal_names_it():
    def corner(**goal):
        return pictures.draw(Plain(**goal), ()).crop((300, 0, 480, 60)).getcolors(999)

    assert len(corner()) == len(corner(goal=Goal(moves=3))) == 1 < len(corner(goal=Goal(score=3)))


def test_a_grid_that_changes_its_shape_has_a_gif_and_a_page(tmp_path):
    replay = Replay(Plain(size=(2, 6)), ["turn", "win"])
    replay.to_gif(tmp_path / "turn.gif")
    with Image.open(tmp_path / "turn.gif") as gif:
        assert (gif.size, gif.n_frames) == ((replay[0].to_image().width, replay[1].to_image().height), 3)
    assert "2 moves · Won" in replay.to_html()


def test_the_places_follow_a_picture_that_is_fitted():
    picture = Image.new("RGB", (100, 400))
    picture.paste("red", (40, 80, 80, 120))
    assert fitted_places({"a": Box(20, 40, 20, 20)}, picture, (200, 200), 2) == {"a": Box(47.5, 20, 10, 10)}
    assert fitted(picture, (200, 200)).getpixel((105, 50)) == (255, 0, 0)
