"""Games in progress, best scores and solved puzzles: held in memory, and written to a file soon after each change."""

import asyncio
import atexit
import os
import threading
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from nbgames.history.assists import Assists
from nbgames.history.files import PathLike
from nbgames.history.progress import Progress, ProgressFile, SavedGame, has_room
from nbgames.rules.errors import FormatError, short_repr
from nbgames.rules.fields import Field
from nbgames.rules.game import Game, same_rules
from nbgames.rules.position import lacking
from nbgames.rules.saving import from_document, to_document
from nbgames.running import has_threads

WRITE_DELAY = 0.2  # seconds for which changes are gathered into one write
RETRY_DELAY = 2.0  # seconds between tries, while the disk refuses

_Timer = threading.Timer | asyncio.TimerHandle

_stores_with_changes: "set[ProgressStore]" = set()  # open or closed, they hold something that is not written yet


@atexit.register
def _write_all() -> None:
    for store in list(_stores_with_changes):
        store.write()


class Snapshot(NamedTuple):
    """A game as its player left it.

    Attributes:
        game: `None` if it has ended or was given up.
        assists: The help that the player has had.
        played: When the last move was made, by `time.time()`.
        ms: How long it has been played, if that is known.
    """

    game: Game | None
    assists: Assists
    played: float
    ms: int | None = None


