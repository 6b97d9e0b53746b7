"""Keeping a widget's traits in step with its game, and sending what has changed as one message a frame."""

from functools import partial
from typing import TYPE_CHECKING, Any

from nbgames.rules.game import board_text
from nbgames.session.session import Source

if TYPE_CHECKING:
    from nbgames.widgets.game import GameWidget

_KEPT_FROM_THE_PAGE = ("position", "error")


class TraitSync:
    """Traits change at once in Python, and reach the page with the next frame.

    Attributes:
        unsent: The traits that have changed since the last frame.
    """

    def __init__(self, widget: "GameWidget[Any]") -> None:
        self._widget = widget
        self._followed = widget.trait_names(follows=True)
        self.unsent: set[str] = set()

    def changed(self, source: Source) -> None:
        self._widget._connection.set_timer()
        self.update_traits()
        self._widget._connection.publish_change(source)

    def update_traits(self) -> None:
        """Set every trait before telling any observer, so that each observer sees one whole state."""
        session, playback, values = self._widget._session, self._widget._playback, self._widget._trait_values
        now = {"board": board_text(session.game), **{name: getattr(session.game, name) for name in self._followed}}
        now |= {"status": session.status, "position": playback and playback.position, "error": session.exception}
        changes = [(name, values.get(name), new) for name, new in now.items() if values.get(name, ...) != new]
        self.unsent.update(name for name, _, _ in changes if name not in _KEPT_FROM_THE_PAGE)
        session.lock.pending_callbacks.extend(partial(self._tell, *change) for change in changes)
        values.update(now)

    def _tell(self, name: str, old: Any, new: Any) -> None:
        if self._widget._trait_values[name] == new:  # else an earlier observer has moved on, and newer news is out
            self._widget._notify_trait(name, old, new)

    def make_frame(self) -> dict[str, Any]:
        session, playback = self._widget._session, self._widget._playback
        frame = self._widget._renderer.frame() | {"givenAway": session.history.is_given_away}
        return frame if playback is None else frame | {"replay": playback.describe(session)}

    def send_frame(self) -> bool:
        """Returns whether an animation wants another frame."""
        widget, session = self._widget, self._widget._session
        try:
            poses = widget._renderer.poses()  # first, since it would take its time between a drawing and its frame
            animating, frame = widget._renderer.paint(), self.make_frame()
            if poses is not widget._poses:
                self._set_quietly("_poses", poses)
        except Exception as error:
            session.stop(error)
            widget._connection.set_timer()
            self.update_traits()
            animating = False
            frame = widget._frame | {"error": session.error, "status": widget.status, "running": False}
        if frame["effects"] or frame != widget._frame | {"effects": []}:
            self._set_quietly("_frame", frame)
        if (panel := session.commentary.panel()) != widget._commentary:
            self._set_quietly("_commentary", panel)
        if self.unsent:
            widget.send_state(self.unsent)
            self.unsent = set()
        return animating

    def _set_quietly(self, name: str, value: Any) -> None:
        """Past any observer of all traits, since the lock is held."""
        self._widget._trait_values[name] = value
        self.unsent.add(name)
