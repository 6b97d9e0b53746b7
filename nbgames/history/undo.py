"""A game that remembers its changes, and can take them back."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any, Literal, NamedTuple, TypeVar, cast

from nbgames.history import deals
from nbgames.history.assists import AFTER_DOWNLOAD, UNAIDED, Assist, Assists, counted, highest
from nbgames.history.record import NewBoard, Record, Step, Tail
from nbgames.history.replay import Replay
from nbgames.rules.actions import Action
from nbgames.rules.chance import global_chance
from nbgames.rules.decision import Decision
from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.events import Event
from nbgames.rules.falling import FallingGame
from nbgames.rules.game import Game, assign_board, same_rules
from nbgames.rules.notes import Note, read_decision
from nbgames.rules.own.game import GridGame

F = TypeVar("F", bound=Callable[..., Any])
Kind = Literal["move", "setup", "steering"]


class _Landmark(NamedTuple):
    """A step that undo takes back: it ended a move, set up a position, or first steered a piece after that."""

    step: int
    kind: Kind


class _Undone(NamedTuple):
    """All that one undo took away."""

    tail: Tail
    landmarks: list[_Landmark]
    game: Game
    waited: int


def _wholly(method: F) -> F:
    """Make a method's change wholly, or not at all if it is interrupted.

    The method may play on the game, and add steps and landmarks. All else it must replace, not alter.
    """

    @wraps(method)
    def change(self: "History", *arguments: Any, **keywords: Any) -> Any:
        fields, game = self.__dict__.copy(), self.game.copy()
        steps, landmarks = len(self._record.steps), len(self._landmarks)
        try:
            return method(self, *arguments, **keywords)
        except BaseException:
            self.__dict__ = fields
            self.game.__dict__ = game.__dict__
            self._record.cut(steps)
            del self._landmarks[landmarks:]
            raise

    return cast(F, change)


def _played(game: Game, change: Callable[[Any], list[Event]], argument: Any) -> tuple[list[Event], bool]:
    """Make a change. Returns its events, and whether playing it again would lead to the same position.

    An own game that draws from the global `random` would not, so there the position itself has to be recorded.
    """
    if not isinstance(game, GridGame):
        return change(argument), True
    chance = global_chance()
    events = change(argument)
    game.view()  # a position that the author's `cell` cannot show is a fault of this change
    return events, global_chance() == chance


class History:
    """A game together with all that has happened to it. Every widget keeps one, and a script can too.

    Change the game through these methods only: what is done to `game` directly is not recorded.
    In its replay's `assists`, each `act` and `advance` counts as `"script"`.

    Args:
        game: The rules game to go on from.

    Attributes:
        game: The game as it stands. `undo`, `redo` and `load` put another object here.
    """

    def __init__(self, game: Game) -> None:
        self._record = Record.starting_at(game)
        self.game = game
        self._waited = 0  # milliseconds since the last step; they become part of the next one
        self._landmarks: list[_Landmark] = []
        self._undone: list[_Undone | History] = []  # a history is a restart that was undone
        self._before_restart: History | None = None
        self._assists = UNAIDED

    @property
    def can_undo(self) -> bool:
        """Whether there is anything to take back."""
        return bool(self._landmarks) or self._before_restart is not None

    @property
    def can_redo(self) -> bool:
        """Whether there is an undo to reverse. Any new change, other than time passing, ends that."""
        return bool(self._undone)

    def act(self, action: Action | Decision) -> list[Event]:
        """Apply an action, record it and return its events. A decision's note and marks are recorded too."""
        return self._act(*read_decision(action, self.game), "script")

    @_wholly
    def _act(self, action: Action, note: Note | None, by: Assist | None) -> list[Event]:
        self._assists = counted(self._assists, by)
        game, moves = self.game, self.game.moves_made
        first = not self._landmarks or self._landmarks[-1].kind == "setup"
        # Comparing games costs more than a key does, so it is done only when the answer matters.
        before = game.copy() if first or self._undone else None
        events, repeatable = _played(game, game.act, action)
        if not repeatable:
            self._add(game.copy(), "move", note)
        elif game.moves_made != moves or game.end_reason is not None:
            self._add(action, "move", note)
        elif before is not None and game != before:
            self._undone = []
            self._add(action, "steering" if first else None, note)
        else:
            self._add(action, None, note)
        return events

    def advance(self, ms: int) -> list[Event]:
        """Let game time pass, record it and return its events."""
        return self._advance(require_int(ms, "ms", 0), "script")

    @_wholly
    def _advance(self, ms: int, by: Assist | None) -> list[Event]:
        game, self._assists = self.game, counted(self._assists, by)
        events: list[Event] = []
        # Tick by tick, so that each piece that locks in a long wait is a move of its own.
        while (due := game.due_in) is not None and ms >= due:
            moves = game.moves_made
            ticked, repeatable = _played(game, game.advance, due)
            events += ticked
            ms -= due
            self._waited += due
            change = None if repeatable else game.copy()
            self._add(change, "move" if game.moves_made != moves or game.end_reason is not None else None)
        if due is not None:
            events += game.advance(ms)
            self._waited += ms
        return events

    @_wholly
    def set_board(self, board: Any) -> None:
        """Assign a board and record that, or raise `BoardError` and change nothing."""
        before = self.game.copy()
        assign_board(self.game, board)
        self._set_up(before, NewBoard(self.game.board))

    @_wholly
    def load(self, game: Game) -> None:
        """Go on from a copy of another game of the same kind."""
        if not same_rules(self.game, game):
            found = f"a {type(game).__name__}" if isinstance(game, Game) else short_repr(game)
            raise TypeError(f"only a {type(self.game).__name__} can be loaded here, not {found}")
        before, self.game = self.game, game.copy()
        self._set_up(before, game.copy())

    @_wholly
    def undo(self) -> bool:
        """Take back the last whole move, assigned board or loaded game, and say whether there was one.

        A locked piece goes back to where it appeared. So does a piece that was only steered, if none has
        locked since the game was set up. In mahjong the clock goes back to the moment of the pick.
        """
        if (old := self._restarted_from) is not None:
            self._become(old, _undone=[*old._undone, copy(self)])
            return True
        if not self._landmarks:
            return False
        self._assists = counted(self._assists, "undo")
        self._record, self._landmarks = self._record.copy(), self._landmarks.copy()
        marks = self._landmarks
        taken = [marks.pop()]
        if taken[0].kind == "move" and marks and marks[-1].kind == "steering":
            taken.insert(0, marks.pop())  # it was part of this move
        count, waited = self._moment_before(taken)
        self._undone = [*self._undone, _Undone(self._record.cut(count), taken, self.game, self._waited)]
        self.game, self._waited = self._record.position(count), waited
        self.game.advance(waited)
        return True

    @_wholly
    def redo(self) -> bool:
        """Go back to exactly the state that the last `undo` left, and say whether there was one."""
        if not self._undone:
            return False
        *self._undone, undone = self._undone
        if isinstance(undone, History):
            self._become(undone, _before_restart=copy(self))
            return True
        self._record, self._landmarks = self._record.copy(), self._landmarks + undone.landmarks
        self._record.rejoin(undone.tail)
        self.game, self._waited = undone.game, undone.waited
        return True

    def replay(self) -> Replay:
        """The game so far, without what was undone. Later play does not change it."""
        record = self._record.copy()
        if self._waited:
            record.add(Step(self._waited), self.game)
        return Replay._of(record, self._assists)

    def _become(self, other: "History", **fields: Any) -> None:
        """Cross a restart. The help comes along, since both games may have the same deal."""
        self.__dict__ = other.__dict__ | fields | {"_assists": highest(self._assists, other._assists)}

    @property
    def _restarted_from(self) -> "History | None":
        """The history that the next undo would bring back, if it would undo a restart."""
        if self._before_restart is not None and all(mark.kind == "steering" for mark in self._landmarks):
            return self._before_restart
        return None

    def _moment_before(self, taken: list[_Landmark]) -> tuple[int, int]:
        """Where taking these back leads: so many steps from the start, and then so many milliseconds."""
        first = taken[0]
        if first.kind == "setup":
            return first.step, 0
        ms, change, _ = self._record.steps[first.step]
        if isinstance(change, Game) and change.moves_made == self._record.position(first.step).moves_made:
            change = None  # it was a tick
        if change is None or isinstance(self.game, FallingGame):  # time itself was part of the move
            return self._landmarks[-1].step + 1 if self._landmarks else 0, 0
        return first.step, ms

    def _set_up(self, before: Game, change: NewBoard | Game, kind: Kind | None = "setup") -> None:
        if kind is not None:
            self._assists = counted(self._assists, "edit")
        if self._waited:  # a step of its own, so that undo returns to the very moment before
            self._record.add(Step(self._waited), before)
            self._waited = 0
        self._add(change, kind)

    def _add(self, change: Action | NewBoard | Game | None, kind: Kind | None = None, note: Note | None = None) -> None:
        if kind is not None:
            self._landmarks.append(_Landmark(len(self._record.steps), kind))
            self._undone = []
        if kind in ("move", "setup") and change is not None:
            self._before_restart = None
        self._record.add(Step(self._waited, change, note), self.game)
        self._waited = 0


