"""One game being played. Every change takes one path: rules, history, listeners, `on_change`."""

import logging
import math
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, Literal, TypeVar

from nbgames.history.assists import UNAIDED, Assist, Assists
from nbgames.history.undo import PlayerHistory
from nbgames.rules.actions import Action
from nbgames.rules.errors import IllegalActionError
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.rules.marks import Mark
from nbgames.rules.notes import Note
from nbgames.session import faults
from nbgames.session.autoplay import Autoplay
from nbgames.session.clock import Clock
from nbgames.session.commentary import Commentary
from nbgames.session.hints import Hints
from nbgames.session.lock import GameLock
from nbgames.session.puzzle import PuzzleMode
from nbgames.session.question import AgentError

G = TypeVar("G", bound=Game)
T = TypeVar("T")
Jump = Literal["script", "undo", "player's restart", "undone restart", "interrupt"]
Source = Literal["script", "player", "clock", "fault"]

COMEBACK = 30.0  # seconds within which a page that fell silent plays on by itself

log = logging.getLogger("nbgames")


class Listener(Generic[G]):
    """Hears what happens in a session, under its lock. Keep these cheap: a script's moves pass here too."""

    def played(self, before: G, action: Action | None, events: list[Event]) -> None:
        """An action, or with `None` time, has led from `before` to the present game."""

    def jumped(self, cause: Jump) -> None:
        """The position is another, but not by a move."""

    def aimed(self, action: Action, by_hint: bool) -> None:
        """A hint points at this move, or an agent is about to make it."""

    def given_away(self) -> None:
        """A download has shown the player what is hidden."""

    def settled(self) -> None:
        """A change is complete."""


