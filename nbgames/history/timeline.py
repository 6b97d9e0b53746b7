"""A game's past and its undone future, as one immutable value.

Each change returns a new timeline, and its holder takes that on with one assignment. So an error or an interrupt at any
line leaves the holder as it was, with nothing to roll back.
"""

from typing import Any, Literal, NamedTuple

from nbgames.history.assists import UNAIDED, Assist, Assists, counted, highest
from nbgames.history.deals import Deal
from nbgames.history.pages import PagedList
from nbgames.history.record import Garbage, NewBoard, Record, Step, Unrepeatable
from nbgames.history.replay import Replay
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.events import Event
from nbgames.rules.game import Game, same_rules
from nbgames.rules.notes import Note

Kind = Literal["move", "setup", "steering"]


class _UndoPoint(NamedTuple):
    """A step that undo takes back: it ended a move, was a set-up or garbage, or first steered a piece after that."""

    step: int
    kind: Kind


class Timeline(NamedTuple):
    """A game with all that undo, redo and a replay need.

    Attributes:
        game: The game as it stands. No method changes it.
        waited: The milliseconds since the last step. They become part of the next one.
        undone: What each undo has left, the latest last.
        before_restart: The timeline that a player's restart has replaced, until this one's first move.
        amendments: How often a setting was changed.
    """

    game: Game
    record: Record
    assists: Assists = UNAIDED
    deal: Deal = Deal()
    waited: int = 0
    undo_points: PagedList[_UndoPoint] = PagedList()
    undone: tuple["Timeline", ...] = ()
    before_restart: "Timeline | None" = None
    amendments: int = 0

    @property
    def can_undo(self) -> bool:
        return bool(self.undo_points) or self.before_restart is not None

    @property
    def restarted_from(self) -> "Timeline | None":
        """The timeline that the next undo would bring back, if it would undo a restart."""
        if self.before_restart is not None and all(point.kind == "steering" for point in self.undo_points):
            return self.before_restart
        return None

    def with_help(self, kind: Assist | None) -> "Timeline":
        return self if kind is None else self._replace(assists=counted(self.assists, kind))

    def after_move(self, action: Action, note: Note | None) -> tuple["Timeline", list[Event]]:
        game, events, repeatable = engine(self.game).checked_move(action)
        if not repeatable:
            change = Unrepeatable(game, engine(game).read_action(action))
            return self._plus(game, Step(self.waited, change, note), "move"), events
        step = Step(self.waited, action, note)
        if self._ends_move(game):
            return self._plus(game, step, "move"), events
        is_first = not self.undo_points or self.undo_points[-1].kind == "setup"
        # Comparing games costs more than a key does, so it is done only when the answer matters.
        if (is_first or self.undone) and game != self.game:
            return self._replace(undone=())._plus(game, step, "steering" if is_first else None), events
        return self._plus(game, step), events

    def after_wait(self, ms: int) -> tuple["Timeline", list[Event]]:
        """The time is recorded until the game is over, in a game with no clock too."""
        timeline, events = self, list[Event]()
        # Tick by tick, so that each piece that locks in a long wait is a move of its own.
        while (due := timeline.game.due_in) is not None and ms >= due:
            game, ticked, repeatable = engine(timeline.game).checked_wait(due)
            step = Step(timeline.waited + due, None if repeatable else Unrepeatable(game))
            timeline = timeline._plus(game, step, "move" if timeline._ends_move(game) else None)
            events += ticked
            ms -= due
        if timeline.game.end_reason is not None or (due is None and not ms):
            return timeline, events
        game = timeline.game.copy()
        events += game.advance(ms)
        return timeline._replace(game=game, waited=timeline.waited + ms), events

    def after_garbage(self, rows: int, hole: int) -> tuple["Timeline", list[Event]]:
        game = self.game.copy()
        if not (events := engine(game).add_garbage(rows, hole)):
            return self, events
        return self._set_up(game, Garbage(require_int(rows, "rows"), require_int(hole, "hole")), "setup"), events

    def with_board(self, board: Any) -> "Timeline":
        game = self.game.copy()
        engine(game).assign_board(board)
        return self.with_help("edit")._set_up(game, NewBoard(engine(game).board_text()), "setup")

    def with_loaded(self, other: Game) -> "Timeline":
        if not same_rules(self.game, other):
            found = f"a {type(other).__name__}" if isinstance(other, Game) else short_repr(other)
            raise TypeError(f"only a {type(self.game).__name__} can be loaded here, not {found}")
        game = other.copy()
        return self.with_help("edit")._set_up(game, game, "setup")

    def with_setting(self, other: Game) -> "Timeline":
        """`other` is the same position with another setting. That is recorded, but is no step of undo."""
        game = other.copy()
        return self._replace(amendments=self.amendments + 1)._set_up(game, game, None)

    def after_undo(self) -> "Timeline":
        """There must be something to undo."""
        undone = (*self.undone, self._replace(undone=()))
        if (old := self.restarted_from) is not None:  # the help counts in both games, since they may have one deal
            return old._replace(undone=undone, assists=highest(self.assists, old.assists))
        points, kept = self.undo_points, len(self.undo_points) - 1
        if points[kept].kind == "move" and kept and points[kept - 1].kind == "steering":
            kept -= 1  # the steering was part of this move
        count, waited = self._moment_before(kept)
        record = self.record.first(count)
        game = record.position(count)
        game.advance(waited)
        return self.with_help("undo")._replace(
            game=game, record=record, waited=waited, undo_points=points.first(kept), undone=undone
        )

    def after_redo(self) -> "Timeline":
        """There must be something to redo."""
        left = self.undone[-1]
        return left._replace(undone=self.undone[:-1], assists=highest(self.assists, left.assists))

    def replay(self) -> Replay:
        """A changed setting counts as an edit here. It costs no best score, but the game is no longer its start's."""
        return Replay._of(self._record_until_now(), counted(self.assists, "edit", self.amendments))

    def _ends_move(self, game: Game) -> bool:
        is_over = game.end_reason is not None
        return game.moves_made != self.game.moves_made or is_over or engine(game).has_swapped(self.game)

    def _moment_before(self, number: int) -> tuple[int, int]:
        """Where undoing from this undo point on leads: so many steps from the start, and then so many milliseconds."""
        point = self.undo_points[number]
        if point.kind == "setup":
            return point.step, 0
        ms, change, _ = self.record.steps[point.step]
        if isinstance(change, Unrepeatable) and change.action is None:
            change = None  # it was a tick
        if change is None or engine(self.game).has_gravity:  # time itself was part of the move
            return self.undo_points[number - 1].step + 1 if number else 0, 0
        return point.step, ms

    def _record_until_now(self) -> Record:
        return self.record.plus(Step(self.waited), self.game.copy()) if self.waited else self.record

    def _set_up(self, game: Game, change: Garbage | NewBoard | Game, kind: Kind | None) -> "Timeline":
        # The wait so far is a step of its own, so that undo returns to the very moment before.
        return self._replace(record=self._record_until_now())._plus(game, Step(0, change), kind)

    def _plus(self, game: Game, step: Step, kind: Kind | None = None) -> "Timeline":
        """With a further step, which led to `game`. With a `kind`, it is an undo point."""
        record = self.record.plus(step, game)
        if kind is None:
            return self._replace(game=game, record=record, waited=0)
        is_under_way = kind != "steering" and step.change is not None
        return self._replace(
            game=game,
            record=record,
            waited=0,
            undo_points=self.undo_points.plus(_UndoPoint(len(self.record.steps), kind)),
            undone=(),
            before_restart=None if is_under_way else self.before_restart,
        )
