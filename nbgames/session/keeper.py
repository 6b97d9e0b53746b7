"""Keeping games in progress, best scores and solved puzzles, in memory and soon after in a file."""

import asyncio
import atexit
import os
import threading
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any
from weakref import WeakSet

from nbgames.history.assists import UNAIDED, Assists
from nbgames.history.files import PathLike
from nbgames.history.progress import Kept, Progress, ProgressFile
from nbgames.history.undo import PlayerHistory
from nbgames.rules.actions import Action
from nbgames.rules.errors import FormatError, short_repr
from nbgames.rules.events import Event
from nbgames.rules.fields import Field
from nbgames.rules.game import Game, from_document, same_rules
from nbgames.rules.plain import unwrapped
from nbgames.rules.saving import to_document
from nbgames.session.session import Jump, Listener, Session

DELAY = 0.2  # seconds for which moves are gathered into one writing


_open: "WeakSet[Keeper]" = WeakSet()


@atexit.register
def _write_all() -> None:
    for keeper in list(_open):
        if keeper._timer is not None:
            keeper.write()


class Keeper:
    """A failure never stops play: it becomes the `notice`, and each later writing tries again.

    Args:
        path: The file, or `None` to keep things only in memory.
        on_change: Called, on any thread, when `progress` or `notice` has changed by a writing.
    """

    def __init__(self, path: PathLike | None, on_change: Callable[[], None]) -> None:
        if path is not None and not isinstance(path, str | os.PathLike):
            raise TypeError(f'save must be the path of a file, such as "progress.json", not {short_repr(path)}')
        self._file = None if path is None else ProgressFile(Path(os.path.realpath(os.path.expanduser(path))))  # noqa: PTH111
        self.progress, self._unwritten = Progress(), Progress()
        self._games: dict[str, tuple[Game, Assists] | None] = {}  # of this sitting
        self._moved: set[str] = set()  # since the last writing, which is when they become documents
        self._refused: dict[str, str] = {}  # saved games that cannot be resumed, and why; they stay in the file
        self._fault = ""
        self._lock, self._writing = threading.Lock(), threading.Lock()
        self._timer: threading.Timer | asyncio.TimerHandle | None = None
        self._on_change: Callable[[], None] = lambda: None
        if self._file is not None:
            _write_all()  # a cell that is run again leaves the last keeper alive
            _open.add(self)
            self._attempt(self._file.read)
            self.write()
        if self.notice:
            warnings.warn(self.notice, stacklevel=4)
        self._on_change = on_change

    @property
    def notice(self) -> str:
        return self._fault or next(iter(self._refused.values()), "")

    def close(self) -> None:
        self._on_change = lambda: None
        _open.discard(self)
        self.write()

    def note(self, change: Progress) -> None:
        with self._lock:
            self.progress, self._unwritten = self.progress.joined(change), self._unwritten.joined(change)
        self._write_soon()

    def keep(self, key: str, game: Game | None, assists: Assists = UNAIDED) -> None:
        with self._lock:
            self._games[key] = None if game is None else (game, assists)
            self._moved.add(key)
        self._write_soon()

    def kept(self, key: str, like: Game) -> tuple[Game, Assists] | None:
        """The game that is kept under this key, and the help that its player has had."""
        if key in self._games:
            return entry if (entry := self._games[key]) is None or type(entry[0]) is type(like) else None
        if (kept := self.progress.games.get(key)) is None or self._file is None:
            return None
        try:
            game = from_document(Field(kept.game, "its game"))
            if not same_rules(like, game):
                raise FormatError(f"it is a {type(game).__name__}")
        except FormatError as error:
            name = type(like).__name__
            self._refused[key] = f"The {name} in {self._file.path.name} cannot go on, and is left as it is: {error}"
            return None
        return game, kept.assists

    def _write_soon(self) -> None:
        with self._lock:
            if self._file is None or self._timer is not None:
                return
            self._timer = timer = threading.Timer(DELAY, self.write)
        timer.name, timer.daemon = "nbgames-keeper", True
        try:
            timer.start()
        except RuntimeError:  # there are no threads, as in JupyterLite, whose files are slow
            try:
                self._timer = asyncio.get_running_loop().call_later(DELAY, self.write)
            except RuntimeError:
                self.write()

    def write(self) -> None:
        if (file := self._file) is None:
            return
        with self._writing:
            with self._lock:
                if self._timer is not None:
                    self._timer.cancel()
                games, change = {key: self._games[key] for key in self._moved}, self._unwritten
                self._moved, self._unwritten, self._timer = set(), Progress(), None
            change = change.joined(Progress({key: entry and self._kept(key, *entry) for key, entry in games.items()}))
            change.games = {key: kept for key, kept in change.games.items() if key not in self._refused}
            if not self._attempt(lambda: file.update(change)):
                with self._lock:
                    self._unwritten = change.joined(self._unwritten)
        self._on_change()

    def _kept(self, key: str, game: Game, assists: Assists) -> Kept | None:
        try:
            return Kept(to_document(game), assists)
        except FormatError as error:  # a user's own game holds more than plain data
            self._refused[key] = f"This game is not being kept: {error}"
            return None

    def _attempt(self, work: Callable[[], Progress]) -> bool:
        assert self._file is not None
        path = self._file.path
        try:
            found = work()
        except FormatError as error:
            self._fault = f"Progress is not being saved: {path} cannot be read. Move it away to start anew. ({error})"
        except (OSError, NotImplementedError) as error:  # the second: its disk has no locks
            cause = getattr(error, "strerror", None) or error
            self._fault = f"Progress is not being saved: {path} cannot be written ({cause})."
        else:
            with self._lock:
                self.progress, self._fault = self.progress.joined(found).joined(self._unwritten), ""
            return True
        return False


