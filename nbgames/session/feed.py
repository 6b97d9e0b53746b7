"""Handing a game's events to a user's callbacks."""

import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from nbgames.agents.seat import is_async
from nbgames.rules.actions import Action
from nbgames.rules.errors import short_repr
from nbgames.rules.events import Event
from nbgames.session.lock import call_all
from nbgames.session.session import Listener, Session

Callback = Callable[[Any], object]
Kinds = tuple[type[Event], ...]


class EventFeed(Listener[Any]):
    """Calls each callback once for each of its events, in order, and with the game's lock free.

    One call ends before the next begins. So a callback may make a move, and hears its events after it has returned.
    """

    def __init__(self, session: Session[Any]) -> None:
        self._session = session
        self._callbacks: list[tuple[Callback, Kinds]] = []
        self._calls: deque[Callable[[], object]] = deque()
        self._caller: dict[str, int] = {}  # the thread that is making the calls
        session.listen(self)

    @property
    def is_heard(self) -> bool:
        return bool(self._callbacks)

    def add(self, callback: Callback, kind: Any) -> None:
        if not callable(callback) or isinstance(callback, type):
            raise TypeError(f"on_event takes a function first, and then a class of event, not {short_repr(callback)}")
        if is_async(callback):
            raise TypeError("the callback must not be async; give a plain function, which may create a task")
        self._set(callback, self._kinds_of(callback) + _read_kinds(kind))

    def remove(self, callback: Callback, kind: Any) -> None:
        gone = _read_kinds(kind)
        left = tuple(each for each in self._kinds_of(callback) if not issubclass(each, gone))
        if wider := [each for each in left if any(issubclass(one, each) for one in gone)]:
            raise ValueError(f"that callback hears each {wider[0].__name__}; remove it with that kind, or with none")
        self._set(callback, left)

    def played(self, before: Any, action: Action | None, events: list[Event]) -> None:
        for event in events if self._callbacks else ():
            self._calls.extend(partial(self._call, callback, event) for callback, _ in self._callbacks)

    def settled(self) -> None:
        if self._calls:
            self._session.lock.pending_callbacks.append(self._make_calls)

    def _kinds_of(self, callback: Callback) -> Kinds:
        return next((kinds for each, kinds in self._callbacks if each == callback), ())

    def _set(self, callback: Callback, kinds: Kinds) -> None:
        others = [entry for entry in self._callbacks if entry[0] != callback]
        self._callbacks = [*others, (callback, kinds)] if kinds else others

    def _call(self, callback: Callback, event: Event) -> None:
        if isinstance(event, self._kinds_of(callback)):  # it may have been removed meanwhile
            callback(event)

    def _make_calls(self) -> None:
        me = threading.get_ident()
        if self._caller.get("thread") == me:
            return
        while self._calls:
            try:
                if self._caller.setdefault("thread", me) != me:
                    return  # that thread looks at the calls again once it has given up its turn
                call_all(self._calls)
            finally:
                if self._caller.get("thread") == me:
                    self._caller.clear()


def _read_kinds(kind: Any) -> Kinds:
    kinds = kind if isinstance(kind, tuple) else get_args(kind) or (kind,)
    if not kinds or not all(isinstance(each, type) and issubclass(each, Event) for each in kinds):
        raise TypeError(
            f"kind must be a class of event, such as nbgames.rules.Locked, or a tuple of them, not {short_repr(kind)}"
        )
    return kinds
