"""The gallery that shows one game at a time."""

import base64
import io
from functools import cache
from typing import Any

import ipywidgets
import traitlets
from PIL import Image, ImageOps

from nbgames import pictures, registry
from nbgames.pictures import paint
from nbgames.widgets import bundle
from nbgames.widgets.game import GameWidget
from nbgames.widgets.still import with_still
from nbgames.widgets.traits import option
from nbgames.widgets.wire import Uncopied, WireWidget

COVER = (400, 200)  # pixels, which is twice a card's usual size


@cache
def _cover(name: str) -> bytes:
    """A game's picture for its card, as WebP: a screenshot if it has one, or else its flat picture."""
    path = bundle.STATIC / "arcade" / "covers" / f"{name}.webp"
    if path.exists():
        return path.read_bytes()
    ImageOps.fit(registry.find(name).rules_class()(0).to_image(), COVER).save(file := io.BytesIO(), "WEBP")
    return file.getvalue()


def _poster() -> Image.Image:
    """The row of cards as one picture."""
    width, height = (length // 2 for length in COVER)
    poster = Image.new("RGB", ((width + 4) * len(registry.GAMES) + 4, height + 36), "#151a28")
    for index, game in enumerate(registry.GAMES.values()):
        left = 4 + index * (width + 4)
        poster.paste(Image.open(io.BytesIO(_cover(game.name))).resize((width, height)), (left, 4))
        paint.text(poster, (left + width // 2, height + 19), game.title, 15, "#ffffff", anchor="mm")
    return poster


class _Cards(WireWidget):
    cards: Any = traitlets.Any().tag(sync=True)
    chosen = option(traitlets.Unicode())

    def __init__(self) -> None:
        self._prepare()
        self.cards = [
            {"name": name, "title": game.title, "cover": base64.b64encode(_cover(name)).decode()}
            for name, game in registry.GAMES.items()
        ]
        self._open([], bundle.front_end("arcade/arcade.js", "arcade/arcade.css"))


class Arcade(Uncopied, ipywidgets.VBox):  # type: ignore[misc]
    """A gallery of the games. Choosing one pauses the one before, which is kept as it is.

    Args:
        name: The game to begin with.

    Attributes:
        game: The widget of the game that is being played, to script as any other.
    """

    game: GameWidget[Any]
    _cards: _Cards | None = None
    _game_is = "its game's"

    def __init__(self, name: str = "blockdrop") -> None:
        self.game = registry.find(name).widget_class()()
        self._games = {name: self.game}
        self._cards = cards = _Cards()
        cards.chosen = name
        cards.observe(lambda change: self._show(change.new), "chosen")
        super().__init__([cards, self.game])
        self.add_class("nbg-arcade-box")

    def start(self, name: str) -> GameWidget[Any]:
        """Switch to the game with this short name, and return its widget."""
        if self._cards is None:
            raise RuntimeError("this Arcade is closed; make a new one")
        self._cards.chosen = registry.find(name).name
        self._show(name)  # the one that is chosen already may have been closed
        return self.game

    def _show(self, name: str) -> None:
        if name not in self._games or self._games[name].comm is None:
            self._games[name] = registry.find(name).widget_class()()
        old, self.game = self.game, self._games[name]
        self.children = (self._cards, self.game)
        if old is not self.game and old.comm is not None:
            old._set_aside()

    def close(self) -> None:
        """Free the gallery and its games."""
        cards, self._cards = self._cards, None
        if cards is not None:
            super().close()
            for child in (cards, *self._games.values(), self.layout):
                child.close()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        still = {"text/plain": repr(self), "image/png": pictures.png(_poster())}
        return with_still(super()._repr_mimebundle_(**kwargs), still, self._cards._id if self._cards else "")

    def __repr__(self) -> str:
        return "<Arcade: run this cell in a notebook to play>"
