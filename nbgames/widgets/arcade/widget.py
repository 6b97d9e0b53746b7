"""The arcade: which game and mode are chosen, and what its menu shows."""

from datetime import date
from typing import Any

import ipywidgets
import traitlets
from PIL.Image import Image

from nbgames import registry
from nbgames.history.files import PathLike
from nbgames.history.progress import Progress
from nbgames.rules.game import Game
from nbgames.widgets.arcade import covers, puzzles
from nbgames.widgets.arcade.free_play import FreePlay, bests_of
from nbgames.widgets.arcade.races import RIVALS, Races
from nbgames.widgets.arcade.settings import Settings
from nbgames.widgets.course import Course
from nbgames.widgets.game import GameWidget
from nbgames.widgets.game_box import GameBox, Header, auto_pause
from nbgames.widgets.racing.race import Race
from nbgames.widgets.results import clock_text

MODES = ("free", "ladder", "today", "race")
_STYLES = ("arcade/arcade.css", "arcade/classics.css", "arcade/settings.css", "arcade/layouts.css")


class _Menu(Header):
    cards: Any = traitlets.Any().tag(sync=True)
    classics: Any = traitlets.Any().tag(sync=True)


class Arcade(GameBox):
    """A gallery of the games, with free play, a ladder of puzzles, today's puzzle and races for each of the five.

    The classics stand beneath them, for free play. Choosing a game pauses the one before, which is kept as it is.

    Args:
        name: The game to begin with, by its short name or its class. A rules class of your own gets a card beside
            the five. By default it is where `save` was left, or else BlockDrop 3D.
        save: A file that keeps games in progress, best scores, solved puzzles and settings. With none, nothing is
            written.
        assists: With `False`, no game or puzzle has undo, hints or autoplay.

    Attributes:
        game: The widget of the game that is being played, to script as any other. In a race, the first player's.
    """

    _header: _Menu | None

    def __init__(
        self, name: str | type[Game] | None = None, save: PathLike | None = None, *, assists: bool = True
    ) -> None:
        entry = None if name is None else registry.find(name)
        self._set_up(save, assists)
        place = self._store.progress.place
        mode = place["mode"] if entry is None and place.get("mode") in MODES else "free"
        self._entries = registry.GAMES | registry.classics()
        entry = entry or self._entries.get(place.get("game", ""), registry.GAMES["blockdrop"])
        self._entries[entry.name] = entry
        self._settings = Settings(self._store, self._share_settings)
        self._free_play = FreePlay(self._store, self._settings, self._update_header, self.assists)
        self._courses: dict[str, Course] = {}  # by the id of the first puzzle
        self._races = Races(self._settings)
        self._race: Race | None = None
        self._rival = place["rival"] if place.get("rival") in RIVALS else RIVALS[0]
        self._choose(entry.name, mode)
        classics = [covers.card(each) for each in registry.classics().values()]
        self._open("arcade/arcade.js", *_STYLES, header=_Menu, cards=self._cards(self._entries), classics=classics)
        self.add_class("nbg-sound-scope")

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
        """Those of the first row, which has the five and the user's own."""
        classics = registry.classics()
        return [covers.card(entry) for name, entry in entries.items() if name not in classics]

    def _choose(self, name: str, mode: str) -> None:
        self._name, self._mode, self._day = name, mode if name in registry.GAMES else "free", date.today()
        self._store.add(Progress(place={"game": self._name, "mode": self._mode}))
        self._course = self._course_of(name, self._day) if self._mode in ("ladder", "today") else None

    def _course_of(self, name: str, day: date) -> Course:
        is_daily = self._mode == "today"
        slots = [puzzles.of_the_day(name, day)] if is_daily else puzzles.ladder(name)

        def after_win() -> str:
            return puzzles.streak_text(puzzles.streak(name, day, self._store.progress.solved)) if is_daily else ""

        if slots[0].key not in self._courses:
            self._courses[slots[0].key] = Course(slots, self._store, self._refresh, self.assists, after_win)
        return self._courses[slots[0].key]

    def _go(self, name: str, mode: str) -> None:
        before = self._name, self._mode
        try:
            self._choose(name, mode)
            # Another arcade may have played on since this one showed that game.
            if self._course is not None:
                self._course.resume_if_newer()
            elif self._mode == "free":
                self._free_play.resume_if_newer(self._entries[name])
            self._refresh()
        except BaseException:  # a user's game could not start, so the old one is still shown
            self._choose(*before)
            raise

    def _refresh(self) -> None:
        super()._refresh()
        self._free_play.close_replaced()
        self._races.leave_all_but(self._race)

    def _current_game(self) -> GameWidget[Any]:
        entry = self._entries[self._name]
        race = self._races.race(entry, self._rival) if self._mode == "race" else None
        if race is not None:
            boards = list(race.games.values())
        else:
            boards = [self._free_play.widget(entry) if self._course is None else self._course.widget]
        self._race = race
        for board in boards:
            self._settings.apply(board, is_free_play=self._mode == "free")
        return boards[0]

    def _shown(self) -> ipywidgets.Widget:
        return self.game if self._race is None else self._race

    def _share_settings(self) -> None:
        """One board's own switch is that of a race's other boards too."""
        for board in [] if self._race is None else self._race.games.values():
            self._settings.apply(board, is_free_play=False)
        self._update_header()

    def _header_fields(self) -> dict[str, Any]:
        progress, name, has_puzzles = self._store.progress, self._name, self._name in registry.GAMES
        keys = {each: self._settings.key(entry) for each, entry in list(self._entries.items()) if bests_of(each)}
        rungs = [slot.key for slot in puzzles.ladder(name)]
        strip = self._course and self._course.strip()
        if strip and self._mode == "today":
            strip["streak"] = puzzles.streak_text(puzzles.streak(name, self._day, progress.solved))
        return {
            "chosen": name,
            "title": self._entries[name].title,
            "mode": self._mode if has_puzzles else None,
            "best": {each: progress.best[key] for each, key in keys.items() if key in progress.best},
            "times": {each: clock_text(progress.times[key]) for each, key in keys.items() if key in progress.times},
            "ruled": [each for each, key in keys.items() if key != each],
            "climbed": len(progress.solved.intersection(rungs)),
            "rungs": len(rungs),
            "today": has_puzzles and puzzles.of_the_day(name, self._day).key in progress.solved,
            "strip": strip,
            "rival": self._rival,
            "settings": self._settings.describe(self._entries[name], self.game),
        }

    def _handle_button(self, message: dict[str, Any]) -> None:
        if message.get("do") == "game" and message.get("name") in self._entries:
            self._go(message["name"], self._mode)
        elif message.get("do") == "mode" and message.get("mode") in MODES:
            self._go(self._name, message["mode"])
        elif message.get("do") == "rival" and message.get("rival") in RIVALS:
            self._rival = message["rival"]
            self._store.add(Progress(place={"rival": self._rival}))
            self._refresh()
        elif message.get("do") == "set":
            self._set(str(message.get("name")), message.get("value"))
        elif self._course is not None:
            self._course.handle_button(message)

    def _set(self, name: str, value: object) -> None:
        before = self.game
        self._settings.set(name, value)
        self._refresh()
        if self.game is not before:  # the player is still in the panel
            auto_pause(self.game)

    def _close_games(self) -> None:
        self._free_play.close()
        self._races.close()
        for course in self._courses.values():
            course.close()

    def _poster(self) -> Image:
        return covers.poster()

    def __repr__(self) -> str:
        return "<Arcade: run this cell in a notebook to play>"
