"""Pictures kept as patches."""

import io
from itertools import accumulate

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageStat

from nbgames import pictures
from nbgames.pictures.film import Film, cuts
from nbgames.pictures.own.marks import spots
from nbgames.pictures.pen import Box
from nbgames.rules.marks import Mark
from tests.games import each_game, new, play_moves


def played_back(film, room=10**9):
    sheets = [Image.open(io.BytesIO(sheet)) for sheet in film.sheets(room)]
    image = Image.new("RGB", (film.columns[-1], film.rows[-1]))
    for steps, patches in film.frames:
        for spot, patch in zip(accumulate(steps), patches, strict=True):
            row, column = divmod(spot, len(film.columns) - 1)
            (left, right), (top, bottom) = film.columns[column : column + 2], film.rows[row : row + 2]
            sheet, down = sheets[patch // film.per_sheet], patch % film.per_sheet * film.side
            image.paste(sheet.crop((0, down, right - left, down + bottom - top)), (left, top))
        yield image.copy()


@pytest.mark.slow
@each_game
def test_a_film_gives_back_each_picture_exactly(name):
    game, drawn = new(name), []
    for _ in range(3):
        drawn.append(pictures.draw(game, ()))
        play_moves(game, 1)
    film = Film(*cuts(drawn[0].size, pictures.places(game).values(), 1))
    for picture in drawn:
        film.add(picture)
    assert list(played_back(film)) == drawn


@pytest.mark.slow
@each_game
def test_a_place_is_where_its_mark_is_drawn(name):
    game = new(name)
    place, box = list(pictures.places(game).items())[-1]
    changed = ImageChops.difference(pictures.draw(game, ()), pictures.draw(game, (Mark(place, "#ff00ff", ""),)))
    left, top, right, bottom = changed.getbbox()
    if name == "classics.Hex":  # its cells are shapes off the grid, and a mark's box lies within the outline
        [box] = (spot.box for spot in spots(game.view(), pictures.places(game)[0, 0], [Mark(place, "#ff00ff", "")]))
        assert min(box.x - left, box.y - top, right - box.right, bottom - box.bottom) >= 0
    else:
        inset = 5 if name in ("classics.SlidingPuzzle", "classics.TicTacToe") else 4  # it grows with the cell
        assert (left, top, right, bottom) == pytest.approx((box.x, box.y, box.right, box.bottom), abs=inset)


@pytest.mark.slow
@each_game
def test_a_picture_of_twice_the_size_shows_the_same(name):
    game = new(name)
    play_moves(game, 3)
    difference = ImageChops.difference(pictures.draw(game, (), scale=2).reduce(2), pictures.draw(game, ()))
    assert max(ImageStat.Stat(difference).mean) < 4


def test_a_block_is_one_patch_wherever_it_lies_on_the_grid():
    cells = [Box(5 + 20 * column, 3, 20, 20) for column in range(4)]
    film = Film(*cuts((90, 30), cells, 1))
    for cell in cells:
        picture = Image.new("RGB", (90, 30))
        picture.paste("red", (cell.x + 2, 5, cell.right - 2, 21))
        film.add(picture)
    assert len({tuple(patches) for _, patches in film.frames[1:]}) == 1


def test_without_room_the_sheets_lose_colours_and_then_resolution():
    film = Film(*cuts((64, 64), [], 1))
    film.add(Image.fromarray(np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)))
    found = [Image.open(io.BytesIO(film.sheets(room)[0])) for room in (20_000, 8000, 3000)]
    assert [(sheet.mode, sheet.width) for sheet in found] == [("RGB", 16), ("P", 16), ("P", 8)]
