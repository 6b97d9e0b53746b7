"""The flat picture of a user's own game: its board under a heading."""

from collections.abc import Sequence
from typing import Any

from PIL.Image import Image

from nbgames import registry
from nbgames.pictures import targets
from nbgames.pictures.own.board import ACCENT, BACKGROUND, PANEL, lay_out, layers, score_text
from nbgames.pictures.pen import Box, Pen
from nbgames.pictures.pillow import render
from nbgames.pictures.players import in_focus, player_color
from nbgames.pictures.sprites import Sprite, end_card, text_sprite
from nbgames.rules.engine import engine
from nbgames.rules.marks import Mark
from nbgames.rules.own.game import GridGame
from nbgames.rules.own.targets import by_move

SIZE = (480, 536)
_ROOM = Box(12, 64, 456, 460)


def draw(game: GridGame, marks: Sequence[Mark], card: bool = True, scale: int = 1) -> Image:
    at, score = lay_out(_ROOM, game.rows, game.columns), f"Score {score_text(game.score)}"
    sprites = [sprite for layer in layers(game.view(), at, marks) for sprite in layer]
    sprites.append(text_sprite(Box(20, 12, 270, 48), registry.find(type(game)).title, 28, "#ffffff", "left"))
    if engine(game).players:  # a card would cover the winning line
        sprites += _standing(game, score if game.score else "")
    else:
        sprites.append(text_sprite(Box(300, 12, 160, 48), score, 20, ACCENT, "right"))
        sprites += end_card(Box(0, 64, 480, 460), game, score) if card else []
    return render(sprites, SIZE, BACKGROUND, scale)


def _standing(game: GridGame, score: str) -> list[Sprite]:
    """Who is to move, or how the game has ended, with that player's colour if the name is one."""
    rules, is_over = engine(game), game.end_reason is not None
    dot = player_color(name) if (name := in_focus(game)) else None
    edge = None if not is_over else "#5fe08a" if name else "#9aa7cc"
    plate = Sprite(_plate, Box(296, 5 if score else 18, 172, 36), (rules.standing(), dot, edge))
    return [plate, text_sprite(Box(296, 42, 172, 22), score, 14, ACCENT)] if score else [plate]


def _plate(pen: Pen, width: float, height: float, words: str, dot: str | None, edge: str | None) -> None:
    pen.box(Box(0, 0, width, height).grown(-1), height / 2, PANEL, edge, 2)
    left = 20 if dot else 0
    if dot:
        pen.circle(height / 2 + 1, height / 2, 8, dot, "#ffffff", 1.5)
    pen.text(words, (left + width) / 2, height * 0.49, 18, edge or "#ffffff", room=width - left - 28)


def places(game: GridGame) -> dict[Any, Box]:
    at = lay_out(_ROOM, game.rows, game.columns)
    cells = {(row, column): at.box(row, column) for row in range(game.rows) for column in range(game.columns)}
    return cells | {move: targets.heart(at.placed(shapes[-1])) for move, shapes in by_move(game.view()).items()}
