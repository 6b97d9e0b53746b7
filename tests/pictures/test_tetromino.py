"""The flat pictures of BlockDrop 3D and Tetris."""

import pytest
from PIL import ImageColor

from nbgames.pictures.tetromino.flat import CELL, COLORS, MARGIN
from tests.games import new

both = pytest.mark.parametrize("name", ["blockdrop", "tetris"])


def color_at(image, row, column):
    return image.getpixel((MARGIN + column * CELL + CELL // 2, MARGIN + row * CELL + CELL * 2 // 3))


def side_colors(game):
    image = game.to_image()
    return {color for _, color in image.crop((MARGIN + 10 * CELL, 100, *image.size)).getcolors(10**5)}


@both
def test_blocks_and_the_falling_piece_have_their_colours(name):
    image = new(name, board="IOTSZJL#..", pieces="T").to_image()
    assert [color_at(image, 19, column) for column in range(8)] == [ImageColor.getrgb(COLORS[s]) for s in "IOTSZJL#"]
    assert color_at(image, 0, 4) == ImageColor.getrgb(COLORS["T"])
    assert max(color_at(image, 19, 9)) < 50


@pytest.mark.parametrize(("name", "ghost", "preview"), [("blockdrop", True, False), ("tetris", False, True)])
def test_blockdrop_draws_a_ghost_and_tetris_a_preview(name, ghost, preview):
    game = new(name, pieces="IZ")
    image = game.to_image()
    assert (color_at(image, 19, 4) != color_at(image, 19, 0)) == ghost
    assert (ImageColor.getrgb(COLORS["Z"]) in side_colors(game)) == preview


def test_a_cell_above_the_top_is_not_drawn():
    game = new("blockdrop", pieces="I")
    margin = (0, 0, MARGIN + 10 * CELL, MARGIN)
    before = game.to_image().crop(margin)
    game.act("rotate_ccw")
    assert game.to_image().crop(margin) == before
