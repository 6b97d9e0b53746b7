"""One game being played. Every change takes one path: rules, history, listeners, `on_change`."""

import math
import time
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Generic, Literal, TypeVar

from nbgames.history.assists import UNAIDED, Assist, Assists
from nbgames.history.player import PlayerHistory
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.rules.notes import Note
from nbgames.running import TooSlow, author
from nbgames.session.clock import Clock
from nbgames.session.commentary import MAX_PRINTED, Commentary
from nbgames.session.faults import Fault, fault_of
from nbgames.session.highlights import Highlights
from nbgames.session.hints import Hints
from nbgames.session.lock import GameLock
from nbgames.session.puzzle import PuzzleMode
from nbgames.session.question import AgentError
from nbgames.session.seats import Controller, Person, Seats

G = TypeVar("G", bound=Game)
T = TypeVar("T")
Jump = Literal["script", "undo", "player's restart", "undone restart", "interrupt"]
Source = Literal["script", "player", "clock", "fault"]

COMEBACK = 30.0  # seconds within which a page that fell silent plays on by itself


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
    """A game with its history, clock, seats and pauses. Call its methods within `change`.

    Args:
        game: The game to go on from.
        clock: When its time runs.
        on_change: Called under the lock at the end of each change.
        owner: Whom its seat belongs to; by default a person.
        puzzle: What is different if it is played as a puzzle.

    Attributes:
        pause: `None`; `"asked"`, by the player or a script; or `"auto"`, which a click ends.
        fault: The error that has stopped the game, until it is dismissed.
        printed: Text that goes beside the board when a change ends. It waits, since a restart replaces the commentary
            after `setup` has printed.
        allows_assists: Whether there is undo, a hint, autoplay, and setting up a position.
        keeps_bests: Whether a game without help may set a best score or time.
    """

    now = staticmethod(time.monotonic)

    def __init__(
        self,
        game: G,
        clock: Clock,
        on_change: Callable[[Source], None],
        owner: Controller | None = None,
        puzzle: PuzzleMode | None = None,
    ) -> None:
        self.history, self.clock, self.lock = PlayerHistory(game), clock, GameLock()
        self.seats, self.puzzle = Seats(owner or Person()), puzzle
        self.commentary, self.highlights, self.hints = Commentary(), Highlights(), Hints()
        if puzzle is not None:
            self.hints.teach(puzzle.solution)
        self.pause: Literal["asked", "auto"] | None = None
        self.fault: Fault | None = None
        self.printed: deque[str] = deque(maxlen=MAX_PRINTED)
        self.allows_assists, self.keeps_bests, self.closed = True, False, False
        self._on_change = on_change
        self._listeners: list[Listener[G]] = []
        self._silent_at = -math.inf  # when a page's silence caused the present pause

    @property
    def game(self) -> G:
        """The game as it stands. Each change puts another object here."""
        return self.history.game  # type: ignore[return-value]

    @property
    def controller(self) -> Controller:
        return self.seats.to_move

    @property
    def status(self) -> str:
        return "paused" if self.pause else self.game.status

    @property
    def playing(self) -> bool:
        return self.pause is None and self.game.end_reason is None

    @property
    def due_in(self) -> int | None:
        """The game's, if real time is to run it."""
        return None if self.clock.manual or (self.puzzle and self.puzzle.timeless) else self.game.due_in

    def listen(self, listener: Listener[G]) -> None:
        self._listeners.append(listener)

    def close(self) -> None:
        with self.lock.state:  # a change that is under way ends first
            self.closed = True
            self.seats.take_back()
            self.seats.pass_turn(None)

    def seat(self, agents: Mapping[str, Controller]) -> None:
        """These players are agents from now on, and no others."""
        self.seats.agents = agents
        self.commentary = Commentary(of_agent=bool(agents))
        for agent in agents.values():
            agent.begin_game()
        self._pass_turn()

    def _pass_turn(self) -> None:
        if not self.seats.agents and self.seats.seated is None:
            return
        if self.controller.has_failed:  # the game has got past the turn at which it stopped
            self.fault = self.pause = None
        self.seats.pass_turn(engine(self.game).player if self.game.end_reason is None else None)

    # Changes

    def change(self, work: Callable[[], T], source: Source = "script") -> T:
        """Call `work` under the lock. Of a user's code, only the methods of their game may run there.

        What those print goes beside the board, unless a script makes the change or nobody sees the board.
        """

        def change() -> T:
            if self.closed:
                raise RuntimeError("this game is closed; make a new one")
            output = self.printed.append if source != "script" and self.clock.seen() else None
            try:
                return author.limited(type(self.game), work, output)
            except TooSlow:
                self._jumped("interrupt")  # the stop may have landed in our code, just after the method returned
                raise
            finally:
                self._settle(source)

        return work() if self.lock.held else self.lock.change(change, self._recover)

    def scripted(self, work: Callable[[], T]) -> T:
        """A change to the game from outside the clock and the agent."""

        def change() -> T:
            self.require_player()
            was_over, due = self.game.end_reason is not None, self.game.due_in
            result = work()
            if was_over:
                self.clock.begin()
            else:
                self.clock.touch()
            if self.game.due_in != due:
                self.clock.restart_interval()
            self.controller.forget_plan()
            return result

        return self.change(change)

    def stop(self, error: BaseException) -> None:
        """Pause the game under the red box."""
        self.fault = fault_of(error, self.controller.agent)
        if self.seats.seated is not None:
            self.seats.seated.has_failed = True
        elif isinstance(error, AgentError):
            self.seats.take_back()
        self.set_pause("asked")

    def _settle(self, source: Source) -> None:
        if self.game.end_reason is not None:
            self.pause = None
            self.seats.take_back()
        elif self.pause and self.seats.seated is not None:
            self.seats.seated.give_up_question()  # so Pause ends an agent's endless loop
        while self.printed:
            self.commentary.print(self.printed.popleft())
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
        before, events = self.game, self.history.play(action, note, by)
        self.commentary.show(note, before)
        self._pass_turn()
        return self._played(before, action, events)

    def pass_time(self, ms: int, by: Assist | None = None) -> list[Event]:
        return self._played(self.game, None, self.history.pass_time(ms, by))

    def add_garbage(self, rows: int, hole: int) -> list[Event]:
        return self._played(self.game, None, self.history.add_garbage(rows, hole))

    def press(self, action: Action) -> None:
        """Make a player's move, which takes the controls from autoplay, if the game goes on and the turn is theirs."""
        if self.playing and self.seats.seated is None:
            self.seats.take_back()
            self.play(action)

    def _played(self, before: G, action: Action | None, events: list[Event]) -> list[Event]:
        self.highlights.pointed = None
        game = self.game
        if game.moves_made != before.moves_made or game.end_reason is not None or engine(game).has_swapped(before):
            self.highlights.aimed = None
        for listener in self._listeners:
            listener.played(before, action, events)
        return events

    def require_player(self) -> None:
        if not self.seats.owner.takes_input:
            raise IllegalActionError(
                "this widget only shows a game, so it cannot be played or changed; to go on from the position that "
                "it shows, make a new one with its snapshot().widget()"
            )

    def require_no_race(self, what: str, advice: str = "") -> None:
        if self.seats.owner.is_racing:
            raise ValueError(f"{what} is switched off on a board of a race{advice and '; '}{advice}")

    # Help

    def require_assists(self, what: str) -> None:
        self.require_no_race(what)
        if not self.allows_assists:
            raise ValueError(f"{what} is switched off, since this game has assists=False; make a new widget without it")

    def give_away(self, history: PlayerHistory) -> None:
        """The player gets the file of this unfinished game, so further moves on its deal count as helped."""
        history.give_away()
        for listener in self._listeners:
            listener.given_away()

    # Other positions

    def restart(self, game: G, is_chosen_deal: bool = False, assists: Assists = UNAIDED) -> None:
        self.require_no_race("restart", "call the race's own restart()")
        self.require_player()
        self.seats.require_players(game)
        self.begin(game, assists)
        self.history.is_chosen_deal = is_chosen_deal

    def begin(self, game: G, assists: Assists) -> None:
        self.history, self.highlights = PlayerHistory(game, assists), Highlights()
        self.seat(self.seats.agents)
        self.pause = None
        self.seats.take_back()
        self.fault = None
        self.clock.begin()
        self._jumped("script")

    def take_up(self, game: G, assists: Assists) -> None:
        """Go on with a game from an earlier sitting, once the player is ready."""
        puzzle = None if self.puzzle is None else self.history
        self.restart(game, assists=assists)
        self.history.take_over(puzzle)
        self.set_pause("auto")

    def keep_for_undo(self, old: PlayerHistory) -> None:
        """The player has just restarted, perhaps by a slip."""
        if self.history is not old and old.can_undo:
            self.history.follow(old)
            self._jumped("player's restart")

    def load(self, game: G) -> None:
        self.require_assists("load")
        self.seats.require_players(game)
        self.history.load(game)
        self._jumped("script")

    def set_board(self, board: Any) -> None:
        self.history.set_board(board)
        self._jumped("script")

    def amend(self, game: G) -> None:
        """Go on from the same position with another setting, which is no step of undo."""
        self.history.amend(game)
        self.highlights.aimed = self.highlights.pointed = None
        self.controller.forget_plan()

    def undo(self) -> bool:
        self.require_assists("undo")
        restarted = self.history.undoes_restart
        if undone := author.muted(type(self.game), partial(self.history.undo, self.seats.stops_undo)):
            self._jumped("undone restart" if restarted else "undo")
            if restarted:
                self.auto_pause()  # the player needs a moment to find their place
            if self.seats.are_all_agents(self.game):
                self.set_pause("asked")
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
        self.highlights.aimed = self.highlights.pointed = None
        self.commentary.show(None)
        self.clock.restart_interval()
        self.clock.hold(-math.inf)
        self._pass_turn()
        self.controller.forget_plan()
        for listener in self._listeners:
            listener.jumped(cause)

    # Hints

    def hint(self) -> Action:
        self.require_assists("hint")
        if self.game.end_reason is not None:
            raise IllegalActionError(f"the game is over ({self.game.end_reason}), so there is no move to hint at")
        action = author.muted(type(self.game), partial(self.hints.move, self.game, self.history.replay))
        self.history.count("hint")
        self.aim(action, by_hint=True)
        return action

    def aim(self, action: Action, by_hint: bool) -> None:
        self.highlights.aimed, self.highlights.pointed = action, None
        for listener in self._listeners:
            listener.aimed(action, by_hint)

    # Pauses, and who is there

    def set_pause(self, pause: Literal["asked", "auto"] | None) -> None:
        if self.game.end_reason is None:
            self.pause, self._silent_at = pause, -math.inf

    def resume(self) -> None:
        self.fault = None
        self.set_pause(None)
        self.clock.touch()

    def auto_pause(self, silent: bool = False) -> None:
        """The player has gone, or their page has fallen `silent`. Only a game that time would harm needs a pause."""
        if self.pause is None and self.due_in is not None and not self.controller.is_agent:
            self.set_pause("auto")
            self._silent_at = self.now() if silent else -math.inf

    def come_back(self) -> None:
        """A silent page has spoken again."""
        if self.pause == "auto" and self.now() < self._silent_at + COMEBACK:
            self.set_pause(None)

    def stop_agent(self) -> None:
        if self.seats.holder.is_agent:
            self.seats.take_back()
            self.clock.begin()
