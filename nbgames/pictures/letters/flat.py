"""The flat picture of Falling Letters: the widget's well and preview, with a header and a panel like the page's."""

from collections.abc import Sequence

from PIL.Image import Image

from nbgames.pictures.letters import art
from nbgames.pictures.pen import MONO, SERIF, Box, Pen
from nbgames.pictures.pillow import render, stamp
from nbgames.pictures.sprites import Sprite, end_card, mark_sprite
from nbgames.rules import LettersGame
from nbgames.rules.events import Cell
from nbgames.rules.goals import goal_of
from nbgames.rules.letters.game import empty_slots, standing
from nbgames.rules.letters.well import HEIGHT, WIDTH
from nbgames.rules.marks import Mark

SIZE = (496, 512)
_WELL, _NEXT, _WORDS = Box(16, 48, 280, 448), Box(320, 56, 80, 80), Box(320, 144, 152, 344)
_CARD, _BORDER, _GREY, _VIOLET = "#e0ded9", "#cdccc7", "#555955", "#5340c8"
_ROW, _ROWS = 28, 11
_CELL = _WELL.width / WIDTH


def draw(game: LettersGame, marks: Sequence[Mark], card: bool = True, scale: int = 1) -> Image:
    counters = {"LEVEL": str(game.level), "WORDS": word_count(game, len(game.spelled)), "SCORE": str(game.score)}
    words = enumerate(reversed(game.spelled[-_ROWS:]))
    sprites = [
        Sprite(_page, Box(0, 0, *SIZE), (game.dictionary.built_in,)),
        *(Sprite(_counter, Box(270 + 70 * index, 8, 66, 34), pair) for index, pair in enumerate(counters.items())),
        *(Sprite(_word, Box(_WORDS.x + 8, _WORDS.y + 22 + _ROW * index, 136, _ROW), word) for index, word in words),
    ]
    image = render(sprites, SIZE, "#e7e4df", scale)
    well = [art.BACKDROP, *art.settled_sprites(game.well)]
    if game.end_reason is None:
        well += art.slot_sprites(empty_slots(game, right=False))
        well += art.faint_ghost_sprites(game.target("hard_drop")) + art.piece_sprites(game.piece)
    well += [mark_sprite(art.cell_box(*mark.place), mark) for mark in marks]
    stamp(image, well, (_WELL.x * scale, _WELL.y * scale), scale * _CELL / art.CELL)
    preview = art.preview_sprites(game.next_piece)
    stamp(image, preview, (_NEXT.x * scale, _NEXT.y * scale), scale * _NEXT.width / art.PREVIEW)
    stamp(image, end_card(_WELL, game, f"Score {game.score}") * card, scale=scale)
    return image


def places(game: LettersGame) -> dict[Cell, Box]:
    corner = _WELL._replace(width=_CELL, height=_CELL)
    return {
        (row, column): corner.moved(column * _CELL, row * _CELL) for row in range(HEIGHT) for column in range(WIDTH)
    }


def word_count(game: LettersGame, count: int) -> str:
    """The header's figure after so many words. With a goal, the way to the next level would be taken for that."""
    if goal := goal_of(game):
        return f"{count}/{goal.words}" if goal.words else f"{count}"
    return "{}/{}".format(*standing(count)[1:])


def _page(pen: Pen, width: float, height: float, built_in: bool) -> None:
    pen.circle(28, 25, 12, art.WELL)
    pen.text("F", 28, 25, 13, art.IVORY, family=SERIF, weight=400)
    pen.text("Falling Letters", 48, 25, 20, art.WELL, align="left", family=SERIF, weight=400)
    pen.box(Box(266, 8, 214, 34), 4, stroke=_BORDER)
    pen.box(Box(312, 48, 168, 448), 6, "#d8d6d0")
    for box, fill in ((_NEXT, art.WELL), (Box(406, 56, 66, 80), _CARD), (_WORDS, _CARD)):
        pen.box(box, 6, fill, _BORDER)
    for words, y, color in (("NEXT", 67, "#b6b6b3"), ("WORDS SPELLED", 156, _GREY)):
        pen.text(words, 328, y, 9, color, align="left", family=MONO, weight=400)
    for words, y, size in (("3+" if built_in else "Word", 88, 18), ("letters" if built_in else "list", 107, 14)):
        pen.text(words, 439, y, size, _VIOLET, family=SERIF, weight=400)


def _counter(pen: Pen, width: float, height: float, label: str, value: str) -> None:
    pen.text(label, width / 2, 9, 9, _GREY, family=MONO, weight=400)
    pen.text(value, width / 2, 24, 14, art.WELL, family=SERIF, weight=400, room=width)


def _word(pen: Pen, width: float, height: float, word: str, score: int) -> None:
    pen.box(Box(0, 0, width, 1), fill=_BORDER)
    pen.text(word, 0, 15, 15, art.WELL, align="left", family=SERIF, weight=400, room=width - 34)
    pen.text(f"+{score}", width, 15, 10, _VIOLET, align="right", family=MONO, weight=400, room=32)
