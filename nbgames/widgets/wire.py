"""An anywidget whose changes are merged on the wire, and which frees all that it made."""

import os
import sys
import threading
import uuid
from collections.abc import Iterable, Iterator
from typing import Any, Self

import anywidget
import ipywidgets
import traitlets

from nbgames.widgets.publisher import Publisher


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


def in_batch() -> bool:
    """Whether a program such as nbconvert runs this notebook, so that no page will ever attach."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    takes_input = getattr(getattr(shell, "kernel", None), "_allow_stdin", True)
    return not takes_input and not os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def with_still(data: dict[str, Any], still: dict[str, Any]) -> dict[str, Any]:
    """A widget's display data, with the picture and text that show where no kernel runs."""
    if in_batch():
        # An exporter prefers the widget to the picture beside it, and a widget with no kernel is a blank.
        from IPython.display import publish_display_data

        publish_display_data(still)  # type: ignore[no-untyped-call]
    return data | still


class WireWidget(anywidget.AnyWidget):  # type: ignore[misc]
    """Traits change at once in Python; what changed goes to the page as one message a frame."""

    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    _modules: Any = traitlets.Any().tag(sync=True)
    _id = traitlets.Unicode().tag(sync=True)

    _publisher: Publisher | None = None

    def _prepare(self) -> None:
        """Make the lock. A subclass calls this first, then sets its traits, then calls `_open`."""
        self._lock = threading.RLock()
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
        with self._lock:
            super().close()
            for child in self._owned:
                child.close()
            self._owned = []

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
        raise NotImplementedError

    def _send_frame(self) -> bool:
        animating = self._compose()
        if self._unsent:
            unsent, self._unsent = self._unsent, set()
            self.send_state(unsent)
        return animating

    def notify_change(self, change: Any) -> None:
        name = change["name"]
        if self._publisher is None or not self.trait_metadata(name, "merged"):
            super().notify_change(change)
            return
        with self._lock:
            self._unsent.add(name)
            traitlets.HasTraits.notify_change(self, change)
            if self.trait_metadata(name, "option"):
                self._publish()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        # The page may change options, and nothing else: Python owns the game.
        for name, value in sync_data.items():
            if self.has_trait(name) and self.trait_metadata(name, "option"):
                setattr(self, name, value)
