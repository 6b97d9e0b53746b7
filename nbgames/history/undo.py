"""A game that remembers its changes, and can take them back."""

from typing import Any

from nbgames.history.record import Record
from nbgames.history.replay import Replay
from nbgames.history.timeline import Timeline
from nbgames.rules.actions import Action
from nbgames.rules.decision import Decision
from nbgames.rules.engine import engine
from nbgames.rules.errors import require_int
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.rules.notes import read_decision


class History:
    """A game together with all that has happened to it. Every widget keeps one, and a script can too.

    Change the game through these methods only: what is done to `game` directly is not recorded.
    In its replay's `assists`, each `act` and `advance` counts as `"script"`.

    Args:
        game: The rules game to go on from.
    """

    def __init__(self, game: Game) -> None:
        # The second part is a position that the timeline's game object has yet to take on.
        self._state: tuple[Timeline, Game | None] = Timeline(game, Record.starting_at(game)), None

    @property
    def game(self) -> Game:
        """The game as it stands. `undo`, `redo` and `load` put another object here."""
        return self._timeline().game

    @property
    def can_undo(self) -> bool:
        """Whether there is anything to take back."""
        return self._timeline().can_undo

    @property
    def can_redo(self) -> bool:
        """Whether there is an undo to reverse. Any new change, other than time passing, ends that."""
        return bool(self._timeline().undone)

    def act(self, action: Action | Decision) -> list[Event]:
        """Apply an action, record it and return its events. A decision's note and marks are recorded too."""
        timeline, events = self._timeline().with_help("script").after_move(*read_decision(action, self.game))
        self._commit(timeline, self.game)
        return events

    def advance(self, ms: int) -> list[Event]:
        """Let game time pass, record it and return its events. A game with no clock records it too."""
        timeline, events = self._timeline().with_help("script").after_wait(require_int(ms, "ms", 0))
        self._commit(timeline, self.game)
        return events

    def add_garbage(self, rows: int, hole: int) -> list[Event]:
        """Push up grey rows in a tetromino game, record that and return its events. It does not count as help."""
        timeline, events = self._timeline().after_garbage(rows, hole)
        self._commit(timeline, self.game)
        return events

    def set_board(self, board: Any) -> None:
        """Assign a board and record that, or raise `BoardError` and change nothing."""
        self._commit(self._timeline().with_board(board), self.game)

    def load(self, game: Game) -> None:
        """Go on from a copy of another game of the same kind."""
        self._commit(self._timeline().with_loaded(game), game.copy())

    def undo(self) -> bool:
        """Take back the last whole move, garbage, assigned board or loaded game, and say whether there was one.

        A locked piece goes back to where it appeared. So does a piece that was only steered, if none has
        locked since the game was set up. In mahjong the clock goes back to the moment of the pick.
        """
        if not self.can_undo:
            return False
        self._state = self._timeline().after_undo(), None
        return True

    def redo(self) -> bool:
        """Go back to exactly the state that the last `undo` left, and say whether there was one."""
        if not self.can_redo:
            return False
        self._state = self._timeline().after_redo(), None
        return True

    def replay(self) -> Replay:
        """The game so far, without what was undone. Later play does not change it."""
        return self._timeline().replay()

    def _commit(self, timeline: Timeline, game: Game) -> None:
        """Go on with this timeline, and show its position in `game`, an object that the caller may hold and change."""
        self._state = timeline._replace(game=game), timeline.game
        self._timeline()

    def _timeline(self) -> Timeline:
        """The timeline, with its game brought up to date. If an interrupt prevents that, the next call does it."""
        timeline, position = self._state
        if position is not None and position is not timeline.game:
            engine(timeline.game).become(position)
            self._state = timeline, None
        return timeline
