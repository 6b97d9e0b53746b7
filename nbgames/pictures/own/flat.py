"""The flat picture of a user's own game: its board under a heading."""

import math
from collections.abc import Sequence
from typing import Any

from PIL.Image import Image

from nbgames import registry
from nbgames.pictures.lettering import shortened
from nbgames.pictures.own.board import ACCENT, BACKGROUND, PANEL, Layout, lay_out, layers, score_text
from nbgames.pictures.pen import Box, Pen
from nbgames.pictures.pillow import render
from nbgames.pictures.players import in_focus, player_color
from nbgames.pictures.sprites import ENDINGS, Sprite, text_sprite
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.marks import Mark
from nbgames.rules.own.game import GridGame

_HEADING = 64
_AROUND = 40, _HEADING + 32  # the pixels that lie beside a grid, and above and below it
_SQUARE, _WIDEST, _TALLEST = 440, 920, 704  # of a grid
_NARROWEST = 360  # of a picture, whose heading needs the room
_PLATE = 172
_EDGES = {"won": "#5fe08a", "lost": "#ff8f96", "tied": "#9aa7cc"}


def size_of(game: GridGame) -> tuple[int, int]:
    """The picture has the board's shape, and about one area for all. Video encoders want multiples of 8."""
    rows, columns = game.rows, game.columns
    cell = min(_SQUARE / math.sqrt(rows * columns), _WIDEST / columns, _TALLEST / rows)
    width, height = (8 * round((cell * count + more) / 8) for count, more in zip((columns, rows), _AROUND, strict=True))
    return max(_NARROWEST, width), height


def has_score(game: Game) -> bool:
    """Whether an own game's score means anything in this position."""
    goal = engine(game).goal
    return game.score != 0 or (goal is not None and goal.score is not None)


def layout_of(game: GridGame) -> Layout:
    width, height = size_of(game)
    return lay_out(Box(12, _HEADING, width - 24, height - _HEADING - 12), game.rows, game.columns)


def draw(game: GridGame, marks: Sequence[Mark], card: bool = True, scale: int = 1) -> Image:
    """The heading says how the game has ended, so there is no `card` to leave out."""
    view, size = game.view(), size_of(game)
    board = [sprite for layer in layers(view, layout_of(game), marks) for sprite in layer]
    return render(board + _heading(game, view.get("caption", ""), size[0]), size, BACKGROUND, scale)


def _heading(game: GridGame, caption: str, width: int) -> list[Sprite]:
    """The title and the plate, with the caption and the score under them. With no plate, the score has its place."""
    plate, score = _plate_of(game), f"Score {score_text(game.score)}" if has_score(game) else ""
    has_second_line = bool(caption or (plate and score))
    top = Box(20, 5 if has_second_line else 18, width - 40, 36)
    corner = top._replace(x=top.right - min(_PLATE, width * 0.4), width=min(_PLATE, width * 0.4))
    title = top._replace(width=top.width - corner.width - 10) if plate or score else top
    sprites = [_line(title, registry.find(type(game)).title, 28, "#ffffff")]
    under = Box(20, 42, top.width, 22)
    if plate:
        sprites.append(Sprite(_plate, corner, plate))
    if plate and score:
        sprites.append(text_sprite(under._replace(x=corner.x, width=corner.width), score, 14, ACCENT))
        under = under._replace(width=title.width)
    elif score:
        sprites.append(text_sprite(corner, score, 20, ACCENT, "right"))
    return [*sprites, _line(under, caption, 16, "#c3cdea")] if caption else sprites


def _line(box: Box, words: str, size: float, color: str) -> Sprite:
    """A long text gets smaller type, down to 12 pixels, and is then cut short."""
    size = max(12, min(size, box.width / (0.55 * max(1, len(words)))))
    return text_sprite(box, shortened(words, int(box.width / (0.45 * size)))[0], size, color, "left")


def _plate_of(game: GridGame) -> tuple[str, str | None, str | None] | None:
    """Who is to move or how the game has ended, that player's colour if the name is one, and the colour of an end."""
    rules, edge = engine(game), _EDGES.get(game.status)
    if rules.players:
        return rules.standing(), player_color(name) if (name := in_focus(game)) else None, edge
    return None if game.end_reason is None else (ENDINGS[game.end_reason].capitalize(), None, edge)


def _plate(pen: Pen, width: float, height: float, words: str, dot: str | None, edge: str | None) -> None:
    pen.box(Box(0, 0, width, height).grown(-1), height / 2, PANEL, edge, 2)
    left = 20 if dot else 0
    if dot:
        pen.circle(height / 2 + 1, height / 2, 8, dot, "#ffffff", 1.5)
    pen.text(words, (left + width) / 2, height * 0.49, 18, edge or "#ffffff", room=width - left - 28)


def places(game: GridGame) -> dict[Any, Box]:
    at = layout_of(game)
    return {(row, column): at.box(row, column) for row in range(game.rows) for column in range(game.columns)}
