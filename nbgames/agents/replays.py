"""The games of a `Result`, kept as a few bytes a move until one is asked for."""

import pickle
import zlib
from collections.abc import Callable, Sequence
from typing import SupportsIndex, overload

from nbgames.agents.outcomes import Outcome
from nbgames.history import Replay
from nbgames.history.player import PlayerHistory
from nbgames.rules.errors import IllegalActionError, require_int, short_repr
from nbgames.rules.game import Game
from nbgames.rules.goals import parts
from nbgames.rules.turns import Turn


def pack(turns: list[Turn]) -> bytes:
    return zlib.compress(pickle.dumps([tuple(turn) for turn in turns]))


class Replays(Sequence[Replay]):
    """`start(index)` gives the first position of the game with that index."""

    def __init__(self, start: Callable[[int], Game], packed: Sequence[bytes], outcomes: Sequence[Outcome]) -> None:
        self._start, self._packed, self._outcomes = start, packed, outcomes

    @property
    def have_goal(self) -> bool:
        return bool(parts(self._start(0)))

    def __len__(self) -> int:
        return len(self._packed)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Replay: ...

    @overload
    def __getitem__(self, index: slice) -> list[Replay]: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Replay | list[Replay]:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        number = require_int(index, "an index of replays")
        if not -len(self) <= number < len(self):
            raise IndexError(f"there are {len(self):,} replays, in the seeds' order, and none at {short_repr(number)}")
        history, outcome = PlayerHistory(self._start(number).copy(), {"autoplay": 1}), self._outcomes[number]
        try:
            for fields in pickle.loads(zlib.decompress(self._packed[number])):
                Turn(*fields).record(history)
            alike = outcome.error is not None or history.game.score == outcome.score
        except IllegalActionError:
            alike = False
        if not alike:
            name = type(history.game).__name__
            raise ValueError(f"the same moves now lead to another game; nbgames.check_game({name}) can say why")
        return history.replay()

    def __repr__(self) -> str:
        return f"<{len(self):,} replay{'s' * (len(self) != 1)}; show one with replays[0]>"
