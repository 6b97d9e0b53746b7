"""What the arcade and `Puzzles` share: a header above one game at a time, and a file of progress."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets
import traitlets
from PIL.Image import Image

from nbgames import pictures
from nbgames.history.files import PathLike
from nbgames.rules.errors import short_repr
from nbgames.session.guard import guarded
from nbgames.session.progress_store import ProgressStore
from nbgames.widgets.connection.timer import Timer
from nbgames.widgets.game import GameWidget, session_of
from nbgames.widgets.panel import Panel, check_observed_on_box, refuse_copy
from nbgames.widgets.still import box_data, with_still
from nbgames.widgets.traits import SettingError, as_text


class Header(Panel):
    state: Any = as_text(traitlets.Any().tag(sync=True))


def auto_pause(game: GameWidget[Any]) -> None:
    if game.comm is not None:
        session = session_of(game)
        session.change(lambda: session.set_pause(session.pause or "auto"))


class GameBox(ipywidgets.VBox):
    """A header above one game's widget. A subclass calls `_set_up`, prepares its games, and then calls `_open`."""

    game: GameWidget[Any]
    _header: Header | None = None
    _ipython_display_ = None  # ipywidgets 7 has one, which IPython would prefer to `_repr_mimebundle_`

    __reduce_ex__ = __copy__ = __deepcopy__ = refuse_copy

    @property
    def assists(self) -> bool:
        """Whether its games have undo, hints and autoplay. Only the constructor sets this."""
        return self._assists

    @assists.setter
    def assists(self, value: bool) -> None:
        raise SettingError(f"assists cannot be assigned here; give it to {type(self).__name__}(...)")

    def observe(self, handler: Callable[[Any], Any], names: Any = traitlets.All, type: Any = "change") -> None:
        """A name that is no trait raises `ValueError`. Those of the game, such as `score`, are observed on `game`."""
        check_observed_on_box(self, names, "its .game")
        super().observe(handler, names, type)

    def _set_up(self, save: PathLike | None, assists: bool) -> None:
        if assists not in (True, False):
            raise SettingError(f"assists must be True or False, not {short_repr(assists)}")
        self._assists = bool(assists)
        self._store = ProgressStore(save, self._update_header)

    def _open(self, script: str, *styles: str, header: type[Header] = Header, **traits: Any) -> None:
        self.game = self._current_game()
        self._header = header(script, "puzzles/strip.css", *styles, state=self._state(), **traits)
        # With subshells a message arrives on another thread. On the kernel's loop it waits until no cell is running.
        on_loop = Timer(lambda: None, self._header.send).call
        self._header.on_msg(lambda header, message, buffers: on_loop(partial(self._receive, message)))
        super().__init__([self._header, self._shown()])
        self.add_class("nbg-arcade-box")

    def _receive(self, message: Any) -> None:
        if (header := self._header) is not None and isinstance(message, dict):
            try:
                # No cell is running, so an error goes to the red box of the game that is shown.
                guarded(session_of(self.game), partial(self._handle_button, message))
            finally:
                header.send({"type": "answer", "handsOver": message.get("do") != "set"})

    def _refresh(self) -> None:
        """Show the current game, and pause the one that it replaces."""
        if self._header is None:
            return
        old, self.game = self.game, self._current_game()
        self._update_header()  # first, so that the header can hold the keyboard focus while the games are swapped
        self.children = (self._header, self._shown())
        if old is not self.game:
            auto_pause(old)

    def _state(self) -> dict[str, Any]:
        return self._header_fields() | {"notice": self._store.notice, "game": self.game._id}

    def _update_header(self) -> None:
        if (header := self._header) is not None:
            header.state = self._state()

    def close(self) -> None:
        """Write what is yet to be saved, and free this widget and its games."""
        header, self._header = self._header, None
        if header is not None:
            super().close()
            auto_pause(self.game)
            self._close_games()
            self._store.close()
            header.close()
            self.layout.close()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        still = {"text/plain": repr(self), "image/png": pictures.png(self._poster())}
        if self._header is None:
            return still, {}
        data, metadata = box_data(self, self._header, **kwargs)
        return with_still(data, still, self._header._id), metadata

    # What a subclass adds

    def _current_game(self) -> GameWidget[Any]:
        raise NotImplementedError

    def _shown(self) -> ipywidgets.Widget:
        """The game, or the widget that it is a part of."""
        return self.game

    def _header_fields(self) -> dict[str, Any]:
        """What its header shows."""
        raise NotImplementedError

    def _handle_button(self, message: dict[str, Any]) -> None:
        raise NotImplementedError

    def _close_games(self) -> None:
        raise NotImplementedError

    def _poster(self) -> Image:
        raise NotImplementedError
