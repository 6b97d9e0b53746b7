"""`render_mode="human"`: a game's widget that follows an environment."""

import sys
import time

from IPython.display import display

from nbgames._extras import IN_BROWSER
from nbgames.rules.engine import engine
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.widgets.still import in_batch
from nbgames.widgets.viewers import follow, viewer_of


class Watcher:
    """Shows each position in the widget, no faster than a person can follow. Outside a notebook it prints them."""

    def __init__(self, game: Game) -> None:
        self.widget = viewer_of(game)
        self._in_notebook = IN_BROWSER or getattr(self.widget.comm, "kernel", None) is not None
        self._due = 0.0
        if self._in_notebook:
            display(self.widget)  # type: ignore[no-untyped-call]

    def show(self, game: Game, events: list[Event] | None, per_second: float) -> None:
        """`events` lead to `game` from the position shown last, and are animated; with `None` the picture jumps."""
        watched = not in_batch() if self._in_notebook else sys.stdout.isatty()
        if watched and per_second > 0:
            time.sleep(max(0.0, self._due - time.monotonic()))
            self._due = time.monotonic() + 1 / per_second
        follow(self.widget, game, events)
        if not self._in_notebook:
            print(engine(game).seen_text(), end="\n\n")
