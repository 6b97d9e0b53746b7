"""The rows that the boards of a race send each other."""

from typing import Any

from nbgames.rules.actions import Action
from nbgames.rules.chance import Rng
from nbgames.rules.engine import engine
from nbgames.rules.events import Event, RowsCleared
from nbgames.session.session import Jump, Listener, Session

SENT = (0, 0, 1, 2, 4)  # by the rows that are cleared at once


class GarbageMeter(Listener[Any]):
    """What waits to rise in one board, and what that has yet to send.

    Attributes:
        incoming: The rows of each attack that waits, oldest first.
        outgoing: The rows of each attack that the other boards have yet to get.
    """

    def __init__(self, session: Session[Any]) -> None:
        self._session, self._risen = session, 0
        self.incoming: list[int] = []
        self.outgoing: list[int] = []
        session.listen(self)

    def jumped(self, cause: Jump) -> None:
        if cause != "interrupt":
            self.incoming, self.outgoing, self._risen = [], [], 0

    def played(self, before: Any, action: Action | None, events: list[Event]) -> None:
        if cleared := sum(len(event.rows) for event in events if isinstance(event, RowsCleared)):
            self._attack(SENT[min(cleared, len(SENT) - 1)])
        elif self._session.game.moves_made != before.moves_made:
            self._rise()

    def _attack(self, rows: int) -> None:
        while rows and self.incoming:
            cancelled = min(rows, self.incoming[0])
            rows, self.incoming[0] = rows - cancelled, self.incoming[0] - cancelled
            if not self.incoming[0]:
                del self.incoming[0]
        if rows:
            self.outgoing.append(rows)

    def _rise(self) -> None:
        session = self._session
        while self.incoming and session.game.end_reason is None:
            # Every board gets the same holes in the same order, and the deal of pieces is not disturbed.
            chance = Rng.from_seed(f"garbage:{session.game.seed!r}:{self._risen}")
            self._risen += 1
            session.add_garbage(self.incoming.pop(0), chance.below(engine(session.game).garbage_columns))
