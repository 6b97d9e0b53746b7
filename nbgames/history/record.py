"""The record of a game: where it started, and each change since as a value."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nbgames.history.ends import digest_of
from nbgames.history.pages import PagedList
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.errors import RulesError, short_repr
from nbgames.rules.events import Event, GameOver
from nbgames.rules.game import Game
from nbgames.rules.notes import Note
from nbgames.running import muted

CHECKPOINT_EVERY = 16  # steps; a seek plays fewer than this many again
RECENT = 100  # so many last positions of a user's class are kept whole


@dataclass(frozen=True)
class NewBoard:
    """A board was assigned."""

    text: str


@dataclass(frozen=True)
class Garbage:
    """Grey rows were pushed up. The player did not do that, but it is played again as an action is."""

    rows: int
    hole: int


@dataclass(frozen=True)
class Unrepeatable:
    """A move, or with no `action` a tick, that drew from the global `random`. So the `game` that it led to is kept."""

    game: Game
    action: Action | None = None


_SET_UP = NewBoard, Game, Unrepeatable
_NO_ACTION = *_SET_UP, Garbage


class Step(NamedTuple):
    """`ms` milliseconds pass, and then comes the `change`: an action, garbage, a board, a loaded game or nothing.

    Each key that an agent's placement is cut into has that placement's `note`.
    """

    ms: int
    change: Action | Garbage | NewBoard | Game | Unrepeatable | None = None
    note: Note | None = None

    @property
    def sets_up(self) -> bool:
        """Whether its position is given and not played: by a board, a loaded game or an unrepeatable change."""
        return isinstance(self.change, _SET_UP)

    @property
    def action(self) -> Action | None:
        return None if isinstance(self.change, _NO_ACTION) else self.change

    @property
    def played(self) -> Action | None:
        """The action that was taken, even if it cannot be played again."""
        return self.change.action if isinstance(self.change, Unrepeatable) else self.action

    def apply(self, game: Game, events: list[Event] | None = None) -> Game:
        """The game after this step, whose events are added to `events`. The game that is handed in may be changed."""
        if isinstance(self.change, Game):
            return self.change.copy()
        if isinstance(self.change, Unrepeatable):
            game = self.change.game.copy()
            if events is not None and game.end_reason is not None:  # only an own game draws so, and it has no others
                events.append(GameOver(game.status, game.end_reason))
            return game
        waited, acted = game.advance(self.ms), []
        if isinstance(self.change, NewBoard):
            engine(game).assign_board(self.change.text)
        elif isinstance(self.change, Garbage):
            acted = engine(game).add_garbage(self.change.rows, self.change.hole)
        elif self.change is not None:
            acted = game.act(self.change)
        if events is not None:
            events += waited + acted
        return game


class Record(NamedTuple):
    """Steps, and enough positions that any other is quick to reach. It is immutable, and hands out only copies.

    Attributes:
        checkpoints: The start, and the position after each `CHECKPOINT_EVERY` steps.
        recent: The last positions. Undo finds them here even if a user's class no longer plays as it did.
        digests: For a user's class, a digest of the position after each step, which playing it again must match.
        move_steps: The index of each step that raised `moves_made` by play, or put a piece aside.
        outside_steps: The index of each step that assigned a board, loaded a game or pushed up garbage.
    """

    steps: PagedList[Step]
    checkpoints: PagedList[Game]
    recent: tuple[Game, ...]
    digests: PagedList[str | None]
    move_steps: PagedList[int] = PagedList()
    outside_steps: PagedList[int] = PagedList()

    @classmethod
    def starting_at(cls, game: Game) -> "Record":
        if not isinstance(game, Game):
            raise TypeError(f"expected a rules game, such as a widget's snapshot(), not {short_repr(game)}")
        start = game.copy()
        return cls(PagedList(), PagedList[Game]().plus(start), (start,), PagedList())

    def plus(self, step: Step, after: Game) -> "Record":
        """With a further step, which led to the position `after`. That game is kept, and must not be changed."""
        if (action := step.action) is not None:  # an agent may go on to change a list that it gave
            step = Step(step.ms, engine(after).read_action(action), step.note)
        moves, outside, before, rules = self.move_steps, self.outside_steps, self.recent[-1], engine(after)
        if isinstance(step.change, NewBoard | Game | Garbage):
            outside = outside.plus(len(self.steps))
        elif rules.has_swapped(before) or (
            after.moves_made > before.moves_made and (step.played is not None or rules.has_gravity)
        ):
            moves = moves.plus(len(self.steps))
        steps, digest = self.steps.plus(step), digest_of(after)
        checkpoints = self.checkpoints.plus(after) if len(steps) % CHECKPOINT_EVERY == 0 else self.checkpoints
        recent = (after,) if digest is None else (*self.recent[-RECENT:], after)
        return Record(steps, checkpoints, recent, self.digests.plus(digest), moves, outside)

    def first(self, count: int) -> "Record":
        """With only its first `count` steps."""
        still_recent = max(0, len(self.recent) - (len(self.steps) - count))
        return Record(
            self.steps.first(count),
            self.checkpoints.first(count // CHECKPOINT_EVERY + 1),
            self.recent[:still_recent] or (self.position(count),),
            self.digests.first(count),
            self.move_steps.first(bisect_left(self.move_steps, count)),
            self.outside_steps.first(bisect_left(self.outside_steps, count)),
        )

    def position(self, count: int) -> Game:
        """A new game, as it stood after `count` steps."""
        if (recent := self._recent(count)) is not None:
            return recent
        checkpoint = count // CHECKPOINT_EVERY
        return self.play_again(self.checkpoints[checkpoint].copy(), range(checkpoint * CHECKPOINT_EVERY, count))

    def positions(self) -> Iterator[Game]:
        """Each position in turn, as a new game."""
        game = self.position(0)
        yield game.copy()
        for index in range(len(self.steps)):
            recent = self._recent(index + 1)
            game = self.play_again(game, range(index, index + 1)) if recent is None else recent
            yield game.copy()

    def events(self, index: int) -> list[Event] | None:
        """What happened in this step, or `None` if it set up a position."""
        if (step := self.steps[index]).sets_up:
            return None
        game, events = self.position(index), list[Event]()
        with muted():
            step.apply(game, events)
        return events

    def play_again(self, game: Game, indices: range, events: list[Event] | None = None) -> Game:
        """Play these steps on `game`, and add to `events`. If they lead elsewhere than before, raise `RulesError`."""
        digest = self.digests[indices[-1]] if indices else None
        if digest is None:
            return self._apply(game, indices, events)
        try:
            with muted():  # what a user's class prints was shown when it was played
                game = self._apply(game, indices, events)
        except Exception as error:
            raise _plays_otherwise(game, indices.stop) from error
        if digest_of(game) != digest:
            raise _plays_otherwise(game, indices.stop)
        return game

    def _apply(self, game: Game, indices: range, events: list[Event] | None) -> Game:
        for index in indices:
            game = self.steps[index].apply(game, events)
        return game

    def _recent(self, count: int) -> Game | None:
        steps_back = len(self.steps) - count
        return self.recent[-1 - steps_back].copy() if steps_back < len(self.recent) else None


def _plays_otherwise(game: Game, position: int) -> RulesError:
    name = type(game).__name__
    return RulesError(
        f"{name}'s moves no longer lead to position {position:,} as it was played. Either a function or a variable "
        "that the class uses has been changed since, or it reads the time or draws chance from elsewhere than "
        f"self.random. Start a new game; nbgames.check_game({name}) can say more"
    )
