"""Keeping a widget's traits in step with its game."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.running import author
from nbgames.session.playback import Playback
from nbgames.session.session import Jump, Listener, Session

T = TypeVar("T")

_KEPT_FROM_THE_PAGE = ("position", "move", "error")


class TraitSync(Listener[Any]):
    """Traits change at once in Python, and reach the page with the next frame.

    Args:
        session: The game.
        values: The widget's traits by name. What is written here passes no validator and no observer.
        followed: The traits that hold the rules game's attribute of the same name.
        observed: Gives those of the live traits that have an observer. They are read from `game` when asked for.
        notify: Tells a trait's observers of its old and its new value.
        send: Sends these traits to the page.

    Attributes:
        unsent: The traits that have changed since the last frame.
        game: The position that the traits are of.
    """

    def __init__(
        self,
        session: Session[Any],
        values: dict[str, Any],
        followed: Collection[str],
        observed: Callable[[], list[str]],
        notify: Callable[[str, Any, Any], None],
        send: Callable[[set[str]], None],
    ) -> None:
        self._session, self.values, self._followed, self._notify, self._send = session, values, followed, notify, send
        self.unsent: set[str] = set()
        self._figures: dict[str, Any] = {}
        self._read: object = None  # the game that they are of
        self.game, self._observed, self._has_jumped = session.game, observed, False
        self._unreadable: object = None  # the last game that could not be looked at
        session.listen(self)

    def jumped(self, cause: Jump) -> None:
        self._has_jumped = True

    def update(self) -> None:
        """Set every trait before telling any observer, so that each observer sees one whole state."""
        session, values, owner = self._session, self.values, self._session.seats.owner
        if session.game is not self._read and (figures := self.look(self._read_game)) is not None:
            self._figures, self._read = figures, session.game
        now = self._figures | {"status": session.status, "error": session.fault and session.fault.exception}
        now["position"], now["move"] = (owner.position, owner.move) if isinstance(owner, Playback) else (None, None)
        changes = [(name, values.get(name), new) for name, new in now.items() if values.get(name, ...) != new]
        self.unsent.update(name for name, _, _ in changes if name not in _KEPT_FROM_THE_PAGE)
        session.lock.pending_callbacks.extend(partial(self._tell, *change) for change in changes)
        values.update(now)
        before, self.game = self.game, session.game
        if before is not self.game:
            for name in self._observed():
                session.lock.pending_callbacks.extend(self._live_changes(name, before))
        self._has_jumped = False

    def _live_changes(self, name: str, before: Game) -> list[Callable[[], None]]:
        old, new = getattr(before, name), getattr(self.game, name)
        if old == new:
            return []
        if name != "moves_made":
            return [partial(self._tell_live, name, old, new)]
        counts = [old, new] if self._has_jumped or new < old else range(old, new + 1)
        return [partial(self._notify, name, *pair) for pair in pairwise(counts)]  # no move goes untold

    def _tell_live(self, name: str, old: Any, new: Any) -> None:
        if getattr(self.game, name) == new:
            self._notify(name, old, new)

    def look(self, read: Callable[[], T]) -> T | None:
        """Read the position, for the traits or a frame. An error stops the game, and then the result is `None`."""
        session = self._session
        if session.fault is not None and session.game is self._unreadable:
            return None  # or an endless loop would cost its seconds at each frame
        try:
            return author.muted(type(session.game), read)
        except Exception as error:
            self._unreadable = session.game
            session.stop(error)
            return None

    def _read_game(self) -> dict[str, Any]:
        game = self._session.game
        return {"board": engine(game).board_text(), **{name: getattr(game, name) for name in self._followed}}

    def _tell(self, name: str, old: Any, new: Any) -> None:
        if self.values[name] == new:  # else an earlier observer has moved on, and the newer value has been told
            self._notify(name, old, new)

    def set_quietly(self, name: str, value: Any) -> None:
        """Past any observer of all traits, since the lock is held."""
        self.values[name] = value
        self.unsent.add(name)

    def send(self) -> None:
        if self.unsent:
            self._send(self.unsent)
            self.unsent = set()
