"""A replay in a race."""

from itertools import accumulate, pairwise

from nbgames.history.record import Garbage, Record
from nbgames.history.replay import Replay, record_of
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.session.racing.racer import Out, Racer, earliest


class ReplayRacer(Racer):
    """It takes each step at the time at which that was played.

    A replay with no time, such as one from `evaluate`, gets `period` milliseconds for each whole move. Gravity and
    ticks then stand still, or they would make another game of it. A time limit runs on.
    """

    kind = "replay"
    takes_input = False

    def __init__(self, label: str, replay: Replay, period: float) -> None:
        super().__init__(label)
        record = record_of(replay)
        self._steps, self._assists, is_timed, rules = (
            record.steps,
            replay.assists,
            replay.duration_ms > 0,
            engine(replay[0]),
        )
        self._times = list(accumulate(step.ms for step in record.steps)) if is_timed else _paced(record, period)
        self._takes_time = is_timed or not (rules.has_gravity or rules.wait_after_move)
        self._taken = 0

    def begin(self, game: Game) -> None:
        self.ms = self._taken = 0
        self.session.begin(game, self._assists)

    @property
    def out(self) -> Out | None:
        return super().out or ("stopped" if self._taken == len(self._steps) else None)

    @property
    def next_at(self) -> int | None:
        return earliest(self._times[self._taken], super().next_at if self._takes_time else None)

    def reach(self, at: int) -> None:
        if self._takes_time:
            super().reach(at)
        elif self.out is None:
            self.ms = max(self.ms, at)

    def run(self, at: int) -> None:
        self.reach(at)
        if self.out is None and self._times[self._taken] <= at:
            step, self._taken = self._steps[self._taken], self._taken + 1
            if isinstance(step.change, Garbage):
                self.session.add_garbage(step.change.rows, step.change.hole)
            elif step.action is not None:
                self.session.play(step.action, step.note)
            if self.out == "stopped":
                self.session.set_pause("asked")


def _paced(record: Record, period: float) -> list[int]:
    """The time of each step, if those of each whole move share one period."""
    ends = [0, *(index + 1 for index in record.move_steps), len(record.steps)]
    return [
        round(period * (move + taken / (end - first)))
        for move, (first, end) in enumerate(pairwise(ends))
        for taken in range(1, end - first + 1)
    ]
