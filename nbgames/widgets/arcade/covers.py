"""The pictures of the arcade's cards."""

import base64
import io
from functools import cache

from PIL import Image, ImageOps, features

from nbgames import registry
from nbgames.pictures.pen import Box
from nbgames.pictures.pillow import stamp
from nbgames.pictures.sprites import text_sprite
from nbgames.widgets import bundle

COVER = (400, 200)  # pixels, which is twice a card's usual size
CLASSIC_COVER = (112, 112)


@cache
def _cover(entry: registry.Entry) -> bytes:
    """A game's picture for its card: a file for the five and the classics, or else its flat picture."""
    if entry.name in registry.GAMES | registry.classics():
        return (bundle.STATIC / "arcade" / "covers" / f"{entry.name}.webp").read_bytes()
    ImageOps.fit(entry.rules_class()(0).to_image(), COVER).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def card(entry: registry.Entry) -> dict[str, str]:
    return {"name": entry.name, "title": entry.title, "cover": base64.b64encode(_cover(entry)).decode()}


def poster() -> Image.Image:
    """The row of cards as one picture."""
    width, height = (length // 2 for length in COVER)
    row = Image.new("RGB", ((width + 4) * len(registry.GAMES) + 4, height + 36), "#151a28")
    for index, game in enumerate(registry.GAMES.values()):
        left = 4 + index * (width + 4)
        if features.check("webp"):  # a Pillow for the browser may be built without it
            row.paste(Image.open(io.BytesIO(_cover(game))).resize((width, height)), (left, 4))
        stamp(row, [text_sprite(Box(left, height + 6, width, 26), game.title, 15, "#ffffff", weight=400)])
    return row
