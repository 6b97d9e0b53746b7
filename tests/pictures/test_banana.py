"""The flat picture of Banana Merge."""

from itertools import combinations
from math import dist

import pytest
from PIL import ImageChops, ImageColor

from nbgames.pictures.banana.blocks import BLOCK_STYLES, short_value
from nbgames.rules import BananaGame


def picture(board, marks=None):
    return BananaGame(0, board=board).to_image(marks)


def test_each_colour_has_its_own_symbol_and_stands_apart_from_the_others():
    assert len({peel.symbol for peel in BLOCK_STYLES.values()}) == 7
    assert min(dist(*pair) for pair in combinations([ImageColor.getrgb(p.face) for p in BLOCK_STYLES.values()], 2)) > 50


@pytest.mark.parametrize("color", BLOCK_STYLES)
def test_a_block_is_drawn_in_its_colour_where_a_mark_on_its_cell_goes(color):
    empty, block = picture(""), picture(f". . {color}12 . . . .\n. . . . . . .")
    box = ImageChops.difference(empty, block).getbbox()
    assert box == pytest.approx(ImageChops.difference(empty, picture("", [(8, 2)])).getbbox(), abs=2)
    left, top, _, bottom = box
    seen = block.getpixel((left + 4, (top + bottom) // 2 - 2))
    assert min(BLOCK_STYLES, key=lambda other: dist(seen, ImageColor.getrgb(BLOCK_STYLES[other].face))) == color


def test_large_values_are_shortened_to_fit_a_block():
    assert [short_value(value) for value in (12, 6144, 12_288, 3 * 10**6, 10**12)] == ["12", "6144", "12k", "3M", "1T"]
