"""The file behind `save=`: games in progress, bests, solved puzzles and settings. docs/formats.md describes it."""

import json
import os
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from nbgames._extras import IN_BROWSER
from nbgames.history.assists import UNAIDED, Assists, as_field, read_field
from nbgames.history.files import write_whole
from nbgames.rules.errors import FormatError, short_repr
from nbgames.rules.fields import MAX_JSON_CHARACTERS, Field, check_size

FORMAT = "nbgames-progress"
VERSION = 3
LOCK_TIMEOUT = 2.0  # seconds to wait for another kernel's write
_RESERVE = 100_000  # characters and values that games must leave free, for later best scores and solved puzzles

Setting = bool | int | str


class SavedGame(NamedTuple):
    """A game in progress.

    Attributes:
        game: The document of `to_json`.
        assists: The help that its player has had.
        played: When the last move was made, by `time.time()`.
        ms: How long it has been played, if that is known.
    """

    game: dict[str, Any]
    assists: Assists
    played: float
    ms: int | None = None

    def is_after(self, played: float) -> bool:
        """A time in the future comes from a wrong clock. It must not keep later games from being saved."""
        return played < self.played <= time.time()


@dataclass
class Progress:
    """All that a file holds, or a change to that.

    Attributes:
        games: By a game's name and house rules for free play, and else by the puzzle's key.
        best: The best score of each game's free play.
        solved: The puzzles' keys.
        place: Where the arcade was left: its `game`, its `mode`, the `rival` of its races, and a level by its game.
        times: The shortest win of each game's free play, in milliseconds.
        settings: Those of the arcade's that a player has set.
        visited: The keys of the puzzles that were turned to, the latest last.
    """

    games: dict[str, SavedGame] = field(default_factory=dict)
    best: dict[str, float] = field(default_factory=dict)
    solved: set[str] = field(default_factory=set)
    place: dict[str, str] = field(default_factory=dict)
    times: dict[str, int] = field(default_factory=dict)
    settings: dict[str, Setting] = field(default_factory=dict)
    visited: tuple[str, ...] = ()

    def merged(self, later: "Progress") -> "Progress":
        """Both together, with the better of two scores or times. Of two games, places or settings, `later` counts."""
        again = set(later.visited)
        return Progress(
            self.games | later.games,
            self.best | {key: max(score, self.best.get(key, score)) for key, score in later.best.items()},
            self.solved | later.solved,
            self.place | later.place,
            self.times | {key: min(ms, self.times.get(key, ms)) for key, ms in later.times.items()},
            self.settings | later.settings,
            (*(key for key in self.visited if key not in again), *later.visited),
        )

    def renamed(self, keys: Mapping[str, str]) -> "Progress":
        """With each solved puzzle and game under its new key, unless that key has a game already."""
        games = {keys.get(key, key): entry for key, entry in self.games.items() if keys.get(key) not in self.games}
        return replace(self, games=games, solved={keys.get(key, key) for key in self.solved})


