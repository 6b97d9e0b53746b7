"""A replay in a cell: the game's own widget, with a slider and a play button in its bar."""

from functools import cache, partial
from typing import Any

from nbgames import registry
from nbgames.history import Replay
from nbgames.rules.errors import require_int
from nbgames.widgets import bundle
from nbgames.widgets.game import GameWidget
from nbgames.widgets.player import Message
from nbgames.widgets.traits import Checked

# How long playback rests on a position, in milliseconds. A script's steps took no time, and a player may ponder.
KEY_MS = 120
MOVE_MS = 600
LONGEST_MS = 1000


class Scrubber(GameWidget[Any]):
    """Shows one position of a replay. The page runs the playback, so no timer of the kernel is needed."""

    position = Checked(
        lambda widget, value: require_int(value, "position", 0, len(widget._replay) - 1),
        0,
        "The index of the position that is shown.",
    )

    _watching = True

    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self._seeking = self._animate = False
        super().__init__(0, clock="manual")
        self._show(replay[0])

    def _open(self, children: Any, front_end: dict[str, Any], layout: Any = None) -> None:
        super()._open(children, front_end | {"_css": front_end["_css"] + bundle.source("core/scrubber.css")}, layout)

    def notify_change(self, change: Any) -> None:
        if change["name"] == "position" and self._publisher is not None:
            # Before any observer is told, so that each sees the game of the new position.
            follows = self._animate and change["new"] == change["old"] + 1
            events = self._replay._record.events(change["old"]) if follows else None
            self._change(partial(self._show, self._replay[change["new"]], events), self._seeking, self._seeking)
        super().notify_change(change)

    def _receive(self, message: Message) -> None:
        if message["type"] == "seek":
            self._guarded(lambda: self._seek(message))
        super()._receive(message)

    def _seek(self, message: Message) -> None:
        self._seeking, self._animate = True, bool(message.get("animate"))
        try:
            self.position = message["position"]
        finally:
            self._seeking = self._animate = False

    def _rest(self) -> int:
        """Milliseconds until playback should show the next position."""
        steps = self._replay._record.steps
        if self.position == len(steps):
            return 0
        ms, change = steps[self.position]
        rest = min(ms, LONGEST_MS) or (KEY_MS if isinstance(change, str) and change != "hard_drop" else MOVE_MS)
        return int(max(rest, 1000 * (self._driver.held_until - self._now())))

    def _make_frame(self) -> dict[str, Any]:
        place = {"position": self.position, "last": len(self._replay) - 1, "rest": self._rest()}
        return super()._make_frame() | {"replay": place}

    def _still(self) -> dict[str, Any]:
        return self._replay._still()

    def __repr__(self) -> str:
        return f"<Scrubber at position {self.position:,} of {self._replay!r}>"


@cache
def _class_for(name: str) -> type[Scrubber]:
    widget = registry.find(name).widget_class()
    return type(f"{widget.__name__}Scrubber", (Scrubber, widget), {"__module__": __name__, "__doc__": Scrubber.__doc__})


def scrubber(replay: Replay) -> Scrubber:
    """A new widget that shows `replay`."""
    return _class_for(replay[0].name)(replay)