def _assists_to_keep(history: PlayerHistory) -> Assists:
    """A chosen deal sets no best score, so it is not kept as a game without help."""
    return (history.assists or None) if history.is_chosen_deal else history.assists


class Keeping(Listener[Any]):
    """Has one session's game kept, and resumes the one that was kept before.

    Args:
        keeper: Where it is kept.
        session: The game.
        key: Its name in the file.
        is_puzzle: A win ticks it off. Else it is free play, in which an unassisted game's score may be the best.
        on_news: Called outside the session's lock after a new tick or best score.
    """

    def __init__(
        self, keeper: Keeper, session: Session[Any], key: str, is_puzzle: bool, on_news: Callable[[], None]
    ) -> None:
        self._keeper, self._session, self._key = keeper, session, key
        self._is_puzzle, self._on_news = is_puzzle, on_news
        self._seeds = {session.game.seed}  # a script may load another game into a puzzle's widget
        if kept := keeper.kept(key, session.game):
            session.change(lambda: session.take_up(kept[0].copy(), kept[1]))
            self._seeds.add(session.game.seed)
        self._history = session.history
        self._changed = self._ticked = False
        session.listen(self)

    def played(self, before: Any, action: Action | None, events: list[Event]) -> None:
        self._changed |= action is not None or bool(events) or self._session.game.score != before.score
        self._ticked = True

    def jumped(self, cause: Jump) -> None:
        self._changed |= cause != "player's restart"  # the restart itself has been heard of

    def aimed(self, action: Action, by_hint: bool) -> None:
        self._changed = True

    def settled(self) -> None:
        session, old = self._session, self._history
        is_due = self._changed or (self._ticked and session.pause is not None)  # time alone waits for a pause
        if not is_due or (self._is_puzzle and session.game.seed not in self._seeds):
            return
        self._history = session.history
        self._changed = self._ticked = False
        is_going_on = old is session.history and session.game.end_reason is None  # neither given up nor played out
        self._keeper.keep(self._key, session.game.copy() if is_going_on else None, _assists_to_keep(session.history))
        if self._is_puzzle:
            if session.game.status == "won" and self._key not in self._keeper.progress.solved:
                self._tell(Progress(solved={self._key}))
        elif not is_going_on and self._is_best(old):
            self._tell(Progress(best={self._key: unwrapped(old.game.score)}))

    def _is_best(self, history: PlayerHistory) -> bool:
        best = self._keeper.progress.best.get(self._key, 0)
        return _assists_to_keep(history) == UNAIDED and history.game.score > best

    def _tell(self, change: Progress) -> None:
        self._keeper.note(change)
        self._session.lock.news.extend([self._keeper.write, self._on_news])
