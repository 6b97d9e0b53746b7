"""The flat pictures of BlockDrop 3D and Tetris."""

import pytest
from PIL import ImageColor

from nbgames import pictures
from nbgames.pictures.tetromino.flat import CELL, COLORS, MARGIN, Layout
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


def kinds_in(image, box):
    found = {color for _, color in image.crop((box.x, box.y, box.right, box.bottom)).getcolors(10**5)}
    return {kind for kind in "IOTSZJL" if ImageColor.getrgb(COLORS[kind]) in found}


@both
@pytest.mark.parametrize(("rows", "columns"), [(10, 10), (6, 4), (19, 7)])
def test_a_smaller_well_has_each_of_its_cells_in_the_picture(name, rows, columns):
    game = new(name, rows=rows, columns=columns, board="Z" + "." * (columns - 2) + "J")
    image, places = game.to_image(), pictures.places(game)
    assert len(places) == rows * columns
    assert [kinds_in(image, places[rows - 1, column]) for column in (0, columns - 1)] == [{"Z"}, {"J"}]


@both
def test_the_panels_show_the_coming_pieces_and_the_held_one(name):
    game = new(name, preview=5, hold=True, pieces="TOOISZJLL")
    game.act("hold")
    game.act("hard_drop")
    image, layout = game.to_image(), Layout.of(game)
    assert (kinds_in(image, layout.coming), kinds_in(image, layout.held)) == (set("ISZJL"), {"T"})
    assert layout.held.bottom <= image.height - MARGIN


def test_a_game_keeps_its_look_under_the_other_games_rules():
    game = new("tetris", preview=0, ghost=True, pieces="IZ")
    assert game.to_image().getpixel((0, 0)) == new("tetris").to_image().getpixel((0, 0))
    assert ImageColor.getrgb(COLORS["Z"]) not in side_colors(game)
    assert color_at(game.to_image(), 19, 4) != color_at(game.to_image(), 19, 0)
