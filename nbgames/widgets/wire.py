"""An anywidget whose changes are merged on the wire, and which frees all that it made."""

import uuid
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn, Self

import anywidget
import ipywidgets
import traitlets

from nbgames.session.lock import GameLock
from nbgames.widgets import bundle
from nbgames.widgets.connection.publisher import Publisher


def descendants(roots: Iterable[Any]) -> Iterator[Any]:
    """Each widget among `roots`, and each that their synced traits refer to, once; a parent before its children."""
    seen: set[int] = set()
    waiting = list(roots)
    for value in waiting:
        if isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, list | tuple):
            waiting += value
        elif isinstance(value, ipywidgets.Widget) and id(value) not in seen:
            seen.add(id(value))
            waiting += [getattr(value, key) for key in value.keys]
            yield value


class Uncopied:
    """Refuses to be pickled or copied, and says what to keep instead."""

    _game_is = "its"

    def __reduce_ex__(self, ignored: object = None) -> NoReturn:
        raise TypeError(
            f"a {type(self).__name__} is a live widget, so it cannot be pickled or copied; use {self._game_is} "
            "snapshot() for the position, or replay() for the whole game"
        )

    __copy__ = __deepcopy__ = __reduce_ex__


class WireWidget(Uncopied, anywidget.AnyWidget):  # type: ignore[misc]
    """Traits change at once in Python; what changed goes to the page as one message a frame."""

    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    _modules: Any = traitlets.Any().tag(sync=True)
    _id = traitlets.Unicode().tag(sync=True)

    _publisher: Publisher | None = None

    def _prepare(self) -> None:
        """Make the lock. A subclass calls this first, then sets its traits, then calls `_open`."""
        self._game_lock = GameLock()
        self._lock = self._game_lock.state
        self._unsent: set[str] = set()
        self._owned: list[Any] = []
        self._shown = False

    def _open(self, children: Iterable[Any], front_end: dict[str, Any], layout: Any = None) -> None:
        self._owned = list(descendants(children))
        if layout is not None:
            self.layout = layout
        if not isinstance(layout, ipywidgets.Layout):
            self._owned.append(self.layout)
        self._id = uuid.uuid4().hex
        anywidget.AnyWidget.__init__(self, model_id=self._id, **front_end)
        self._unsent.clear()
        self._publisher = Publisher(self._lock, self._send_frame, self._page_behind)
        # Inside a box a widget is never asked for its repr, so in a kernel it must assume that it is shown.
        self._shown = getattr(self.comm, "kernel", None) is not None

    def close(self) -> None:
        """End all timers, and free this widget and every child widget."""
        publisher, self._publisher = self._publisher, None
        if publisher is None:
            return
        publisher.close()
        with self._lock:  # a change that is under way ends first
            owned, self._owned = self._owned, []
        super().close()
        for child in owned:
            child.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _publish(self, at_once: bool = False) -> None:
        """Have a frame sent, now or soon."""
        if self._shown and self._publisher is not None:
            self._publisher.request(at_once)

    def _page_behind(self) -> bool:
        """Whether the page has yet to draw so much that a frame that can wait should do so."""
        return False

    def _compose(self) -> bool:
        """Bring the picture up to date, and return whether an animation wants another frame."""
        return False

    def _send_frame(self) -> bool:
        animating = self._compose()
        if self._unsent:
            self.send_state(self._unsent)
            self._unsent = set()
        return animating

    def notify_change(self, change: Any) -> None:
        name = change["name"]
        if self._publisher is None or not self.trait_metadata(name, "merged"):
            super().notify_change(change)
            return
        if not self.trait_metadata(name, "option"):  # the change that set it has seen to its sending
            traitlets.HasTraits.notify_change(self, change)
            return
        with self._lock:
            self._unsent.add(name)
        try:
            traitlets.HasTraits.notify_change(self, change)
        finally:
            self._publish()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        # The page may change options, and nothing else: Python owns the game.
        for name, value in sync_data.items():
            if self.has_trait(name) and self.trait_metadata(name, "option"):
                setattr(self, name, value)


class Caption(WireWidget):
    """A line of text, which also keeps the keys that are pressed in its box from reaching the notebook."""

    value = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        self._prepare()
        self._open([], bundle.front_end("core/caption.js"))
