"""The gallery that shows one game at a time."""

import base64
import io
from functools import cache, partial
from typing import Any

import traitlets
from PIL import Image, ImageOps, features

from nbgames import registry
from nbgames.history.files import PathLike
from nbgames.history.progress import Progress
from nbgames.pictures.pen import Box
from nbgames.pictures.pillow import stamp
from nbgames.pictures.sprites import text_sprite
from nbgames.puzzles.generating import GRADES, daily_id, generate
from nbgames.rules.game import Game
from nbgames.running import author
from nbgames.session.autosave import Autosave
from nbgames.widgets import bundle
from nbgames.widgets.course import Course, Slot
from nbgames.widgets.game import GameWidget, session_of
from nbgames.widgets.game_box import GameBox, Header

COVER = (400, 200)  # pixels, which is twice a card's usual size
MODES = ("free", "ladder", "today")
RUNGS = 5  # puzzles of each grade in a ladder


@cache
def _cover(entry: registry.Entry) -> bytes:
    """A game's picture for its card: a screenshot for the five, or else its flat picture."""
    if entry.name in registry.GAMES:
        return (bundle.STATIC / "arcade" / "covers" / f"{entry.name}.webp").read_bytes()
    ImageOps.fit(entry.rules_class()(0).to_image(), COVER).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _card(entry: registry.Entry) -> dict[str, str]:
    return {"name": entry.name, "title": entry.title, "cover": base64.b64encode(_cover(entry)).decode()}


def _poster() -> Image.Image:
    """The row of cards as one picture."""
    width, height = (length // 2 for length in COVER)
    poster = Image.new("RGB", ((width + 4) * len(registry.GAMES) + 4, height + 36), "#151a28")
    for index, game in enumerate(registry.GAMES.values()):
        left = 4 + index * (width + 4)
        if features.check("webp"):  # a Pillow for the browser may be built without it
            poster.paste(Image.open(io.BytesIO(_cover(game))).resize((width, height)), (left, 4))
        stamp(poster, [text_sprite(Box(left, height + 6, width, 26), game.title, 15, "#ffffff", weight=400)])
    return poster


def _new_widget(entry: registry.Entry, assists: bool) -> GameWidget[Any]:
    rules = entry.rules_class()
    # A user's `setup` gets a time limit, since after a click on its card there is no cell to interrupt.
    make = entry.widget_class() if entry.name in registry.GAMES else author.limited(rules, rules).widget
    widget: GameWidget[Any] = make(assists=assists)
    return widget


def _ladder(name: str) -> list[str]:
    return [f"{name}-{grade}-{rung}" for grade in range(1, GRADES + 1) for rung in range(1, RUNGS + 1)]


class _Cards(Header):
    cards: Any = traitlets.Any().tag(sync=True)


class Arcade(GameBox):
    """A gallery of the games, with free play, a ladder of puzzles and today's puzzle for each.

    Choosing one pauses the one before, which is kept as it is.

    Args:
        name: The game to begin with, by its short name. A rules class of your own gets a card beside the five.
            By default it is where `save` was left, or else BlockDrop 3D.
        save: A file that keeps games in progress, best scores and solved puzzles. With none, nothing is written.
        assists: With `False`, no game or puzzle has undo, hints or autoplay.

    Attributes:
        game: The widget of the game that is being played, to script as any other.
    """

    _header: _Cards | None

    def __init__(
        self, name: str | type[Game] | None = None, save: PathLike | None = None, *, assists: bool = True
    ) -> None:
        entry = None if name is None else registry.find(name)
        self._set_up(save, assists)
        place = self._store.progress.place
        self._mode = place["mode"] if entry is None and place.get("mode") in MODES else "free"
        entry = entry or registry.GAMES.get(place.get("game", ""), registry.GAMES["blockdrop"])
        self._entries, self._name = registry.GAMES | {entry.name: entry}, entry.name
        self._games: dict[registry.Entry, GameWidget[Any]] = {}
        self._autosaves: dict[registry.Entry, Autosave] = {}
        self._courses: dict[str, Course] = {}  # by the id of the first puzzle
        self._choose(self._name, self._mode)
        self._open("arcade/arcade.js", "arcade/arcade.css", header=_Cards, cards=self._cards(self._entries))

    def start(self, name: str | type[Game]) -> GameWidget[Any]:
        """Switch to free play of the game with this short name or rules class, and return its widget."""
        if self._header is None:
            raise RuntimeError("this Arcade is closed; make a new one")
        entry = registry.find(name)
        self._header.cards = self._cards(self._entries | {entry.name: entry})
        self._entries[entry.name] = entry
        self._go(entry.name, "free")
        return self.game

    @staticmethod
    def _cards(entries: dict[str, registry.Entry]) -> list[dict[str, str]]:
        return [_card(entry) for entry in entries.values()]

    def _choose(self, name: str, mode: str) -> None:
        self._name, self._mode = name, mode if name in registry.GAMES else "free"
        self._store.add(Progress(place={"game": self._name, "mode": self._mode}))
        self._course: Course | None = None
        if self._mode != "free":
            ids = _ladder(name) if self._mode == "ladder" else [daily_id(name)]
            if ids[0] not in self._courses:
                slots = [Slot(each, each, partial(generate, each)) for each in ids]
                self._courses[ids[0]] = Course(slots, self._store, self._refresh, self.assists)
            self._course = self._courses[ids[0]]

    def _go(self, name: str, mode: str) -> None:
        before = self._name, self._mode
        try:
            self._choose(name, mode)
            # Another arcade may have played on since this one showed that game.
            if shown_before := self._course or self._autosaves.get(self._entries[name]):
                shown_before.resume_if_newer()
            self._refresh()
        except BaseException:  # a user's game could not start, so the old one is still shown
            self._choose(*before)
            raise

    def _current_game(self) -> GameWidget[Any]:
        if self._course is not None:
            return self._course.widget
        entry = self._entries[self._name]
        if entry not in self._games or self._games[entry].comm is None:
            if entry in self._games:  # the user has closed its widget, which ends that game
                self._autosaves[entry].discard_game()
            widget = _new_widget(entry, self.assists)
            self._autosaves[entry] = Autosave(
                self._store, session_of(widget), entry.name, is_puzzle=False, on_result=self._update_header
            )
            self._games[entry] = widget
        return self._games[entry]

    def _header_fields(self) -> dict[str, Any]:
        progress, has_puzzles = self._store.progress, self._name in registry.GAMES
        return {
            "chosen": self._name,
            "mode": self._mode if has_puzzles else None,
            "best": progress.best,
            "climbed": len(progress.solved.intersection(_ladder(self._name))),
            "rungs": GRADES * RUNGS,
            "today": has_puzzles and daily_id(self._name) in progress.solved,
            "strip": self._course and self._course.strip(),
        }

    def _handle_button(self, message: dict[str, Any]) -> None:
        if message.get("do") == "game" and message.get("name") in self._entries:
            self._go(message["name"], self._mode)
        elif message.get("do") == "mode" and message.get("mode") in MODES:
            self._go(self._name, message["mode"])
        elif self._course is not None:
            self._course.handle_button(message)

    def _close_games(self) -> None:
        for widget in self._games.values():
            widget.close()
        for course in self._courses.values():
            course.close()

    def _poster(self) -> Image.Image:
        return _poster()

    def __repr__(self) -> str:
        return "<Arcade: run this cell in a notebook to play>"
