"""The one path of every change: rules, history, traits, timer, frame."""

import base64
import logging
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import traitlets

from nbgames import pictures, registry
from nbgames.history import History
from nbgames.pictures.marks import Mark
from nbgames.rules.actions import Action
from nbgames.rules.events import Event, GameOver, LevelUp, RowsCleared
from nbgames.rules.game import Game
from nbgames.session import faults
from nbgames.session.autoplay import AgentError
from nbgames.widgets import bundle
from nbgames.widgets.connection.flow import FlowControl
from nbgames.widgets.connection.timer import Timer
from nbgames.widgets.driver import Driver
from nbgames.widgets.traits import Board, figure
from nbgames.widgets.wire import WireWidget

if TYPE_CHECKING:
    from PIL.Image import Image

G = TypeVar("G", bound=Game)
T = TypeVar("T")

HINT_COLOR = "#ffffff"
MAX_EFFECTS = 16  # in one frame; a script can cause thousands

log = logging.getLogger("nbgames")


class LiveWidget(WireWidget, Generic[G]):
    """Holds a rules game and its history, and keeps the traits, the timer and the picture in step with them."""

    board = Board(help="The settled cells as text. Assign to it to seed the live game.").tag(sync=True, merged=True)
    score = figure("The points so far.")
    status = traitlets.Unicode(read_only=True, help='"playing", "paused", "won" or "lost".').tag(sync=True, merged=True)

    _frame: Any = traitlets.Any().tag(sync=True, merged=True)

    _rules: type[G]
    _styles: ClassVar[tuple[str, ...]]
    _hint_color: ClassVar[str] = HINT_COLOR
    _now = staticmethod(time.monotonic)
    _watching = False

    def _start(self, history: History, manual: bool, layout: Any) -> None:
        self._history = history
        self._driver = Driver(self, manual)
        self._alarm = Timer(self._ring)
        self._pace = FlowControl()
        self._figures = ["board", *self.trait_names(figure=True)]
        self._marks: tuple[Mark, ...] = ()
        self._hinted: Action | None = None
        self._hint_marks: tuple[Mark, ...] = ()
        self._error: dict[str, str] | None = None
        self._effects: list[dict[str, Any]] = []
        self._effect_count = 0
        children = self._build()
        self._reset()
        self._update_traits()
        self._game_lock.news.clear()
        self._frame = self._make_frame()
        self._open(
            children, bundle.front_end(self._styles[-1].replace(".css", ".js"), "core/shell.css", *self._styles), layout
        )

    @property
    def _game(self) -> G:
        return self._history.game  # type: ignore[return-value]

    def close(self) -> None:
        """End all timers, and free this widget and every child widget."""
        if self._publisher is not None:
            super().close()
            with self._lock:
                self._driver.autoplay = None
                self._alarm.set(None)

    # What a game's widget may add

    def _build(self) -> list[Any]:
        """Make the child widgets and return them; `close` frees them and all that they refer to."""
        return []

    def _picture(self) -> dict[str, Any]:
        """What the ES module draws from, as plain JSON data."""
        return self._game.view()

    def _paint(self) -> bool:
        """Draw from Python, once a frame. Returns whether an animation wants another frame."""
        return False

    def _react(self, before: G, events: list[Event]) -> None:
        """A move or time has led from `before` to the present game. Keep this cheap: scripts pass here too."""

    def _reset(self) -> None:
        """The game is new, or has jumped by undo, a board or a load: forget all animations."""

    def _aim(self, action: Action) -> None:
        """An agent is about to make this move: show it, as a player's hand would."""
        self._show_hint(action)

    def _hint_words(self, action: Action) -> str:
        """What a screen reader says of a hint."""
        cells = self._game.target(action)
        rows, columns = (sorted({cell[axis] + 1 for cell in cells}) for axis in (0, 1))
        return f"{_span('row', rows)}, {_span('column', columns)}."

    def _announcement(self, event: Event) -> str | None:
        """What a screen reader says of an event."""
        if isinstance(event, RowsCleared):
            return f"{len(event.rows)} {'row' if len(event.rows) == 1 else 'rows'} cleared. Score {self._game.score}."
        if isinstance(event, LevelUp):
            return f"Level {event.level}."
        if isinstance(event, GameOver):
            result = "You won" if event.status == "won" else f"Game over: {event.reason.replace('_', ' ')}"
            return f"{result}. Score {self._game.score}."
        return None

    # Changes

    def _change(self, work: Callable[[], T], at_once: bool = False, listening: bool = False) -> T:
        """Call `work` under the lock. Afterwards the traits are current, the timer is set and a frame is due.

        Args:
            work: The change. It must run no user code.
            at_once: Send the frame now.
            listening: No cell is running, so the kernel would hear the page's acks.
        """

        def change() -> T:
            if self._publisher is None:
                raise RuntimeError(f"this {type(self).__name__} is closed; make a new one")
            self._pace.listening = listening
            try:
                return work()
            finally:
                self._settle(at_once)

        return work() if self._game_lock.held else self._game_lock.change(change, self._recover)

    def _settle(self, at_once: bool) -> None:
        self._alarm.set(self._driver.plan(self._now()))
        self._update_traits()
        self._publish(at_once)

    def _recover(self) -> None:
        """The history is whole after an interrupt. All that follows from it is made anew."""
        if self._publisher is not None:
            self._jumped()
            self._settle(at_once=True)

    def _scripted(self, work: Callable[[], T]) -> T:
        """A change to the game from outside the clock and the agent."""

        def change() -> T:
            driver, was_over, due = self._driver, self._game.end_reason is not None, self._game.due_in
            result = work()
            if was_over:
                driver.begin()
            else:
                driver.touch()
            if self._game.due_in != due:
                driver.restart_interval()
            driver.forget_plan()
            return result

        return self._change(change)

    def _guarded(self, work: Callable[[], object]) -> None:
        """Do what no cell asked for, so that an error has no cell to land in: it is shown in the widget."""
        try:
            work()
        except Exception as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        described = faults.describe(error)

        def stop() -> None:
            if isinstance(error, AgentError):
                self._driver.autoplay = None
            self._stop(described)

        try:
            self._change(stop, at_once=True, listening=self._pace.listening)
        except Exception:
            log.debug("an observer failed too, or the widget was closed", exc_info=True)

    def _stop(self, error: dict[str, str]) -> None:
        self._error = error
        self._driver.set_pause("asked")

    def _resume(self) -> None:
        self._error = None
        self._driver.set_pause(None)
        self._driver.touch()

    def _ring(self) -> None:
        driver, auto = self._driver, self._driver.autoplay
        at_once = (auto is None or auto.wait > 0.015) and not self._page_behind()

        def ring() -> None:
            if ask := self._change(lambda: driver.ring(self._now()), at_once, listening=True):
                ask()
                self._change(lambda: driver.take_step(self._now()), at_once, listening=True)

        self._guarded(ring)

    def _apply(self, action: Action) -> list[Event]:
        before = self._game.copy()
        return self._happened(before, self._history.act(action))

    def _pass(self, ms: int) -> list[Event]:
        before = self._game.copy()
        events = self._history.advance(ms)
        return self._happened(before, events) if events else events

    def _happened(self, before: G, events: list[Event]) -> list[Event]:
        if self._game.moves_made != before.moves_made or self._game.end_reason is not None:
            self._hinted = None
        for event in events:
            if words := self._announcement(event):
                self._say(words)
        self._react(before, events)
        return events

    def _jumped(self) -> None:
        self._hinted = None
        self._effects.clear()
        self._driver.restart_interval()
        self._driver.forget_plan()
        self._driver.held_until = 0.0
        self._reset()

    def _hold(self, seconds: float) -> None:
        """Keep the clock, held keys and an agent waiting while an animation plays."""
        self._driver.held_until = self._now() + seconds

    def _effect(self, kind: str, **details: Any) -> None:
        """Tell the views of something passing, such as a flash or a sound, with the next frame."""
        self._effect_count += 1
        self._effects = [*self._effects[1 - MAX_EFFECTS :], {"kind": kind, "n": self._effect_count, **details}]

    def _say(self, words: str) -> None:
        self._effect("say", text=words)

    def _show_hint(self, action: Action) -> None:
        self._hinted = action
        self._hint_marks = tuple(Mark(place, self._hint_color, "") for place in self._game.target(action))

    @property
    def _all_marks(self) -> tuple[Mark, ...]:
        return self._marks + self._hint_marks if self._hinted is not None else self._marks

    def _update_traits(self) -> None:
        """Set every trait before telling any observer, so that each observer sees one whole state."""
        game, values = self._game, self._trait_values
        now = {name: getattr(game, name) for name in self._figures}
        now["status"] = "paused" if self._driver.pause else game.status
        changes = [(name, values.get(name), new) for name, new in now.items() if values.get(name, ...) != new]
        self._unsent.update(name for name, _, _ in changes)
        self._game_lock.news.extend(partial(self._tell, *change) for change in changes)
        values.update(now)

    def _tell(self, name: str, old: Any, new: Any) -> None:
        if self._trait_values[name] == new:  # else an earlier observer has moved the game on, and newer news is out
            self._notify_trait(name, old, new)

    # Frames

    def _flat_picture(self) -> "Image":
        return pictures.draw(self._game.name, self._game.view(), self._all_marks)

    def _make_frame(self) -> dict[str, Any]:
        driver, flat = self._driver, None
        if any(view.flat for view in driver.views):
            flat = "data:image/png;base64," + base64.b64encode(pictures.png(self._flat_picture())).decode()
        return {
            "game": self._game.name,
            "title": registry.GAMES[self._game.name].title,
            "status": self.status,
            "pause": driver.pause,
            "running": driver.running,
            "autoplay": driver.autoplay is not None,
            "watching": self._watching,
            "canUndo": self._history.can_undo,
            "restarted": self._history._restarted_from is not None,
            "moves": self._game.moves_made,
            "error": self._error,
            "effects": self._effects,
            "marks": [mark._asdict() for mark in self._all_marks],
            "flat": flat,
            "picture": self._picture(),
        }

    def _page_behind(self) -> bool:
        with self._lock:
            return self._pace.holds(self._now()) and self._driver.views.on_screen

    def _send_frame(self) -> bool:
        animating = super()._send_frame()
        flowing = animating or self._driver.running or not self._pace.listening
        if flowing and self._driver.views.on_screen and (number := self._pace.sent(self._now())) is not None:
            self.send({"type": "ack", "n": number})
        return animating

    def _compose(self) -> bool:
        try:
            animating = self._paint()
            frame = self._make_frame()
        except Exception as error:
            self._stop(faults.describe(error))
            self._alarm.set(self._driver.plan(self._now()))
            self._update_traits()
            animating, frame = False, self._frame | {"error": self._error, "status": self.status, "running": False}
        self._effects = []
        if frame["effects"] or frame != self._frame | {"effects": []}:
            self._trait_values["_frame"] = frame  # past any observer of all traits, since the lock is held
            self._unsent.add("_frame")
        return animating


def _span(what: str, numbers: list[int]) -> str:
    return f"{what} {numbers[0]}" if len(numbers) == 1 else f"{what}s {numbers[0]} to {numbers[-1]}"
