"""Keeping games in progress, best scores and solved puzzles, in memory and soon after in a file."""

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
from nbgames.history.progress import Kept, Progress, ProgressFile, has_room
from nbgames.rules.errors import FormatError, short_repr
from nbgames.rules.fields import Field
from nbgames.rules.game import Game, from_document, same_rules
from nbgames.rules.position import lacking
from nbgames.rules.saving import to_document

DELAY = 0.2  # seconds for which moves are gathered into one writing
RETRY = 2.0  # seconds between tries, while the disk refuses

_behind: "set[Keeper]" = set()  # those with something that is not written yet, open or closed


@atexit.register
def _write_all() -> None:
    for keeper in list(_behind):
        keeper.write()


class Left(NamedTuple):
    """A game as it was left, or `None` if it has ended; the help that its player has had; and the last move's time."""

    game: Game | None
    assists: Assists
    played: float


class Keeper:
    """Of two games under one key, the one with the later move is kept.

    A failure never stops play: it becomes the `notice`, and the writing is tried again.

    Args:
        path: The file, or `None` to keep things only in memory.
        on_change: Called, on any thread, when `progress` or `notice` has changed by a writing.
    """

    def __init__(self, path: PathLike | None, on_change: Callable[[], None]) -> None:
        if path is not None and not isinstance(path, str | os.PathLike):
            raise TypeError(f'save must be the path of a file, such as "progress.json", not {short_repr(path)}')
        self._file = None if path is None else ProgressFile(Path(os.path.realpath(os.path.expanduser(path))))  # noqa: PTH111
        self.progress, self._unwritten = Progress(), Progress()
        self._games: dict[str, Left] = {}  # of this sitting
        self._moved: set[str] = set()  # since the last writing, which is when they become documents
        self._new_keys: dict[str, str] = {}
        self._stuck: dict[str, tuple[Kept, str]] = {}  # saved games that cannot go on, and why
        self._unkept: dict[str, str] = {}  # why games of this sitting are not in the file
        self._fault, self._is_open = "", True
        self._lock, self._writing = threading.Lock(), threading.Lock()
        self._timer: threading.Timer | asyncio.TimerHandle | None = None
        self._on_change: Callable[[], None] = lambda: None
        self._read()
        self.write()
        if self.notice:
            warnings.warn(self.notice, stacklevel=4)
        self._on_change = on_change

    @property
    def notice(self) -> str:
        notices = [self._fault, *self._unkept.values(), *(why for _, why in list(self._stuck.values()))]
        return next(filter(None, notices), "")

    def close(self) -> None:
        self._on_change, self._is_open = lambda: None, False
        self.write()

    def rename(self, keys: Mapping[str, str]) -> None:
        """What the file holds under these keys belongs under the new ones."""
        self._new_keys = {old: new for old, new in keys.items() if old != new}
        if (renamed := self.progress.renamed(self._new_keys)) != self.progress:
            self.progress = renamed
            self._write_soon()

    def note(self, change: Progress) -> None:
        with self._lock:
            self.progress, self._unwritten = self.progress.joined(change), self._unwritten.joined(change)
        self._write_soon()

    def keep(self, key: str, left: Left) -> None:
        with self._lock:
            self._games[key] = left
            self._moved.add(key)
        self._write_soon()

    def kept(self, key: str, like: Game) -> Left | None:
        """The newest game under this key, of this sitting or of another."""
        self._read()
        ours, saved = self._games.get(key), self.progress.games.get(key)
        is_ours_newer = ours is not None and not (saved and saved.is_after(ours.played))
        if ours is not None and is_ours_newer and (ours.game is None or type(ours.game) is type(like)):
            return ours
        if saved is None or self._file is None:
            return None
        try:
            game = from_document(Field(saved.game, "its game"))
            if not same_rules(like, game):
                raise FormatError(f"it is a {type(game).__name__}")
            if names := lacking(game, like):
                raise FormatError(f"it was saved before its class had self.{names[0]}")
        except FormatError as error:
            what = f"The {type(like).__name__} in {self._file.path.name}"
            self._stuck[key] = saved, f"{what} cannot go on. It is set aside there, and this is a new one. ({error})"
            return None
        self._stuck.pop(key, None)
        return Left(game, saved.assists, saved.played)

    def _read(self) -> None:
        if self._file is not None:
            for other in _behind - {self}:  # a cell that is run again leaves the last keeper alive
                if other._file is not None and other._file.path == self._file.path:
                    other.write()
            with self._writing, suppress(FormatError, OSError):  # each writing tells of these
                self._take(self._file.read().renamed(self._new_keys))

    def _take(self, found: Progress) -> None:
        with self._lock:
            self.progress = replace(self.progress.joined(found).joined(self._unwritten), games=found.games)

    def _write_soon(self) -> None:
        if self._file is not None and not self._write_in(DELAY):
            self.write()

    def _write_in(self, seconds: float) -> bool:
        """Say whether there is a timer to do it."""
        with self._lock:
            _behind.add(self)
            if self._timer is not None:
                return True
            self._timer = timer = threading.Timer(seconds, self.write)
        timer.name, timer.daemon = "nbgames-keeper", True
        try:
            timer.start()
        except RuntimeError:  # there are no threads, as in JupyterLite, whose files are slow
            try:
                self._timer = asyncio.get_running_loop().call_later(seconds, self.write)
            except RuntimeError:
                self._timer = None
        return self._timer is not None

    def write(self) -> None:
        if (file := self._file) is None:
            return
        with self._writing:
            with self._lock:
                if self._timer is not None:
                    self._timer.cancel()
                games, notes = {key: self._games[key] for key in self._moved}, self._unwritten
                self._moved, self._unwritten, self._timer = set(), Progress(), None
            is_written = self._attempt(file, partial(self._changed, notes, games))
            with self._lock:
                if not is_written:
                    self._moved, self._unwritten = self._moved | games.keys(), notes.joined(self._unwritten)
                elif self._timer is None:
                    _behind.discard(self)
        if not is_written and self._is_open:
            self._write_in(RETRY)
        self._on_change()

    def _changed(self, notes: Progress, games: dict[str, Left], found: Progress) -> Progress:
        whole = found.renamed(self._new_keys).joined(notes)
        for key, left in games.items():
            self._unkept.pop(key, None)
            if key not in whole.games or not whole.games[key].is_after(left.played):
                try:
                    whole = self._with_game(whole, key, left)
                except FormatError as error:
                    self._unkept[key] = f"This game is not being kept: {error}"
        return whole

    def _with_game(self, progress: Progress, key: str, left: Left) -> Progress:
        games = dict(progress.games)
        old = games.pop(key, None)
        if key in self._stuck and old is not None and old == self._stuck[key][0]:
            names = (f"{key}, set aside {number}" for number in count(1))
            games[next(name for name in names if name not in games)] = old
        if left.game is not None:
            games[key] = Kept(to_document(left.game), left.assists, left.played)
            if not has_room(replace(progress, games=games)):
                raise FormatError("the file has no room for it. Finish some of the games that you have begun.")
        return replace(progress, games=games)

    def _attempt(self, file: ProgressFile, change: Callable[[Progress], Progress]) -> bool:
        not_saved = f"Progress is not being saved: {file.path}"
        try:
            self._take(file.update(change))
        except FormatError as error:
            self._fault = f"{not_saved} cannot be read. Move it away to start anew. ({error})"
        except (OSError, NotImplementedError) as error:  # the second: its disk has no locks
            self._fault = f"{not_saved} cannot be written ({getattr(error, 'strerror', None) or error})."
        else:
            self._fault = ""
        return not self._fault
