"""The games of a `Result` or a `Tournament`, kept as a few bytes a move until one is asked for."""

from collections.abc import Callable, Sequence
from typing import SupportsIndex, overload

from nbgames.agents.running.fixtures import GameResult, unpack_turns
from nbgames.history import Replay
from nbgames.history.player import PlayerHistory
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, require_int, short_repr
from nbgames.rules.game import Game
from nbgames.rules.goals import parts


class Replays(Sequence[Replay]):
    """`start(index)` gives the first position of the game with that index."""

    def __init__(self, start: Callable[[int], Game], played: Sequence[GameResult]) -> None:
        self._start, self._packed = start, [game.packed_turns for game in played]
        self._ends = [None if game.faults else (game.score, game.winner) for game in played]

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
        history, end = PlayerHistory(self._start(number).copy(), {"autoplay": 1}), self._ends[number]
        try:
            for turn in unpack_turns(self._packed[number]):
                turn.record(history)
            alike = end in (None, (history.game.score, engine(history.game).winner))
        except IllegalActionError:
            alike = False
        if not alike:
            name = type(history.game).__name__
            raise ValueError(f"the same moves now lead to another game; nbgames.check_game({name}) can say why")
        return history.replay()

    def __repr__(self) -> str:
        return f"<{len(self):,} replay{'s' * (len(self) != 1)}; show one with replays[0]>"