class ProgressStore:
    """The progress of one arcade or `Puzzles`. Of two games under one key, the one with the later move is kept.

    A failure never stops play: it becomes the `notice`, and the write is tried again.

    Args:
        path: The file, or `None` to keep things only in memory.
        on_change: Called, on any thread, after each write, which may have changed `progress` or `notice`.
    """

    def __init__(self, path: PathLike | None, on_change: Callable[[], None]) -> None:
        if path is not None and not isinstance(path, str | os.PathLike):
            raise TypeError(f'save must be the path of a file, such as "progress.json", not {short_repr(path)}')
        self._file = None if path is None else ProgressFile(Path(os.path.realpath(os.path.expanduser(path))))  # noqa: PTH111
        self.progress, self._unwritten = Progress(), Progress()
        self._games: dict[str, Snapshot] = {}  # those that were played through this store
        self._unwritten_keys: set[str] = set()  # these games are turned into JSON only at the next write
        self._new_keys: dict[str, str] = {}
        self._unloadable: dict[str, tuple[SavedGame, str]] = {}  # games in the file that cannot go on, and why
        self._unsavable: dict[str, str] = {}  # why some of `_games` are not in the file
        self._file_error, self._is_open = "", True
        self._lock, self._file_lock = threading.Lock(), threading.Lock()  # a move never waits for the second
        self._timer: _Timer | None = None
        self._on_change: Callable[[], None] = lambda: None
        self._read()
        self.write()
        if self.notice:
            warnings.warn(self.notice, stacklevel=4)
        self._on_change = on_change

    @property
    def notice(self) -> str:
        """What the player must be told about saving, or "" if all is well."""
        notices = [self._file_error, *self._unsavable.values(), *(why for _, why in list(self._unloadable.values()))]
        return next(filter(None, notices), "")

    def close(self) -> None:
        self._on_change, self._is_open = lambda: None, False
        self.write()

    def rename(self, keys: Mapping[str, str]) -> None:
        """Move what the file holds under each old key to its new key."""
        self._new_keys = {old: new for old, new in keys.items() if old != new}
        if (renamed := self.progress.renamed(self._new_keys)) != self.progress:
            self.progress = renamed
            self._write_soon()

    def add(self, change: Progress) -> None:
        """Record anything but a game in progress."""
        with self._lock:
            self.progress, self._unwritten = self.progress.merged(change), self._unwritten.merged(change)
        self._write_soon()

    def save_game(self, key: str, snapshot: Snapshot) -> None:
        with self._lock:
            self._games[key] = snapshot
            self._unwritten_keys.add(key)
        self._write_soon()

    def has_game(self, key: str) -> bool:
        """Whether a game is in progress under this key, as far as is known without reading the file."""
        ours = self._ours_if_newer(key)
        return key in self.progress.games if ours is None else ours.game is not None

    def _ours_if_newer(self, key: str) -> Snapshot | None:
        ours, saved = self._games.get(key), self.progress.games.get(key)
        return None if ours is None or (saved and saved.is_after(ours.played)) else ours

    def load_game(self, key: str, like: Game) -> Snapshot | None:
        """The newest game under this key, from memory or from the file. It must have the rules of `like`."""
        self._read()
        ours, saved = self._ours_if_newer(key), self.progress.games.get(key)
        # A class whose cell has been run again is another class. Its game comes from the file, which names the class.
        if ours is not None and (ours.game is None or type(ours.game) is type(like)):
            return ours
        if saved is None or self._file is None:
            return None
        try:
            game = _read_game(saved, like)
        except FormatError as error:
            what = f"The {type(like).__name__} in {self._file.path.name}"
            why = f"{what} cannot go on. It is set aside there, and this is a new one. ({error})"
            self._unloadable[key] = saved, why
            return None
        self._unloadable.pop(key, None)
        return Snapshot(game, saved.assists, saved.played, saved.ms)

    def write(self) -> None:
        """Merge all changes into the file now."""
        if (file := self._file) is None:
            return
        with self._file_lock:
            with self._lock:
                if self._timer is not None:
                    self._timer.cancel()
                games, change = {key: self._games[key] for key in self._unwritten_keys}, self._unwritten
                self._unwritten_keys, self._unwritten, self._timer = set(), Progress(), None
            is_written = self._try_update(file, partial(self._with_changes, change, games))
            with self._lock:
                if not is_written:
                    self._unwritten_keys.update(games)
                    self._unwritten = change.merged(self._unwritten)
                elif self._timer is None:
                    _stores_with_changes.discard(self)
        if not is_written and self._is_open:
            self._schedule_write(RETRY_DELAY)
        self._on_change()

    def _read(self) -> None:
        if self._file is None:
            return
        # A cell that is run again leaves its old store alive, perhaps with a move that is not written yet.
        for other in _stores_with_changes - {self}:
            if other._file is not None and other._file.path == self._file.path:
                other.write()
        with self._file_lock, suppress(FormatError, OSError):  # the next write meets the same error, and reports it
            self._merge_from_file(self._file.read().renamed(self._new_keys))

    def _merge_from_file(self, found: Progress) -> None:
        with self._lock:
            self.progress = replace(self.progress.merged(found).merged(self._unwritten), games=found.games)

    def _write_soon(self) -> None:
        if self._file is not None and not self._schedule_write(WRITE_DELAY):
            self.write()

    def _schedule_write(self, seconds: float) -> bool:
        """Returns whether a write is now scheduled."""
        with self._lock:
            _stores_with_changes.add(self)
            if self._timer is None:
                self._timer = _call_later(seconds, self.write)
            return self._timer is not None

    def _try_update(self, file: ProgressFile, change: Callable[[Progress], Progress]) -> bool:
        not_saved = f"Progress is not being saved: {file.path}"
        try:
            self._merge_from_file(file.update(change))
        except FormatError as error:
            self._file_error = f"{not_saved} cannot be read. Move it away to start anew. ({error})"
        except (OSError, NotImplementedError) as error:  # filelock raises the second on a disk that has no locks
            self._file_error = f"{not_saved} cannot be written ({getattr(error, 'strerror', None) or error})."
        else:
            self._file_error = ""
        return not self._file_error

    def _with_changes(self, change: Progress, games: dict[str, Snapshot], found: Progress) -> Progress:
        whole = found.renamed(self._new_keys).merged(change)
        for key, snapshot in games.items():
            self._unsavable.pop(key, None)
            if key not in whole.games or not whole.games[key].is_after(snapshot.played):
                try:
                    whole = self._with_game(whole, key, snapshot)
                except FormatError as error:
                    self._unsavable[key] = f"This game is not being kept: {error}"
        return whole

    def _with_game(self, progress: Progress, key: str, snapshot: Snapshot) -> Progress:
        games = dict(progress.games)
        old = games.pop(key, None)
        if key in self._unloadable and old is not None and old == self._unloadable[key][0]:
            # It stays in the file under a spare key, since its class may yet be mended.
            names = (f"{key}, set aside {number}" for number in count(1))
            games[next(name for name in names if name not in games)] = old
        if snapshot.game is not None:
            games[key] = SavedGame(to_document(snapshot.game), snapshot.assists, snapshot.played, snapshot.ms)
            if not has_room(replace(progress, games=games)):
                raise FormatError("the file has no room for it. Finish some of the games that you have begun.")
        return replace(progress, games=games)


def _call_later(seconds: float, work: Callable[[], None]) -> _Timer | None:
    """On a thread, or where there are none, on the event loop. With no loop either, it returns `None`."""
    if has_threads():
        timer = threading.Timer(seconds, work)
        timer.name, timer.daemon = "nbgames-progress", True
        timer.start()
        return timer
    try:
        return asyncio.get_running_loop().call_later(seconds, work)
    except RuntimeError:
        return None


def _read_game(saved: SavedGame, like: Game) -> Game:
    game = from_document(Field(saved.game, "its game"))
    if not same_rules(like, game):
        raise FormatError(f"it is a {type(game).__name__}")
    if names := lacking(game, like):
        raise FormatError(f"it was saved before its class had self.{names[0]}")
    return game
