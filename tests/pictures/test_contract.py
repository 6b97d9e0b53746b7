"""What the flat picture of every game promises."""

import io

import pytest
from PIL import Image, ImageChops

from tests.games import FOR_TWO, GRID_GAMES, SAMPLES, each_game, finish, new, play_moves


def changed(image, other):
    """The box around all pixels that differ, or `None`."""
    return ImageChops.difference(image, other).getbbox()


@each_game
def test_each_position_has_its_own_picture_of_one_size(name):
    game = new(name)
    images = [
        game.to_image(),
        (new(name, 8) if name in GRID_GAMES else new(name, board=SAMPLES[name].board)).to_image(),
    ]
    play_moves(game, 1)
    images.append(game.to_image())
    finish(game)
    images.append(game.to_image())
    assert {(image.mode, image.size) for image in images} == {("RGB", images[0].size)}
    deals_look_alike = name in (*FOR_TWO, "classics.Minesweeper")
    assert len({image.tobytes() for image in images}) == 4 - deals_look_alike


@each_game
def test_a_picture_shows_nothing_that_is_hidden(name):
    game = new(name)
    play_moves(game, 2)
    assert not changed(game.sample_hidden(1).to_image(), game.to_image())


@each_game
def test_a_bare_game_shows_as_its_picture(name):
    game = new(name)
    assert not changed(Image.open(io.BytesIO(game._repr_png_())), game.to_image())


@each_game
def test_a_mark_changes_only_its_own_place_and_only_that_picture(name):
    game, place = new(name), SAMPLES[name].place
    plain = game.to_image()
    marked = [game.to_image(marks) for marks in ([place], {place: "red"}, {place: "<b>é→</b>" * 9}, {place: 1.5})]
    parts = min(16, game.rows * game.columns) if name in GRID_GAMES else 40
    for image in marked:
        left, top, right, bottom = changed(image, plain)
        assert (right - left) * (bottom - top) < plain.width * plain.height / parts
    assert len({image.tobytes() for image in marked}) == 4
    assert not changed(game.to_image(), plain)


@each_game
def test_a_mark_off_the_board_is_refused(name):
    with pytest.raises(ValueError, match=r"of the board|on the table"):
        new(name).to_image([SAMPLES[name].bad_place])


@each_game
def test_the_end_of_a_game_is_shown(name):
    game = new(name)
    finish(game)
    going_on = game.copy()
    going_on.end_reason, going_on.status = None, "playing"
    card = (
        ImageChops.difference(game.to_image(), going_on.to_image()).convert("L").point(lambda level: 255 * (level > 0))
    )
    least = 1_500 if name in FOR_TWO else 5_000 if name in GRID_GAMES else 10_000  # a line of text, a plate or a card
    assert card.histogram()[255] > least