class PlayerHistory(History):
    """The history of a game that is played live, where a restart can be a slip and a setting is no move.

    Args:
        game: The rules game to go on from.
        assists: The help that led to it.

    Attributes:
        is_chosen_deal: A script has picked this game's seed. That is no help, since a replay shows its start.
    """

    is_chosen_deal = False
    _amendments = 0

    def __init__(self, game: Game, assists: Assists = UNAIDED) -> None:
        super().__init__(game)
        self._assists, self._deals = assists, {deals.deal_of(game)}

    @property
    def assists(self) -> Assists:
        """The help so far."""
        return self._assists

    def count(self, kind: Assist) -> None:
        """Note help that does not change the game."""
        self._assists = counted(self._assists, kind)

    @property
    def is_given_away(self) -> bool:
        """Whether a download has shown what is hidden in this game, so that a move would count as helped."""
        return not self._deals.isdisjoint(deals.downloaded)

    def keeps_a_secret(self, restarted: Game) -> bool:
        """Whether a download would give away a deal that is yet to be played: here, or in the `restarted` game."""
        return (self.game.end_reason is None or deals.deal_of(restarted) in self._deals) and not self.is_given_away

    def give_away(self) -> None:
        deals.downloaded.update(self._deals)

    def take_over(self, puzzle: "PlayerHistory | None") -> None:
        """This game is from an earlier sitting. If it goes on with a `puzzle`, it has that one's deal."""
        if puzzle is not None:
            self._deals = puzzle._deals
        if "download" in (self._assists or ()):
            self.give_away()

    @property
    def undoes_restart(self) -> bool:
        """Whether the next undo would bring back the game before a restart."""
        return self._restarted_from is not None

    def play(self, action: Action, note: Note | None, by: Assist | None = None) -> list[Event]:
        """As `act`, with a note that has been read. It counts as help only if `by` says whose, or after a download."""
        events = self._act(action, note, by)
        if self.is_given_away:
            self._assists = highest(self._assists, AFTER_DOWNLOAD)
        return events

    def pass_time(self, ms: int, by: Assist | None = None) -> list[Event]:
        """The same for `advance`."""
        return self._advance(ms, by)

    def follow(self, old: History) -> None:
        """This game was started in place of `old`: until its first move, undo brings that back."""
        self._before_restart = old._restarted_from or old

    @_wholly
    def amend(self, game: Game) -> None:
        """Go on from the same position with another setting. That is recorded, but is no step of undo."""
        before, self.game = self.game, game.copy()
        self._set_up(before, game.copy(), None)
        self._amendments += 1

    def replay(self) -> Replay:
        """Here a changed setting counts as an edit. It costs no best score, but the game is no longer its start's."""
        return Replay._of(super().replay()._record, counted(self._assists, "edit", self._amendments))

    def last_played(self) -> "PlayerHistory":
        """This game, or until its first move the one before the player's restart."""
        return cast(PlayerHistory, self._restarted_from or self)
