"""An agent's turn: its move, and then the time that passes. Whatever lets an agent play goes through this."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from nbgames.rules.actions import Action
from nbgames.rules.decision import Decision
from nbgames.rules.engine import engine
from nbgames.rules.events import Event
from nbgames.rules.game import Game
from nbgames.rules.notes import Note, read_decision

G = TypeVar("G", bound=Game)


@dataclass(frozen=True, eq=False)
class WithGravity(Decision):
    """A key after which one row of gravity passes, as it does in an environment that steps by key."""


class Recorder(Protocol):
    """A history or a session."""

    @property
    def game(self) -> Game: ...

    def play(self, action: Action, note: Note | None, /) -> list[Event]: ...

    def pass_time(self, ms: int, /) -> list[Event]: ...


class Turn(NamedTuple):
    """A move, and then a tick of an own game's clock or, with `gravity`, a row of it.

    The `action` is `None` where there is no move to make until the clock has ticked.
    """

    action: Action | None = None
    note: Note | None = None
    gravity: bool = False

    def wait(self, game: Game) -> int:
        """The milliseconds that pass after the move, which has led to `game`."""
        return (game.due_in or 0) if self.gravity else engine(game).wait_after_move

    def play(self, game: Game) -> list[Event]:
        return self._take(lambda: game, game.act, game.advance)

    def record(self, recorder: Recorder) -> list[Event]:
        return self._take(lambda: recorder.game, lambda action: recorder.play(action, self.note), recorder.pass_time)

    def _take(
        self, game: Callable[[], Game], act: Callable[[Action], list[Event]], advance: Callable[[int], list[Event]]
    ) -> list[Event]:
        # An agent that has forgotten its `return` must be refused, not taken to have passed.
        events = [] if self.action is None and is_waiting(game()) else act(self.action)  # type: ignore[arg-type]
        return events + advance(ms) if (ms := self.wait(game())) else events


def read_turn(answer: Any, game: Game) -> Turn:
    """The turn that an agent's answer asks for. Whether its move is legal shows when it is played."""
    action, note = read_decision(answer, game)
    while isinstance(answer, Decision) and not isinstance(answer, WithGravity):
        answer = answer.action
    return Turn(engine(game).read_action(action), note, isinstance(answer, WithGravity))


def is_waiting(game: Game) -> bool:
    """Whether there is no move to make until the clock has ticked."""
    return engine(game).wait_after_move > 0 and not game.legal_actions()


def after_turn(game: G, action: Action | None) -> G:
    """The game after a turn, with this one unchanged, for a search."""
    after = game.copy() if action is None else engine(game).after(action)
    if ms := Turn().wait(after):
        after.advance(ms)
    return after
