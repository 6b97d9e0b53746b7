"""The messages of the page: views that come and go, keys, buttons and taps."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from nbgames.rules.actions import Action
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.widgets import bundle
from nbgames.widgets.connection.views import View
from nbgames.widgets.keys import COMMON_KEYS, Keymap, Repeat, read_keymap
from nbgames.widgets.live import LiveWidget
from nbgames.widgets.traits import Checked, option

G = TypeVar("G", bound=Game)
T = TypeVar("T")
Message = dict[str, Any]


class PlayedWidget(LiveWidget[G], Generic[G]):
    """Turns what a player does into actions."""

    keymap = option(
        Checked(
            lambda widget, changes: read_keymap(changes, widget._standard_keys),
            {},
            'The keys of each action. Assign the changes, such as `{"left": "a", "rotate": ["w", "up"]}`.',
        )
    )

    _standard_keys: ClassVar[Keymap] = COMMON_KEYS
    # What a key asks for that may run user code, and so waits until the lock is free.
    _command: Callable[[], object] | None = None

    def _handle_custom_msg(self, content: Any, buffers: Any) -> None:
        # With subshells a message arrives on another thread. On the loop it waits for a cell, as the clock does.
        if isinstance(content, dict) and content.get("type") == "ack":
            with self._lock:
                self._pace.ack(content["n"], self._now())
        elif isinstance(content, dict) and "page" in content:
            self._alarm.call(partial(self._receive, content))
        else:
            super()._handle_custom_msg(content, buffers)

    def _receive(self, message: Message) -> None:
        stale, buffers = False, None

        def hear() -> Callable[[], object] | None:
            nonlocal stale, buffers
            self._shown, self._command = True, None
            now, kind = self._now(), message["type"]
            stale = not self._driver.hear(message, now)
            if kind in ("view", "gone"):
                self._driver.report(message, now)
                if message.get("first"):
                    self._pace.reset()
                self._viewed(message)
            elif kind == "font":
                buffers = [bundle.font(message["name"])]
            elif kind == "blur":
                self._driver.look_away()
            elif kind == "release":
                self._driver.keys.release(message["action"], now)
            elif kind == "dismiss":
                self._error = None
            elif kind not in ("sync", "hold") and not stale and not self._watching:
                self._driver.touch()
                if self._driver.playing:
                    self._driver.catch_up(now)
                self._input(message)
            return self._command

        def obey() -> None:
            if command := self._heard(hear):
                command()
                self._heard(self._driver.touch)

        self._guarded(obey)
        self._answer(message, stale, buffers)

    def _heard(self, work: Callable[[], T]) -> T:
        """A change that the page asked for."""
        return self._change(work, at_once=True, listening=True)

    def _answer(self, message: Message, stale: bool = False, buffers: list[bytes] | None = None) -> None:
        self.send({"type": "answer", "to": message["view"], "n": message["n"], "stale": stale}, buffers)

    def _input(self, message: Message) -> None:
        """A player did something. A game with messages of its own handles them, and passes the rest on."""
        if message["type"] == "press":
            self._press(message["action"], message)
        elif message["type"] == "wake" and self._driver.pause == "auto":
            self._resume()

    def _press(self, action: str, message: Message) -> None:
        """A key or button went down. A game with keys of its own handles them, and passes the rest on."""
        if action == "pause" and not self._driver.pause:
            self._driver.set_pause("asked")
        elif action in ("pause", "resume"):
            self._resume()
        elif action == "restart" and self._may_restart():
            self._command = self._restart_for_player
        elif action == "undo":
            self._driver.autoplay = None
            self._command = self._undo_for_player
        elif action == "hint" and self._game.end_reason is None:
            self._command = self.hint

    def _restart_for_player(self) -> None:
        old = self._history
        self.restart()

        def keep() -> None:
            if self._history is not old and old.can_undo:
                self._history._follow(old)
                self._say("New game. Undo brings the last one back.")

        self._heard(keep)

    def _undo_for_player(self) -> None:
        self.undo()

    def _may_restart(self) -> bool:
        return True

    def _viewed(self, message: Message) -> None:
        """A view attached (`message["first"]`), changed or went; `_views` is up to date."""

    @property
    def _views(self) -> list[View]:
        return list(self._driver.views)

    def _play(self, action: Action, repeat: Repeat | None = None) -> list[Event] | None:
        """Make a player's move, which takes the controls from any agent. `None` if the game is paused or over."""
        driver = self._driver
        if not driver.playing:
            return None
        driver.autoplay = None
        if repeat is not None and isinstance(action, str):
            driver.keys.press(action, repeat, self._now())
        return self._apply(action)
