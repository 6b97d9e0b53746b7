"""Keeping a widget's traits in step with its session, and its page with its traits."""

from functools import partial
from typing import Any, Generic, TypeVar

import anywidget
import traitlets

from nbgames.rules.game import Game, board_text
from nbgames.session.session import Session, Source
from nbgames.widgets.connection.page import PageConnection
from nbgames.widgets.playback import Playback
from nbgames.widgets.renderers.base import Renderer
from nbgames.widgets.traits import SettingError, synced

G = TypeVar("G", bound=Game)


class SyncedWidget(anywidget.AnyWidget, Generic[G]):
    """Its traits change at once in Python, and what changed goes to the page as one message a frame."""

    _frame: Any = synced(traitlets.Any())
    _commentary: Any = synced(traitlets.Any())  # apart from the frame, since it is long and seldom changes

    _session: Session[G]
    _connection: PageConnection
    _renderer: Renderer[G]
    _playback: Playback | None = None
    _unsent: set[str]
    _followed: list[str]
    _is_open = False

    def __setattr__(self, name: str, value: Any) -> None:
        try:
            super().__setattr__(name, value)
        except traitlets.TraitError as error:
            raise SettingError(*error.args) from None

    def set_state(self, sync_data: dict[str, Any]) -> None:
        # The page may change options, and nothing else: Python owns the game.
        for name in sync_data.keys() & self.trait_names(option=True):
            setattr(self, name, sync_data[name])

    def notify_change(self, change: Any) -> None:
        name = change["name"]
        if not self._is_open or not self.trait_metadata(name, "merged"):
            super().notify_change(change)
        elif not self.trait_metadata(name, "option"):  # the change that set it has seen to its sending
            traitlets.HasTraits.notify_change(self, change)
        else:
            with self._session.lock.state:
                self._unsent.add(name)
            try:
                self._renderer.configure(name, change["new"])
                traitlets.HasTraits.notify_change(self, change)
            finally:
                self._connection.publish()

    def _changed(self, source: Source) -> None:
        self._connection.set_timer()
        self._update_traits()
        self._connection.publish_change(source)

    def _update_traits(self) -> None:
        """Set every trait before telling any observer, so that each observer sees one whole state."""
        game, values = self._session.game, self._trait_values
        now = {"board": board_text(game), **{name: getattr(game, name) for name in self._followed}}
        now |= {"status": self._session.status, "position": self._playback and self._playback.position}
        now["error"] = self._session.exception
        changes = [(name, values.get(name), new) for name, new in now.items() if values.get(name, ...) != new]
        self._unsent.update(name for name, _, _ in changes if name not in ("position", "error"))
        self._session.lock.news.extend(partial(self._tell, *change) for change in changes)
        values.update(now)

    def _tell(self, name: str, old: Any, new: Any) -> None:
        if self._trait_values[name] == new:  # else an earlier observer has moved the game on, and newer news is out
            self._notify_trait(name, old, new)

    def _make_frame(self) -> dict[str, Any]:
        frame = self._renderer.frame()
        return frame if self._playback is None else frame | {"replay": self._playback.describe(self._session)}

    def _send_frame(self) -> bool:
        try:
            animating, frame = self._renderer.paint(), self._make_frame()
        except Exception as error:
            self._session.stop(error)
            self._connection.set_timer()
            self._update_traits()
            animating = False
            frame = self._frame | {"error": self._session.error, "status": self._session.status, "running": False}
        if frame["effects"] or frame != self._frame | {"effects": []}:
            self._trait_values["_frame"] = frame  # past any observer of all traits, since the lock is held
            self._unsent.add("_frame")
        if (panel := self._session.commentary.panel()) != self._commentary:
            self._trait_values["_commentary"] = panel
            self._unsent.add("_commentary")
        if self._unsent:
            self.send_state(self._unsent)
            self._unsent = set()
        return animating
