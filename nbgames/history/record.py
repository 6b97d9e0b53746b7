"""The record of a game: where it started, and each change since as a value."""

from dataclasses import dataclass
from typing import NamedTuple

from nbgames.rules.actions import Action
from nbgames.rules.errors import short_repr
from nbgames.rules.events import Event
from nbgames.rules.game import Game, assign_board
from nbgames.rules.notes import Note
from nbgames.rules.own.game import GridGame
from nbgames.rules.own.moves import read_move

CHECKPOINT_EVERY = 16  # steps; a seek plays fewer than this many again


@dataclass(frozen=True)
class NewBoard:
    """A board was assigned."""

    text: str


class Step(NamedTuple):
    """`ms` milliseconds pass, and then comes the `change`: an action, a board, a loaded game or nothing.

    Each key that an agent's placement is cut into has that placement's `note`.
    """

    ms: int
    change: Action | NewBoard | Game | None = None
    note: Note | None = None

    def apply(self, game: Game) -> Game:
        """The game after this step. The game that is handed in may be changed."""
        if isinstance(self.change, Game):
            return self.change.copy()
        game.advance(self.ms)
        if isinstance(self.change, NewBoard):
            assign_board(game, self.change.text)
        elif self.change is not None:
            game.act(self.change)
        return game


class Record:
    """Steps, with a copy of the game every so often so that any position is quick to reach."""

    def __init__(self, steps: list[Step], checkpoints: list[Game]) -> None:
        self.steps = steps
        self._checkpoints = checkpoints  # never handed out, so records can share them

    @classmethod
    def starting_at(cls, game: Game) -> "Record":
        if not isinstance(game, Game):
            raise TypeError(f"expected a rules game, such as a widget's snapshot(), not {short_repr(game)}")
        return cls([], [game.copy()])

    def copy(self) -> "Record":
        return Record(self.steps.copy(), self._checkpoints.copy())

    def add(self, step: Step, after: Game) -> None:
        """Write down a step, which led to the position `after`."""
        if isinstance(after, GridGame) and not isinstance(step.change, Game | None):
            step = step._replace(change=read_move(step.change, lists=True))  # an agent may go on to change its list
        self.steps.append(step)
        if len(self.steps) % CHECKPOINT_EVERY == 0:
            self._checkpoints.append(after.copy())

    def position(self, count: int) -> Game:
        """A new game, as it stood after `count` steps."""
        checkpoint = count // CHECKPOINT_EVERY
        game = self._checkpoints[checkpoint].copy()
        for step in self.steps[checkpoint * CHECKPOINT_EVERY : count]:
            game = step.apply(game)
        return game

    def events(self, index: int) -> list[Event] | None:
        """What happened in this step, or `None` if it set up a position."""
        ms, change, _ = self.steps[index]
        if isinstance(change, NewBoard | Game):
            return None
        game = self.position(index)
        return game.advance(ms) + ([] if change is None else game.act(change))

    def cut(self, count: int) -> "Tail":
        """Keep the first `count` steps, and return the rest."""
        kept = count // CHECKPOINT_EVERY + 1
        tail = Tail(count, self.steps[count:], self._checkpoints[kept:])
        del self.steps[count:], self._checkpoints[kept:]
        return tail

    def rejoin(self, tail: "Tail") -> None:
        """Put back what `cut` took, in place of whatever was added since."""
        self.cut(tail.start)
        self.steps += tail.steps
        self._checkpoints += tail.checkpoints


class Tail(NamedTuple):
    """The end of a record, from step number `start` on."""

    start: int
    steps: list[Step]
    checkpoints: list[Game]