class ProgressFile:
    """A file that other kernels may write too. One that cannot be read is never written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._cache = b"", Progress()  # the bytes last read or written, and what they hold

    def read(self) -> Progress:
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_JSON_CHARACTERS + 1)
        except FileNotFoundError:
            return self._cache[1]  # if the file was moved away, a new one starts from what it held
        return self._parse_cached(data)

    def _parse_cached(self, data: bytes) -> Progress:
        if data != self._cache[0]:
            self._cache = data, _parse(data) if data else Progress()  # an empty file has nothing to lose
        return self._cache[1]

    def update(self, change: Callable[[Progress], Progress]) -> Progress:
        """Change what the file holds now, and return the whole."""
        if IN_BROWSER:
            return self._update_in_place(change)
        from filelock import FileLock

        self.read()  # raises for a file that is not ours, before a lock file is put beside it
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=LOCK_TIMEOUT):
            data, whole = _serialize(change(self.read()))
            if data != self._cache[0] or not self.path.exists():
                write_whole(self.path, data)
                self._cache = data, whole
        return whole

    def _update_in_place(self, change: Callable[[Progress], Progress]) -> Progress:
        """In JupyterLite each call on a file is a slow request, during which no key is heard. This makes only two.

        A file there is fetched whole when it is opened, and stored whole when it is closed, so no write is ever half
        done. A lock would outlive a page that is closed while it writes.
        """
        try:
            file = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o666)
        except FileNotFoundError:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            file = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            old = os.read(file, MAX_JSON_CHARACTERS + 1)
            data, whole = _serialize(change(self._parse_cached(old) if old else self._cache[1]))
            data = data.ljust(len(old))  # cutting the file short would store it half written
            os.lseek(file, 0, os.SEEK_SET)
            os.write(file, data)
            self._cache = data, whole
        finally:
            os.close(file)
        return whole


def has_room(progress: Progress) -> bool:
    """Whether a file can hold this, with room to spare for later best scores and solved puzzles."""
    try:
        check_size(_as_json(progress) + "," * _RESERVE, "progress")
    except FormatError:
        return False
    return True


def _serialize(progress: Progress) -> tuple[bytes, Progress]:
    """A file's bytes, and what they are read back as."""
    data = _as_json(progress).encode()
    try:
        return data, _parse(data)
    except FormatError as error:
        raise OSError(f"it could not be read again: {error}") from None


def _as_json(progress: Progress) -> str:
    lists: dict[str, int] = {}
    document = {
        "format": FORMAT,
        "version": VERSION,
        "best": progress.best,
        "times": progress.times,
        "solved": sorted(progress.solved),
        "visited": progress.visited,
        "settings": progress.settings,
        "place": progress.place,
        "games": {key: _write_entry(entry, lists) for key, entry in progress.games.items()},
        "lists": list(lists),
    }
    return json.dumps(document, separators=(",", ":"))


def _write_entry(entry: SavedGame, lists: dict[str, int]) -> dict[str, Any]:
    """A word list goes into `lists`, which numbers them, so that the file holds each only once."""
    game, dictionary = entry.game, entry.game.get("dictionary")
    if isinstance(dictionary, dict) and isinstance(words := dictionary.get("words"), str):
        game = game | {"dictionary": {"list": lists.setdefault(words, len(lists))}}
    times = {"played": entry.played} | ({} if entry.ms is None else {"ms": entry.ms})
    return {"game": game, **times, "assisted": entry.assists != UNAIDED, **as_field(entry.assists)}


def _parse(data: bytes) -> Progress:
    if len(data) > MAX_JSON_CHARACTERS:
        raise FormatError(f"the file is larger than the limit of {MAX_JSON_CHARACTERS:,} bytes")
    saved = Field.parse(data, "progress")
    version = saved.check_format(FORMAT, VERSION)
    games, best, place = saved["games"], saved["best"], saved["place"]
    lists = [words.text() for words in saved["lists"].each()] if "lists" in saved.names() else []
    progress = Progress(
        {key: _read_entry(games[key], lists) for key in games.names()},
        {name: best[name].number() for name in best.names()},
        {key.text() for key in saved["solved"].each()},
        {name: place[name].text() for name in place.names()},
    )
    if version >= 3:
        times, settings = saved["times"], saved["settings"]
        progress.times = {key: times[key].integer() for key in times.names()}
        progress.settings = {name: _read_setting(settings[name]) for name in settings.names()}
        progress.visited = tuple(key.text() for key in saved["visited"].each())
    return progress


def _read_setting(saved: Field) -> Setting:
    if not isinstance(saved.value, Setting):
        saved.fail(f"expected true, false, a whole number or text, found {short_repr(saved.value)}")
    return saved.value


def _read_entry(saved: Field, lists: list[str]) -> SavedGame:
    """The game stays a document until it is resumed, since its class may not be defined before then."""
    game = saved["game"]
    if "dictionary" in game.names() and "list" in game["dictionary"].names():
        game.value["dictionary"] = {"words": lists[game["dictionary"]["list"].integer(0, len(lists) - 1)]}
    played = saved["played"].number() if "played" in saved.names() else 0
    ms = saved["ms"].integer() if "ms" in saved.names() else None
    return SavedGame(game.value, read_field(saved) if saved["assisted"].flag() else UNAIDED, played, ms)
