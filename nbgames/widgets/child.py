"""A widget that takes another's place for a while: a finished game's review, or a live game from a replay's position.

The frame names the child, and static/core/child.js embeds it. The parent's game is never changed.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from nbgames.agents.review import Review
from nbgames.rules.game import Game
from nbgames.running import author
from nbgames.session.guard import fail, guarded
from nbgames.session.playback import Playback
from nbgames.session.reviewing import ReviewPlayback
from nbgames.session.session import Listener, Session
from nbgames.widgets.connection.page import Command, PageConnection
from nbgames.widgets.judging import Judging


class Child(Protocol):
    """A game's widget."""

    _id: str

    def close(self) -> None: ...


class ChildSlot(Listener[Any]):
    """Holds a widget's child, of which it has one at most.

    Args:
        session: The parent's.
        connection: The parent's.
        send: Sends a custom message to the parent's views.
        make: Makes a child that starts from a game. Its seat is the playback's, or else a person's.
        parent: If this widget is a child itself, the slot that holds it.
    """

    def __init__(
        self,
        session: Session[Any],
        connection: PageConnection,
        send: Callable[[dict[str, str], None], None],
        make: Callable[[Game, Playback | None], Child],
        parent: "ChildSlot | None",
    ) -> None:
        self._session, self._connection, self._send, self._make, self._parent = session, connection, send, make, parent
        self.child: Child | None = None
        self._judging: Judging | None = None
        self._reviewed: Game | None = None  # the parent's last position, while its review is made or shown
        session.listen(self)

    @property
    def _kind(self) -> str:
        owner = self._session.seats.owner
        return owner.kind if isinstance(owner, Playback) else "game"

    @property
    def _offers_review(self) -> bool:
        session = self._session
        return session.seats.owner.takes_input and session.allows_assists and session.game.end_reason is not None

    def describe(self) -> dict[str, Any]:
        """A `Child` of static/core/types.js."""
        return {
            "id": self.child and self.child._id,
            "back": self._parent and self._parent._kind,
            "offersReview": self._offers_review,
            "judging": self._judging and self._judging.progress,
        }

    def hear(self, message: str) -> Command | None:
        """What the type of a page's message asks for, if anything. A late one may no longer apply."""
        is_free = self.child is None and self._judging is None
        if message == "review" and is_free and self._offers_review:
            return self._begin_review()
        if message == "play-from-here" and is_free and self._kind != "game" and self._session.game.end_reason is None:
            return partial(self._open, self._session.game, None)
        if message == "back" and self._parent is not None:
            return self._parent.close
        return self.close if message == "cancel" else None

    def _begin_review(self) -> Command:
        self._reviewed, replay = self._session.game, self._session.history.replay()
        self._judging = Judging(replay, self._send, self._connection.publish, self._judged)
        return self._judging.start

    def _judged(self, result: Review | Exception) -> None:
        judging = self._judging

        def show() -> None:
            try:
                if isinstance(result, Exception):
                    fail(self._session, result)
                else:
                    rules = type(self._session.game)
                    playback = author.muted(rules, partial(ReviewPlayback, result))
                    self._open(author.muted(rules, lambda: result.replay[playback.position]), playback, judging)
            finally:
                if self._judging is judging:
                    self.close()

        guarded(self._session, show)

    def _open(self, game: Game, playback: Playback | None, judging: Judging | None = None) -> None:
        child = self._make(game, playback)
        with self._session.lock.state:
            # Another thread may have restarted or closed the parent while the child was being made.
            if is_wanted := self._judging is judging and not self._session.closed:
                self.child, self._judging = child, None
        if is_wanted:
            self._connection.publish(at_once=True)
        else:
            child.close()

    def settled(self) -> None:
        is_current = self._reviewed is None or (self._offers_review and self._session.game is self._reviewed)
        if not is_current and (child := self._let_go()) is not None:
            self._session.lock.pending_callbacks.appendleft(child.close)

    def _let_go(self) -> Child | None:
        if self._judging is not None:
            self._judging.cancel()
        child, self.child, self._judging, self._reviewed = self.child, None, None, None
        return child

    def close(self) -> None:
        """Close the child, or give up the review that is being made, so that the parent shows again."""
        with self._session.lock.state:
            child = self._let_go()
        self._connection.publish(at_once=True)
        if child is not None:
            child.close()
