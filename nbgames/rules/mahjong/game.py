"""Felt Mahjong: pick free tiles into a small tray, where three of a kind go."""

import numbers
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, chain, islice
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from nbgames.rules.actions import Action, Pick
from nbgames.rules.builtin import BuiltInEngine, BuiltInGame
from nbgames.rules.chance import SeedLike
from nbgames.rules.errors import BoardError, IllegalActionError, require_int, short_repr
from nbgames.rules.events import Event
from nbgames.rules.fields import Field
from nbgames.rules.goals import REACHED, Endings, Goal
from nbgames.rules.mahjong.board import KINDS, MAX_STACKS, MAX_TILES, Stack, read_stacks, write_array, write_text
from nbgames.rules.mahjong.table import Table, fan_out, lay_out

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

HEIGHTS = (
    *(1, 2, 3, 2, 1, 2),
    *(2, 3, 1, 2, 3, 1),
    *(1, 2, 3, 1, 2, 3),
    *(2, 1, 1, 3, 2, 1),
)
MAX_TIME_LIMIT = 86_400


class Tile(NamedTuple):
    """A tile on the table. `layer` 0 lies on the felt, and `free` says that nothing lies on it."""

    id: int
    kind: str
    stack: int
    layer: int
    free: bool


@dataclass(frozen=True)
class Picked(Event):
    """The tile with the id `tile`, of this `kind`, went to the tray's `slot`."""

    tile: int
    kind: str
    slot: int


@dataclass(frozen=True)
class Matched(Event):
    """Three tiles of this `kind` left these `slots` of the tray, and the others closed up."""

    kind: str
    slots: tuple[int, ...]


def _read_time_limit(seconds: Any) -> int | None:
    """A time limit in whole milliseconds."""
    if seconds is None:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, numbers.Real):
        raise TypeError(f"time_limit must be a number of seconds, or None for no clock, not {short_repr(seconds)}")
    value: Any = seconds
    if not 0.001 <= value <= MAX_TIME_LIMIT:
        raise ValueError(
            f"time_limit must be from 0.001 to {MAX_TIME_LIMIT:,} seconds, or None, not {short_repr(seconds)}"
        )
    return round(float(value) * 1000)


class _MahjongEngine(BuiltInEngine["MahjongGame"]):
    __slots__ = ()
    goal_words: ClassVar[Mapping[str, str]] = {"clear": "clear the table", "score": "collect {} tile(s)"}
    move_word = "pick"

    def deal(self) -> Hashable:
        return self.board_text()  # a board of tiles is the same under any seed

    def is_decided(self, depth: int) -> bool:
        return True