class Session(Generic[G]):
    """A game with its history, clock, pauses, agent and marks. Call its methods within `change`.

    Args:
        game: The game to go on from.
        manual: Game time passes only by `advance`.
        on_change: Called under the lock at the end of each change.
        seen: Whether anybody can see the game now.
        puzzle: What is different if the game is played as a puzzle.

    Attributes:
        pause: `None`; `"asked"`, by the player or a script; or `"auto"`, which a click ends.
        hinted: The move that a hint or an agent points at.
        error: What `faults.describe` says of the error that stopped the game, and `exception` is that error.
        is_puzzle: The game is played as a puzzle, and `has_next` says whether another follows it.
        timeless: The clock never runs by itself.
        allows_assists: Whether there is undo, a hint, autoplay, and setting up a position.
    """

    now = staticmethod(time.monotonic)

    def __init__(
        self,
        game: G,
        manual: bool,
        on_change: Callable[[Source], None],
        seen: Callable[[], bool],
        puzzle: PuzzleMode | None = None,
    ) -> None:
        self.history, self.clock, self.lock = PlayerHistory(game), Clock(manual), GameLock()
        self.pause: Literal["asked", "auto"] | None = None
        self._autoplay: Autoplay | None = None
        self._marks: tuple[Mark, ...] = ()
        self.commentary = Commentary()
        self.hinted: Action | None = None
        self.hints = Hints()
        self.is_puzzle = self.has_next = self.timeless = False
        self.puzzle = puzzle
        if puzzle is not None:
            self.set_puzzle(puzzle.solution, puzzle.timeless, puzzle.go_on is not None)
        self.allows_assists = True
        self.error: dict[str, str] | None = None
        self.exception: BaseException | None = None
        self.closed = False
        self._on_change, self.seen = on_change, seen
        self._listeners: list[Listener[G]] = []
        self._silent_at = -math.inf  # when a page's silence caused the present pause

    @property
    def game(self) -> G:
        return self.history.game  # type: ignore[return-value]

    @property
    def status(self) -> str:
        return "paused" if self.pause else self.game.status

    @property
    def playing(self) -> bool:
        return self.pause is None and self.game.end_reason is None

    @property
    def due_in(self) -> int | None:
        """The game's, if real time is to run it."""
        return None if self.clock.manual or self.timeless else self.game.due_in

    @property
    def autoplay(self) -> Autoplay | None:
        return self._autoplay

    @autoplay.setter
    def autoplay(self, new: Autoplay | None) -> None:
        if self._autoplay is not None:
            self._autoplay.give_up_question()
        self._autoplay = new

    @property
    def marks(self) -> tuple[Mark, ...]:
        """A script's marks and a decision's. Where both have a place, the decision's stands."""
        note = self.commentary.note
        if note is None or not note.marks or self.game.end_reason is not None:
            return self._marks
        return tuple({mark.place: mark for mark in self._marks + note.marks}.values())

    def listen(self, listener: Listener[G]) -> None:
        self._listeners.append(listener)

    def close(self) -> None:
        with self.lock.state:  # a change that is under way ends first
            self.closed, self.autoplay = True, None

    # Changes

    def change(self, work: Callable[[], T], source: Source = "script") -> T:
        """Call `work` under the lock. Of a user's code, only the rules of their own game may run there."""

        def change() -> T:
            if self.closed:
                raise RuntimeError("this game is closed; make a new one")
            try:
                return work()
            finally:
                self._settle(source)

        return work() if self.lock.held else self.lock.change(change, self._recover)

    def scripted(self, work: Callable[[], T]) -> T:
        """A change to the game from outside the clock and the agent."""

        def change() -> T:
            was_over, due = self.game.end_reason is not None, self.game.due_in
            result = work()
            if was_over:
                self.clock.begin()
            else:
                self.touch()
            if self.game.due_in != due:
                self.clock.restart_interval()
            self._forget_plan()
            return result

        return self.change(change)

    def guarded(self, work: Callable[[], object]) -> None:
        """Do what no cell asked for. An error has no cell to land in, so it stops the game and is kept in `error`."""
        try:
            work()
        except (Exception, SystemExit) as error:
            self.fail(error)

    def stop(self, error: BaseException) -> None:
        if isinstance(error, AgentError):
            self.autoplay = None
        self.error, self.exception = faults.describe(error), faults.cause_of(error)
        self.set_pause("asked")

    def dismiss(self) -> None:
        self.error = self.exception = None

    def fail(self, error: BaseException) -> None:
        try:
            self.change(partial(self.stop, error), "fault")
        except (Exception, SystemExit):
            log.debug("an observer failed too, or the game was closed", exc_info=True)

    def _settle(self, source: Source) -> None:
        if self.game.end_reason is not None:
            self.pause = self.autoplay = None
        for listener in self._listeners:
            listener.settled()
        self._on_change(source)

    def _recover(self) -> None:
        """The history is whole after an interrupt. All that follows from it is made anew."""
        if not self.closed:
            self._jumped("interrupt")
            self._settle("fault")

    # Playing

    def play(self, action: Action, note: Note | None = None, by: Assist | None = None) -> list[Event]:
        """Players, scripts and agents all move through this."""
        before, events = self.game.copy(), self.history.play(action, note, by)
        self.commentary.show(note)
        return self._played(before, action, events)

    def pass_time(self, ms: int, by: Assist | None = None) -> list[Event]:
        return self._played(self.game.copy(), None, self.history.pass_time(ms, by))

    def press(self, action: Action) -> None:
        """Make a player's move, which takes the controls from any agent, unless the game is paused or over."""
        if self.playing:
            self.take_controls()
            self.play(action)

    def _played(self, before: G, action: Action | None, events: list[Event]) -> list[Event]:
        if self.game.moves_made != before.moves_made or self.game.end_reason is not None:
            self.hinted = None
        for listener in self._listeners:
            listener.played(before, action, events)
        return events

    # Help

    def forbid_assists(self) -> None:
        self.stop_agent()
        self.allows_assists, self.hinted = False, None

    def require_assists(self, what: str) -> None:
        if not self.allows_assists:
            raise ValueError(f"{what} is switched off, since this game has assists=False; make a new widget without it")

    def give_away(self, history: PlayerHistory) -> None:
        """The player gets the file of this unfinished game, so further moves on its deal count as helped."""
        history.give_away()
        for listener in self._listeners:
            listener.given_away()

    # Other positions

    def restart(self, game: G, is_chosen_deal: bool = False, assists: Assists = UNAIDED) -> None:
        self.history, self._marks, self.commentary = PlayerHistory(game, assists), (), Commentary()
        self.history.is_chosen_deal = is_chosen_deal
        self.pause = self.autoplay = None
        self.dismiss()
        self.clock.begin()
        self._jumped("script")

    def take_up(self, game: G, assists: Assists) -> None:
        """Go on with a game from an earlier sitting, once the player is ready."""
        puzzle = self.history if self.is_puzzle else None
        self.restart(game, assists=assists)
        self.history.take_over(puzzle)
        self.set_pause("auto")

    def set_puzzle(self, solution: Sequence[Action], timeless: bool, has_next: bool) -> None:
        self.is_puzzle, self.timeless, self.has_next = True, timeless, has_next
        self.hints.teach(solution)

    def keep_for_undo(self, old: PlayerHistory) -> None:
        """The player has just restarted, perhaps by a slip."""
        if self.history is not old and old.can_undo:
            self.history.follow(old)
            self._jumped("player's restart")

    def load(self, game: G) -> None:
        self.require_assists("load")
        self.history.load(game)
        self._jumped("script")

    def set_board(self, board: Any) -> None:
        self.history.set_board(board)
        self._jumped("script")

    def amend(self, game: G) -> None:
        """Go on from the same position with another setting, which is no step of undo."""
        self.history.amend(game)
        self.hinted = None
        self._forget_plan()

    def undo(self) -> bool:
        self.require_assists("undo")
        restarted = self.history.undoes_restart
        if undone := self.history.undo():
            self._jumped("undone restart" if restarted else "undo")
            if restarted:
                self.auto_pause()  # the player needs a moment to find their place
        return undone

    def redo(self) -> bool:
        self.require_assists("redo")
        if redone := self.history.redo():
            self._jumped("script")
        return redone

    def show(self, game: G, events: list[Event] | None) -> None:
        """Follow a game that is played elsewhere. `events` lead to it from the present one; with `None` it jumps."""
        before, self.history = self.game, PlayerHistory(game.copy())
        if events is None:
            self._jumped("script")
        else:
            self._played(before, "shown", events)

    def _jumped(self, cause: Jump) -> None:
        self.hinted = None
        self.commentary.show(None)
        self.clock.restart_interval()
        self.clock.hold(-math.inf)
        self._forget_plan()
        for listener in self._listeners:
            listener.jumped(cause)

    # Marks and hints

    def mark(self, marks: tuple[Mark, ...]) -> None:
        self._marks = marks

    def clear_marks(self) -> None:
        self._marks, self.hinted = (), None
        if note := self.commentary.note:
            self.commentary.show(Note(note.text))

    def hint(self) -> Action:
        self.require_assists("hint")
        if self.game.end_reason is not None:
            raise IllegalActionError(f"the game is over ({self.game.end_reason}), so there is no move to hint at")
        action = self.hints.move(self.game, self.history.replay)
        self.history.count("hint")
        self.aim(action, by_hint=True)
        return action

    def aim(self, action: Action, by_hint: bool) -> None:
        self.hinted = action
        for listener in self._listeners:
            listener.aimed(action, by_hint)

    # Pauses, and who is there

    def set_pause(self, pause: Literal["asked", "auto"] | None) -> None:
        if self.game.end_reason is None:
            self.pause, self._silent_at = pause, -math.inf

    def resume(self) -> None:
        self.dismiss()
        self.set_pause(None)
        self.touch()

    def touch(self) -> None:
        """Somebody is here. Setting a game up before it is seen does not count, or Run All would lose it."""
        self.clock.touched = self.clock.touched or self.seen()

    def auto_pause(self, silent: bool = False) -> None:
        """The player has gone, or their page has fallen `silent`. Only a game that time would harm needs a pause."""
        if self.pause is None and self.due_in is not None and self.autoplay is None:
            self.set_pause("auto")
            self._silent_at = self.now() if silent else -math.inf

    def come_back(self) -> None:
        """A silent page has spoken again."""
        if self.pause == "auto" and self.now() < self._silent_at + COMEBACK:
            self.set_pause(None)

    # The agent

    def start_agent(self, autoplay: Autoplay) -> None:
        self.require_assists("autoplay")
        self.history.count("autoplay")
        self.autoplay, self.commentary = autoplay, Commentary()
        self.resume()

    def stop_agent(self) -> None:
        if self.autoplay is not None:
            self.autoplay = None
            self.clock.begin()

    def take_controls(self) -> None:
        """The player takes over from any agent."""
        self.autoplay = None

    def _forget_plan(self) -> None:
        if self.autoplay is not None:
            self.autoplay.forget_plan()
