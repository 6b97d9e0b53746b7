"""How the games look: the sprites of the 2D games, and every game's flat Pillow picture."""

import base64
import io
from typing import Any

from PIL.Image import Image

from nbgames import registry
from nbgames.pictures.goal import with_goal
from nbgames.pictures.pen import Box
from nbgames.rules.game import Game
from nbgames.rules.marks import Mark, read_marks


def to_image(game: Game, marks: Any = None) -> Image:
    """The RGB picture of what a player sees. All pictures of one game have one size, unless its grid changes."""
    return with_goal(draw(game, () if marks is None else read_marks(marks, game)), game)


def uncovered(game: Game) -> Image:
    """The same, without the card that lies on the board once the game is over."""
    return with_goal(draw(game, (), card=False), game)


def draw(game: Game, marks: tuple[Mark, ...], card: bool = True, scale: int = 1) -> Image:
    """The game's own picture, without a goal. With a `scale` of 2 it has twice the pixels each way."""
    image: Image = registry.load(registry.find(type(game)).picture)(game, marks, card, scale)
    return image


def places(game: Game) -> dict[Any, Box]:
    """Where each cell or tile that can carry a mark lies in `draw`'s picture."""
    boxes: dict[Any, Box] = registry.load(registry.find(type(game)).places)(game)
    return boxes


def png(image: Image) -> bytes:
    """The picture as the bytes of a PNG file."""
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()


def data_url(data: bytes, kind: str = "png") -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
