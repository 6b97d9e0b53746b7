"""One move of Banana Merge as a short animation: where each block is, at any moment after the move."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from nbgames.rules import BananaGame, Event, Fell, Locked, Merged, RowsCleared, Smashed
from nbgames.rules.banana.board import WIDTH, Block
from nbgames.rules.events import Cell

LAND, MERGE, VANISH = 0.09, 0.2, 0.28  # seconds
GRAVITY = 190  # rows a second, each second
_MEETING = 0.55  # of a merge's time, after which the two blocks are one


class Pose(NamedTuple):
    """A block in mid-animation. `flash` is how white it is."""

    block: Block
    row: float
    column: float
    scale: float = 1.0
    alpha: float = 1.0
    flash: float = 0.0


class Cue(NamedTuple):
    """At the time `at`, a burst of sparks on a cell, and any points that rise from it."""

    at: float
    cell: Cell
    points: int = 0


def standing(blocks: dict[Cell, Block], but: Iterable[Cell] = ()) -> list[Pose]:
    moving = set(but)
    return [Pose(block, *cell) for cell, block in blocks.items() if cell not in moving]


class Animation:
    """The beats of a move, one after another. Each is a function from its progress, 0 to 1, to the blocks' poses.

    Attributes:
        seconds: How long it lasts.
        cues: The sparks and points to show on the way.
        cleared_at: When the full rows start to go.
    """

    def __init__(self, before: BananaGame, piece: Block | None, events: list[Event]) -> None:
        self.seconds = 0.0
        self.cues: list[Cue] = []
        self.cleared_at = 0.0
        self._beats: list[tuple[float, float, Callable[[float], list[Pose]]]] = []
        self._blocks = before.blocks
        waves = _waves([event for event in events if isinstance(event, Merged)])
        for event in events:
            if isinstance(event, Locked) and piece is not None:
                self._land(event.cells, piece)
                for wave in waves:
                    self._merge(wave, MERGE * min(1, 3 / len(waves)))
            elif isinstance(event, Smashed):
                self._vanish([event.cell])
            elif isinstance(event, Fell):
                self._fall(dict(event.moves))
            elif isinstance(event, RowsCleared):
                self.cleared_at = self.seconds
                self._vanish([(row, column) for row in event.rows for column in range(WIDTH)])
                self._fall({(row, column): (row + len(event.rows), column) for row, column in self._blocks})

    def poses(self, time: float) -> list[Pose]:
        for start, seconds, beat in self._beats:
            if time < start + seconds:
                return beat(max(0, time - start) / seconds)
        return standing(self._blocks)

    def _add(self, seconds: float, beat: Callable[[float], list[Pose]]) -> None:
        self._beats.append((self.seconds, seconds, beat))
        self.seconds += seconds

    def _land(self, cells: tuple[Cell, ...], block: Block) -> None:
        rest = standing(self._blocks)
        self._add(LAND, lambda done: rest + [Pose(block, *cell, 1.12 - 0.12 * done) for cell in cells])
        self._blocks |= dict.fromkeys(cells, block)

    def _merge(self, wave: list[Merged], seconds: float) -> None:
        rest = standing(self._blocks, [cell for merged in wave for cell in (merged.cell, merged.source)])

        def beat(done: float) -> list[Pose]:
            poses = list(rest)
            for merged in wave:
                (row, column), (from_row, from_column) = merged.cell, merged.source
                if done < _MEETING:
                    half, away = Block(merged.color, merged.value // 2), 1 - (done / _MEETING) ** 2
                    sliding = Pose(half, row + (from_row - row) * away, column + (from_column - column) * away)
                    poses += [sliding, Pose(half, row, column)]
                else:
                    since = (done - _MEETING) / (1 - _MEETING)
                    swell = 1 + 0.24 * math.sin(math.pi * since)
                    poses.append(Pose(Block(merged.color, merged.value), row, column, swell, flash=0.6 * (1 - since)))
            return poses

        for merged in wave:
            self.cues.append(Cue(self.seconds + seconds * _MEETING, merged.cell, merged.value))
            del self._blocks[merged.source]
            self._blocks[merged.cell] = Block(merged.color, merged.value)
        self._add(seconds, beat)

    def _vanish(self, cells: list[Cell]) -> None:
        going = [Pose(self._blocks.pop(cell), *cell) for cell in cells]
        rest = standing(self._blocks)

        def beat(done: float) -> list[Pose]:
            left = min(1, (1 - done) / 0.6)
            return rest + [pose._replace(scale=left, alpha=left, flash=min(0.85, 2.5 * done)) for pose in going]

        self.cues += [Cue(self.seconds + 0.4 * VANISH, cell) for cell in cells]
        self._add(VANISH, beat)

    def _fall(self, moves: dict[Cell, Cell]) -> None:
        if not moves:
            return
        rest = standing(self._blocks, moves)
        falling = [(self._blocks.pop(start), start[0], end) for start, end in moves.items()]
        farthest = max(end[0] - row for _, row, end in falling)

        def beat(done: float) -> list[Pose]:
            fallen = farthest * done**2
            return rest + [Pose(block, min(end[0], row + fallen), end[1]) for block, row, end in falling]

        self._add(math.sqrt(2 * farthest / GRAVITY), beat)
        self._blocks |= {end: block for block, _, end in falling}


def _waves(merges: list[Merged]) -> list[list[Merged]]:
    """The merges in groups that can be shown together, because none of a group needs another's result."""
    waves: list[list[Merged]] = []
    ready: dict[Cell, int] = {}
    for merged in merges:
        wave = max(ready.get(merged.cell, 0), ready.get(merged.source, 0))
        if wave == len(waves):
            waves.append([])
        waves[wave].append(merged)
        ready[merged.cell] = wave + 1
    return waves
