"""The colours of a game's players."""

from functools import lru_cache

from PIL import ImageColor

from nbgames.pictures.sprites import blend, luminance
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.looks import read_color

LEAST_LUMINANCE = 0.28  # which gives a contrast of over 4.5 with the dark panels


def player_color(player: str) -> str | None:
    """The colour that a player's name stands for, if any."""
    return read_color(player.replace(" ", ""))


@lru_cache(maxsize=256)
def readable(color: str | None) -> str:
    """A colour, lightened until it can be read on a dark panel. A grey would look disabled, so it gives white."""
    if color is None or len(set(ImageColor.getrgb(color))) == 1:
        return "#ffffff"
    shades = (blend(color, "#ffffff", step / 20) for step in range(21))
    return next(shade for shade in shades if luminance(shade) >= LEAST_LUMINANCE)


def in_focus(game: Game) -> str | None:
    """Who is to move, or has won. After a tie it is nobody."""
    return engine(game).player if game.end_reason is None else engine(game).winner
