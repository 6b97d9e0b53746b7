"""A game that remembers its changes, and can take them back."""

from typing import Any, Literal, NamedTuple

from nbgames.history.record import NewBoard, Record, Step, Tail
from nbgames.history.replay import Replay
from nbgames.rules.actions import Action
from nbgames.rules.errors import brief, whole
from nbgames.rules.events import Event
from nbgames.rules.game import Game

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


class History:
    """A game together with all that has happened to it. Every widget keeps one, and a script can too.

    Change the game through these methods only: what is done to `game` directly is not recorded.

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
        self._undone: list[_Undone] = []

    @property
    def can_undo(self) -> bool:
        """Whether there is anything to take back."""
        return bool(self._landmarks)

    @property
    def can_redo(self) -> bool:
        """Whether there is an undo to reverse. Any new change, other than time passing, ends that."""
        return bool(self._undone)

    def act(self, action: Action) -> list[Event]:
        """Apply an action, record it and return its events."""
        game, moves = self.game, self.game.moves_made
        first = not self._landmarks or self._landmarks[-1].kind == "setup"
        # Comparing games costs more than a key does, so it is done only when the answer matters.
        before = game.copy() if first or self._undone else None
        events = game.act(action)
        if game.moves_made != moves or game.end_reason is not None:
            self._add(action, "move")
        elif before is not None and game != before:
            self._undone.clear()
            self._add(action, "steering" if first else None)
        else:
            self._add(action)
        return events

    def advance(self, ms: int) -> list[Event]:
        """Let game time pass, record it and return its events."""
        ms = whole(ms, "ms", 0)
        game = self.game
        events: list[Event] = []
        # Tick by tick, so that each piece that locks in a long wait is a move of its own.
        while (due := game.due_in) is not None and ms >= due:
            moves = game.moves_made
            events += game.advance(due)
            ms -= due
            self._waited += due
            self._add(None, "move" if game.moves_made != moves or game.end_reason is not None else None)
        if due is not None:
            events += game.advance(ms)
            self._waited += ms
        return events

    def set_board(self, board: Any) -> None:
        """Assign a board and record that, or raise `BoardError` and change nothing."""
        before = self.game.copy()
        self.game.board = board
        self._set_up(before, NewBoard(self.game.board))

    def load(self, game: Game) -> None:
        """Go on from a copy of another game of the same kind."""
        if not isinstance(game, Game) or game.name != self.game.name:
            found = f"a {type(game).__name__}" if isinstance(game, Game) else brief(game)
            raise TypeError(f"only a {type(self.game).__name__} can be loaded here, not {found}")
        before, self.game = self.game, game.copy()
        self._set_up(before, game.copy())

    def undo(self) -> bool:
        """Take back the last whole move, assigned board or loaded game, and say whether there was one.

        A locked piece goes back to where it appeared. So does a piece that was only steered, if none has
        locked since the game was set up.
        """
        if not self._landmarks:
            return False
        marks = self._landmarks
        taken = [marks.pop()]
        if taken[0].kind == "move" and marks and marks[-1].kind == "steering":
            taken.insert(0, marks.pop())  # it was part of this move
        move_began = marks[-1].step + 1 if marks else 0
        count = taken[0].step if taken[0].kind == "setup" else move_began
        self._undone.append(_Undone(self._record.cut(count), taken, self.game, self._waited))
        self.game, self._waited = self._record.position(count), 0
        return True

    def redo(self) -> bool:
        """Go back to exactly the state that the last `undo` left, and say whether there was one."""
        if not self._undone:
            return False
        tail, landmarks, self.game, self._waited = self._undone.pop()
        self._record.rejoin(tail)
        self._landmarks += landmarks
        return True

    def replay(self) -> Replay:
        """The game so far, without what was undone. Later play does not change it."""
        record = self._record.copy()
        if self._waited:
            record.add(Step(self._waited), self.game)
        return Replay._of(record)

    def _set_up(self, before: Game, change: NewBoard | Game) -> None:
        if self._waited:  # a step of its own, so that undo returns to the very moment before
            self._record.add(Step(self._waited), before)
            self._waited = 0
        self._add(change, "setup")

    def _add(self, change: Action | NewBoard | Game | None, kind: Kind | None = None) -> None:
        if kind is not None:
            self._landmarks.append(_Landmark(len(self._record.steps), kind))
            self._undone.clear()
        self._record.add(Step(self._waited, change), self.game)
        self._waited = 0
