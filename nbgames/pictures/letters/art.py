"""How the well of Falling Letters and the things in it look. A cell is 40 units wide."""

from collections.abc import Iterable
from functools import lru_cache

from nbgames.pictures.pen import MONO, SERIF, Box, Pen
from nbgames.pictures.sprites import Sprite
from nbgames.rules.letters.pieces import POSES, LetterPiece
from nbgames.rules.letters.spelling import letter_value
from nbgames.rules.letters.well import HEIGHT, WIDTH, LetterWell

CELL = 40
PREVIEW = 96
WELL, DOT, GHOST = "#182422", "#2e3b38", "#7fc79a"
IVORY, VIOLET = "#f6f3ec", "#6f5ce6"

_SMALL_CELL = 21
_FLASH = "#ffe9a3"


def colors(tile: str) -> tuple[str, str, str]:
    """A tile's face, its bottom edge and its ink."""
    return (VIOLET, "#4d3cb8", "#ffffff") if tile.endswith("*") else (IVORY, "#c4bfb1", WELL)


def cell_box(row: float, column: float) -> Box:
    return Box(CELL * column + 1, CELL * row + 1, CELL - 2, CELL - 2)


def tile_sprite(row: float, column: int, tile: str, alpha: float = 1, scale: float = 1) -> Sprite:
    return Sprite(_tile, cell_box(row, column), (tile,), alpha, scale)


def flash_sprite(row: int, column: int, tile: str, alpha: float, scale: float) -> Sprite:
    """A tile of a word, lit up."""
    return Sprite(_lit_tile, cell_box(row, column), (tile,), alpha, scale)


def points_sprite(row: float, column: float, words: str, alpha: float) -> Sprite:
    """A label around this place, kept inside the well."""
    width = 10 * len(words) + 18
    x = min(max(4, CELL * (column + 0.5) - width / 2), CELL * WIDTH - width - 4)
    return Sprite(_points, Box(x, max(4, CELL * row + 7), width, 26), (words,), alpha)


def ghost_sprites(cells: Iterable[tuple[int, int]]) -> list[Sprite]:
    return [Sprite(_ghost, cell_box(*cell)) for cell in sorted(cells)]


def faint_ghost_sprites(cells: Iterable[tuple[int, int]]) -> list[Sprite]:
    """For a flat picture, where marks show other moves. It is small and hollow, since a mark fills its cell."""
    return [Sprite(_faint_ghost, cell_box(*cell)) for cell in sorted(cells)]


def slot_sprites(cells: Iterable[tuple[int, int]]) -> list[Sprite]:
    """Where the letters of a word to practise are still to go."""
    return [Sprite(_slot, cell_box(*cell)) for cell in cells]


def missed_sprite(row: int, column: int, tile: str, alpha: float) -> Sprite:
    return Sprite(_lettered, cell_box(row, column), (tile[0], "#f3b9ae", "#c9796b", "#6d1a10"), alpha)


def piece_sprites(piece: LetterPiece) -> list[Sprite]:
    return [tile_sprite(*cell, tile) for cell, tile in sorted(zip(piece.cells, piece.tiles, strict=True))]


@lru_cache(maxsize=16)
def settled_sprites(well: LetterWell) -> tuple[Sprite, ...]:
    return tuple(tile_sprite(*cell, well.tile(cell)) for cell in well.cells())


def preview_sprites(piece: LetterPiece) -> list[Sprite]:
    """The piece in miniature, in the middle of the room under the label."""
    cells, height, width = POSES[piece.position.shape][0]
    left, top = (PREVIEW - _SMALL_CELL * width + 1) / 2, (PREVIEW - _SMALL_CELL * height) / 2 + 7
    side = _SMALL_CELL - 1.5
    return [
        Sprite(_small_tile, Box(left + _SMALL_CELL * column, top + _SMALL_CELL * row, side, side), (tile,))
        for (row, column), tile in zip(cells, piece.tiles, strict=True)
    ]


def _well(pen: Pen, width: float, height: float) -> None:
    whole = Box(0, 0, width, height)
    pen.box(whole, 6, WELL)
    dot = max(1.2, 1 / pen.scale)  # never less than a device pixel
    for row in range(HEIGHT):
        for column in range(WIDTH):
            pen.circle(CELL * (column + 0.5), CELL * (row + 0.5), dot, DOT)
    with pen.inside(whole, 6), pen.shadow("#000000b0", 22, 4):
        pen.box(whole.grown(11), 16, None, "#000000", 20)  # lies outside: only its shadow falls in


BACKDROP = Sprite(_well, Box(0, 0, CELL * WIDTH, CELL * HEIGHT))


def _slab(pen: Pen, width: float, height: float, face: str, edge: str) -> None:
    radius = 3 * width / (CELL - 2)
    pen.box(Box(0, height / 2, width, height / 2), radius, edge)
    pen.box(Box(0, 0, width, height * 0.935), radius, face)


def _lettered(pen: Pen, width: float, height: float, letter: str, face: str, edge: str, ink: str) -> None:
    _slab(pen, width, height, face, edge)
    # Accents and wide letters of other alphabets must stay on the tile.
    pen.text(letter, width / 2, height * 0.48, 22, ink, family=SERIF, weight=400, room=width - 8)
    value = str(letter_value(letter))
    pen.text(value, width - 2.5, height - 7.5, 8, ink + "d0", align="right", family=MONO, weight=400)


def _tile(pen: Pen, width: float, height: float, tile: str) -> None:
    _lettered(pen, width, height, tile[0], *colors(tile))


def _lit_tile(pen: Pen, width: float, height: float, tile: str) -> None:
    face, edge = ("#c9bfff", "#9585f2") if tile.endswith("*") else (_FLASH, "#dcb95a")
    _lettered(pen, width, height, tile[0], face, edge, WELL)


def _small_tile(pen: Pen, width: float, height: float, tile: str) -> None:
    face, edge, ink = colors(tile)
    _slab(pen, width, height, face, edge)
    pen.text(tile[0], width / 2, height * 0.5, 13, ink, family=SERIF, weight=400, room=width - 3)


def _slot(pen: Pen, width: float, height: float) -> None:
    pen.box(Box(0, 0, width, height), 3, "#2c3c38")
    pen.box(Box(7, height - 8, width - 14, 1.6), 0, "#8fa39c")


def _ghost(pen: Pen, width: float, height: float) -> None:
    with pen.dashed(5, 3.6):
        pen.box(Box(0, 0, width, height).grown(-1.5), 3, GHOST + "14", GHOST, 1.4)


def _faint_ghost(pen: Pen, width: float, height: float) -> None:
    """Each dash is drawn by itself, since Pillow would make a dashed line solid."""
    inset, dash = 5, (width - 10) / 7
    for along in (inset + dash * step for step in (0, 2, 4, 6)):
        for side in (inset, width - inset - 1.4):
            pen.box(Box(along, side, dash, 1.4), 0, GHOST + "a0")
            pen.box(Box(side, along, 1.4, dash), 0, GHOST + "a0")


def _points(pen: Pen, width: float, height: float, words: str) -> None:
    pen.box(Box(0, 0, width, height), height / 2, VIOLET)
    pen.text(words, width / 2, height / 2, 16, IVORY, family=MONO, weight=400, room=width - 12)
