"""A goal in a flat picture."""

from PIL import Image

from nbgames.pictures.pen import Box
from nbgames.pictures.pillow import stamp
from nbgames.pictures.sprites import text_sprite
from nbgames.rules.game import Game
from nbgames.rules.goals import figures, goal_view, pieces_text

_LINE = 22
_LOW = 400  # pixels


def with_goal(picture: Image.Image, game: Game) -> Image.Image:
    """The picture under a band with the game's goal, if it has one. It shrinks, so that the size stays.

    A low picture would become too small, so the band adds to its height.
    """
    if (view := goal_view(game)) is None:
        return picture
    (width, height), band = picture.size, 3 * _LINE + 8
    left = height if height < _LOW else height - band
    image = Image.new("RGB", (width, left + band), "#151a28")
    small = picture.resize((width * left // height, left), Image.Resampling.LANCZOS)
    image.paste(small, ((width - small.width) // 2, band))
    lines = [
        (view["text"], 17, "#ffffff", 800),
        (", ".join(figures(view)), 14, "#5fe08a" if game.status == "won" else "#ffe08a", 400),
        (pieces_text(view) * (game.end_reason is None), 14, "#c9d5ec", 400),
    ]
    for index, (words, size, color, weight) in enumerate(lines):
        if words:
            stamp(image, [text_sprite(Box(8, 4 + index * _LINE, width - 16, _LINE), words, size, color, weight=weight)])
    return image