class MahjongGame(BuiltInGame):
    """The rules of Felt Mahjong.

    A tile keeps its id while the game is played. Assigning a different board numbers its tiles from 0, in reading
    order, and leaves the tray, the count and the clock as they are.

    Args:
        seed: Any whole number or text. With none, one is drawn and kept in `seed`.
        board: Stacks to play in place of a deal, such as `"b1/d2 d2/b1 b1/d2"`: at most 300 tiles and 300 stacks.
        tray_size: Slots in the tray, from 3 to 7.
        time_limit: Seconds on the clock, or `None` for no clock.
        goal: What wins the game. It may name `clear`, `score` and `moves`, which are picks. With a goal, a given
            `board` is fanned out, so that its covered tiles can be seen.

    Attributes:
        heights: How high each stack was when it was laid.
        first_ids: The id of each stack's lowest tile.
        tray_size: Slots in the tray.
    """

    name = "mahjong"
    end_reasons: ClassVar[Any] = Endings("cleared", "tray_full", "time_out")
    __engine__ = _MahjongEngine

    def __init__(
        self,
        seed: SeedLike = None,
        *,
        board: Any = None,
        tray_size: int = 7,
        time_limit: float | None = 156,
        goal: Goal | None = None,
    ) -> None:
        super().__init__(seed)
        self._take_goal(goal)
        self._fanned = goal is not None and board is not None
        self.tray_size = require_int(tray_size, "tray_size", 3, 7)
        self._limit_ms = self._left_ms = _read_time_limit(time_limit)
        self._tray: tuple[str, ...] = ()
        self._stacks: tuple[Stack, ...]
        if board is None:
            deck = iter(self._rng.shuffled(KINDS * 3))
            self._lay(tuple(tuple(islice(deck, height)) for height in HEIGHTS))
        else:
            self._lay(read_stacks(board))
        if goal is not None and (goal.score or 0) > self.total:
            raise ValueError(f"the score is the tiles collected, so these {self.total} cannot reach {goal.score:,}")

    @property
    def tiles(self) -> list[Tile]:
        """The tiles on the table, by id."""
        return [
            Tile(first + layer, kind, index, layer, layer == len(stack) - 1)
            for index, (first, stack) in enumerate(zip(self.first_ids, self._stacks, strict=True))
            for layer, kind in enumerate(stack)
        ]

    @property
    def stacks(self) -> tuple[Stack, ...]:
        """The kinds in each stack, from the bottom up. The last of a stack is its free tile."""
        return self._stacks

    @property
    def tray(self) -> list[str]:
        """The kinds in the tray, from the left."""
        return list(self._tray)

    @property
    def collected(self) -> int:
        """Tiles that have gone in triples. It is also the `score`."""
        return self.score

    @property
    def total(self) -> int:
        """What `collected` will be when the table is cleared."""
        return self.score + len(self._tray) + sum(map(len, self._stacks))

    @property
    def time_limit(self) -> float | None:
        """Seconds that the clock began with, or `None` if there is no clock."""
        return None if self._limit_ms is None else self._limit_ms / 1000

    @property
    def time_left(self) -> float | None:
        """Seconds on the clock, or `None` if there is no clock."""
        return None if self._left_ms is None else self._left_ms / 1000

    def to_array(self) -> "NDArray[np.int8]":
        """The board with a row for each stack and a column for each layer: 24 x 3 for a deal.

        0 is no tile, and 1 to 15 are b1 b3 b5 b8 d2 d6 d9 c3 c7 east south west north plum orchid.
        """
        return write_array(self._stacks, max(self.heights))

    def legal_actions(self) -> list[Pick]:
        """A `Pick` for each free tile; none once the game is over."""
        if self.end_reason is not None:
            return []
        return [
            Pick(first + len(stack) - 1) for first, stack in zip(self.first_ids, self._stacks, strict=True) if stack
        ]

    def target(self, action: Action) -> list[int]:
        """The id of the tile that the action picks, in a list."""
        stack = self.stack_of(action)
        return [self.first_ids[stack] + len(self._stacks[stack]) - 1]

    # Playing

    def _act(self, action: Action) -> list[Event]:
        index = self.stack_of(action)
        rest, kind = self._stacks[index][:-1], self._stacks[index][-1]
        events: list[Event] = [Picked(self.first_ids[index] + len(rest), kind, len(self._tray))]
        self._stacks = (*self._stacks[:index], rest, *self._stacks[index + 1 :])
        self._tray += (kind,)
        self.moves_made += 1
        if self._tray.count(kind) == 3:
            events.append(Matched(kind, tuple(slot for slot, held in enumerate(self._tray) if held == kind)))
            self._tray = tuple(held for held in self._tray if held != kind)
            self.score += 3
        ending = "tray_full" if len(self._tray) == self.tray_size else None if any(self._stacks) else "cleared"
        return events + self._judge(ending)

    def stack_of(self, action: Action) -> int:
        """The stack whose free tile the action picks."""
        if not isinstance(action, Pick):
            raise IllegalActionError(
                f"{short_repr(action)} is not an action of mahjong; use Pick(tile) with a tile's id"
            )
        found = self._find(action.tile)
        if found is None:
            raise IllegalActionError(f"there is no tile {action.tile} on the table; use one of legal_actions()")
        stack, layer = found
        if layer < len(self._stacks[stack]) - 1:
            raise IllegalActionError(f"tile {action.tile} is covered by tile {action.tile + 1}; pick a free tile")
        return stack

    def _find(self, tile: int) -> tuple[int, int] | None:
        """The stack and layer of a tile that is on the table."""
        for index, first in enumerate(self.first_ids):
            if 0 <= tile - first < len(self._stacks[index]):
                return index, tile - first
        return None

    def _advance(self, ms: int) -> list[Event]:
        if self._left_ms is None:
            return []
        self._left_ms = max(0, self._left_ms - ms)
        return [] if self._left_ms else [self._end("time_out")]

    def _due_in(self) -> int | None:
        return None if self._left_ms is None else self._left_ms % 1000 or 1000

    def _redraw_hidden(self) -> None:
        if not self._fanned:
            self._cover(self._rng.shuffled(sorted(self._covered())))

    def _covered(self) -> list[str]:
        return [kind for stack in self._stacks for kind in stack[:-1]]

    def _cover(self, kinds: list[str]) -> None:
        covered = iter(kinds)
        self._stacks = tuple((*islice(covered, len(stack[:-1])), *stack[-1:]) for stack in self._stacks)

    def _position_key(self) -> Hashable:
        free = [stack[-1] for stack in self._stacks if stack]
        left = sorted(chain.from_iterable(self._stacks))  # a player can count these, and the odds depend on them
        return self.first_ids, self.tray_size, tuple(map(len, self._stacks)), *free, *left, *sorted(self._tray)

    def _chance_outcomes(self, action: Action, after: Self) -> Iterator[tuple[int, Self]]:
        index, covered = self.stack_of(action), self._covered()
        if len(self._stacks[index]) == 1 or self._fanned:
            return
        under = sum(len(stack[:-1]) for stack in self._stacks[: index + 1]) - 1
        for kind, count in sorted(Counter(covered).items()):
            twin, kinds = self.copy(), covered.copy()
            kinds.remove(kind)
            twin._cover([*kinds[:under], kind, *kinds[under:]])
            yield count, twin

    def _goal_figure(self, part: str) -> int:
        return self.total - self.score

    def _open_part(self) -> Hashable:
        return self._stacks if self._fanned else None

    # The board, the picture and the saved form

    def _lay(self, stacks: tuple[Stack, ...]) -> None:
        if not any(stacks):
            raise BoardError("row 0, column 0: the board has no tiles; give at least three, such as 'b1 b1 b1'", 0, 0)
        self._stacks = stacks
        self._number(tuple(map(len, stacks)))

    def _number(self, heights: tuple[int, ...]) -> None:
        self.heights = heights  # as laid: ids and spots stay put while the stacks shrink
        self.first_ids = tuple(accumulate(heights[:-1], initial=0))

    def _board_text(self) -> str:
        return write_text(self._stacks)

    def _set_board(self, board: Any) -> None:
        stacks = read_stacks(board, self._tray)
        if stacks != self._stacks:
            self._lay(stacks)

    def _read_place(self, place: Any) -> int:
        try:
            tile = require_int(place.id if isinstance(place, Tile) else place, "it")
        except TypeError as error:
            raise ValueError(f"{short_repr(place)} is not a tile's id: {error}") from None
        if self._find(tile) is None:
            raise ValueError(f"there is no tile {short_repr(tile)} on the table")
        return tile

    @property
    def clock_face(self) -> tuple[int | None, str | None]:
        """The second that the clock shows, as a number and as mm:ss. It reads 0 only when time is out."""
        if self._left_ms is None:
            return None, None
        seconds = -(-self._left_ms // 1000)
        return seconds, f"{seconds // 60:02}:{seconds % 60:02}"

    def _sketch(self) -> str:
        slots = [*self._tray, *"." * (self.tray_size - len(self._tray))]
        clock = self.clock_face[1]
        figures = f"collected {self.score}/{self.total}" + (f", time {clock}" if clock else "")
        return f"{self.board}\ntray [{' '.join(slots)}]\n{figures}"

    def _seen_sketch(self) -> str:
        twin = self.copy()
        if not self._fanned:
            twin._cover(["?"] * len(self._covered()))
        return twin._sketch()

    def view(self) -> dict[str, Any]:
        table = table_of(self)
        seconds, clock = self.clock_face
        return {
            "tiles": [
                {
                    **tile._asdict(),
                    "kind": tile.kind if tile.free or self._fanned else None,
                    **table.spots[tile.id]._asdict(),
                }
                for tile in self.tiles
            ],
            "scale": table.scale,
            "thickness": table.thickness,
            "tray": self.tray,
            "tray_size": self.tray_size,
            "collected": self.score,
            "total": self.total,
            "seconds": seconds,
            "clock": clock,
            "end_reason": self.end_reason,
            **self._goal_view(),
        }

    def _dump(self) -> dict[str, Any]:
        return {
            "board": self.board.splitlines(),
            "heights": list(self.heights),
            "tray": self.tray,
            "tray_size": self.tray_size,
            "limit_ms": self._limit_ms,
            "left_ms": self._left_ms,
            **({} if self._given_goal is None else {"fanned": self._fanned}),
        }

    def _restore_goal(self, saved: Field) -> None:
        self._fanned = self._given_goal is not None and saved["fanned"].flag()

    def _restore(self, saved: Field) -> None:
        self.tray_size = saved["tray_size"].integer(3, 7)
        full = self.end_reason == "tray_full"
        held = (
            saved["tray"].items(self.tray_size, self.tray_size) if full else saved["tray"].items(0, self.tray_size - 1)
        )
        self._tray = tuple(kind.one_of(KINDS) for kind in held)
        if any(self._tray.count(kind) > 2 for kind in self._tray):
            saved["tray"].fail("three of a kind cannot stay in the tray")
        if self.score % 3 and "class" not in saved.value:  # a subclass may score as it likes
            saved["score"].fail(f"tiles are collected in threes, so {self.score} cannot be")
        with saved["board"].blame():
            self._stacks = read_stacks([row.text() for row in saved["board"].items(1, MAX_STACKS)], self._tray)
        if not any(self._stacks) and self.end_reason not in ("cleared", REACHED):
            saved["board"].fail("the table is empty, but the game is not won")
        laid = zip(saved["heights"].items(len(self._stacks), len(self._stacks)), self._stacks, strict=True)
        self._number(tuple(height.integer(len(stack), MAX_TILES) for height, stack in laid))
        if not 0 < sum(self.heights) <= MAX_TILES:
            saved["heights"].fail(f"expected 1 to {MAX_TILES} tiles, found {sum(self.heights):,}")
        self._limit_ms = self._left_ms = None
        if saved["limit_ms"].value is not None or saved["left_ms"].value is not None or self.end_reason == "time_out":
            self._limit_ms = saved["limit_ms"].integer(1, MAX_TIME_LIMIT * 1000)
            left = (0, 0) if self.end_reason == "time_out" else (1, self._limit_ms)
            self._left_ms = saved["left_ms"].integer(*left)


def is_fanned(game: MahjongGame) -> bool:
    """Whether the stacks are spread out, so that a player sees every tile."""
    return game._fanned


def table_of(game: MahjongGame) -> Table:
    return (fan_out if game._fanned else lay_out)(game.heights)
