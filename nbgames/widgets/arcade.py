"""The gallery that shows one game at a time."""

import base64
import io
from functools import cache
from typing import Any

import ipywidgets
import traitlets
from PIL import Image, ImageOps

from nbgames import pictures, registry
from nbgames.pictures.pen import Box
from nbgames.pictures.pillow import stamp
from nbgames.pictures.sprites import text_sprite
from nbgames.rules.game import Game
from nbgames.widgets import bundle
from nbgames.widgets.game import GameWidget
from nbgames.widgets.panel import Panel, refuse_copy
from nbgames.widgets.still import with_still

COVER = (400, 200)  # pixels, which is twice a card's usual size


@cache
def _cover(entry: registry.Entry) -> bytes:
    """A game's picture for its card, as WebP: a screenshot for the five, or else its flat picture."""
    if entry.name in registry.GAMES:
        return (bundle.STATIC / "arcade" / "covers" / f"{entry.name}.webp").read_bytes()
    ImageOps.fit(entry.rules_class()(0).to_image(), COVER).save(file := io.BytesIO(), "WEBP")
    return file.getvalue()


def _card(entry: registry.Entry) -> dict[str, str]:
    return {"name": entry.name, "title": entry.title, "cover": base64.b64encode(_cover(entry)).decode()}


def _poster() -> Image.Image:
    """The row of cards as one picture."""
    width, height = (length // 2 for length in COVER)
    poster = Image.new("RGB", ((width + 4) * len(registry.GAMES) + 4, height + 36), "#151a28")
    for index, game in enumerate(registry.GAMES.values()):
        left = 4 + index * (width + 4)
        poster.paste(Image.open(io.BytesIO(_cover(game))).resize((width, height)), (left, 4))
        stamp(poster, [text_sprite(Box(left, height + 6, width, 26), game.title, 15, "#ffffff", weight=400)])
    return poster


class _Cards(Panel):
    cards: Any = traitlets.Any().tag(sync=True)
    chosen = traitlets.Unicode().tag(sync=True)


class Arcade(ipywidgets.VBox):
    """A gallery of the games. Choosing one pauses the one before, which is kept as it is.

    Args:
        name: The game to begin with, by its short name. A rules class of your own gets a card beside the five.

    Attributes:
        game: The widget of the game that is being played, to script as any other.
    """

    game: GameWidget[Any]
    _cards: _Cards | None = None

    __reduce_ex__ = __copy__ = __deepcopy__ = refuse_copy

    def __init__(self, name: str | type[Game] = "blockdrop") -> None:
        entry = registry.find(name)
        self._entries = registry.GAMES | {entry.name: entry}
        self._games: dict[registry.Entry, GameWidget[Any]] = {}
        self.game = self._widget(entry.name)
        cards = [_card(entry) for entry in self._entries.values()]
        self._cards = _Cards("arcade/arcade.js", "arcade/arcade.css", cards=cards, chosen=entry.name)
        self._cards.observe(lambda change: self._show(change.new), "chosen")
        super().__init__([self._cards, self.game])
        self.add_class("nbg-arcade-box")

    def start(self, name: str | type[Game]) -> GameWidget[Any]:
        """Switch to the game with this short name or rules class, and return its widget."""
        if self._cards is None:
            raise RuntimeError("this Arcade is closed; make a new one")
        entry = registry.find(name)
        self._cards.cards = [_card(each) for each in (self._entries | {entry.name: entry}).values()]
        self._entries[entry.name] = entry
        self._show(entry.name)
        self._cards.chosen = entry.name
        return self.game

    def _widget(self, name: str) -> GameWidget[Any]:
        entry = self._entries[name]
        if entry not in self._games or self._games[entry].comm is None:
            self._games[entry] = entry.widget_class()() if name in registry.GAMES else entry.rules_class()().widget()
        return self._games[entry]

    def _show(self, name: str) -> None:
        old, self.game = self.game, self._widget(name)
        self.children = (self._cards, self.game)
        if old is not self.game and old.comm is not None:
            old._session.change(lambda: old._session.set_pause(old._session.pause or "auto"))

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
