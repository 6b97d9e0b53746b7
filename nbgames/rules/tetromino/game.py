"""BlockDrop 3D and Tetris: one engine and two settings."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, overload

from nbgames.rules.actions import Action, Placement, Tuck
from nbgames.rules.arguments import too_many
from nbgames.rules.builtin import BuiltInGame
from nbgames.rules.chance import SeedLike
from nbgames.rules.decision import Decision
from nbgames.rules.errors import IllegalActionError, require_int, short_repr
from nbgames.rules.events import Cell, Event, LevelUp, RowsCleared
from nbgames.rules.falling import FallingEngine, FallingGame, routes
from nbgames.rules.fields import Field
from nbgames.rules.goals import Goal
from nbgames.rules.grid import characters
from nbgames.rules.tetromino.moves import SPAWNS, STEERING, Settings, below, key_tries, locked, open_placements, steps
from nbgames.rules.tetromino.tucks import Reach, reach, tuck_at
from nbgames.rules.tetromino.well import GRID, HEIGHT, KINDS, POSES, WIDTH, Piece, Well, shared_piece

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ROW_POINTS = (0, 100, 300, 500, 800)
MAX_LEVEL = 1_000_000
MAX_PIECES = 100_000
MAX_ENTRIES = 10 * MAX_PIECES  # an entry may be blank, and so add no piece

_placement = cache(Placement)  # making one checks its numbers, which takes longer than finding it


def read_pieces(pieces: Iterable[str] | None) -> str:
    """Kinds such as "IOT", "i, o, t" or ["I", "O", "T"], as one clean text."""
    if pieces is None:
        return ""
    if not isinstance(pieces, Iterable):
        raise TypeError(f'pieces must be kinds such as "IOT", not {short_repr(pieces)}')
    kinds: list[str] = []
    for entry, given in enumerate(pieces):
        if entry == MAX_ENTRIES and not isinstance(pieces, str):
            raise too_many(MAX_ENTRIES, "entries of pieces, blank ones included,")
        for kind in characters(given.upper()) if isinstance(given, str) else [given]:
            if not isinstance(kind, str) or kind not in POSES:
                raise ValueError(f"pieces[{len(kinds)}]: {short_repr(kind)} is not a piece; use one of {KINDS}")
            if len(kinds) == MAX_PIECES:
                raise too_many(MAX_PIECES, "pieces")
            kinds.append(kind)
    return "".join(kinds)


class _TetrominoEngine(FallingEngine["TetrominoGame"]):
    __slots__ = ()
    goal_words: ClassVar[Mapping[str, str]] = {
        "clear": "empty the well",
        "lines": "clear {} line(s)",
        "score": "score {}",
    }

    def statistics(self) -> dict[str, int]:
        return {"lines": self.game.lines}


class TetrominoGame(FallingGame):
    """The engine of `BlockDropGame` and `TetrisGame`.

    Args:
        seed: Any whole number or text. With none, one is drawn and kept in `seed`.
        board: The settled cells to start from.
        pieces: Kinds to deal first, such as `"IOT"`. The seeded order goes on after them.
        level: The starting level.
        goal: What wins the game. It may name `clear`, `score`, `lines` and `moves`, which are pieces.

    Attributes:
        lines: Rows cleared so far.
        piece: The falling piece, with its `kind` and `cells`.
        settings: All in which the two games' rules differ, such as `bag`, `kicks` and `preview`.
    """

    settings: ClassVar[Settings]
    well: Well
    piece: Piece
    __engine__ = _TetrominoEngine

    def __init__(
        self,
        seed: SeedLike = None,
        *,
        board: Any = None,
        pieces: Iterable[str] | None = None,
        level: int = 1,
        goal: Goal | None = None,
    ) -> None:
        super().__init__(seed)
        self.lines = 0
        self._first_level = require_int(level, "level", 1, MAX_LEVEL)
        self.well = Well() if board is None else Well.read(board)
        self._given = read_pieces(pieces)
        self._take_goal(goal, self._given)
        self._bag = self._new_bag()
        self._spawn(self._deal())

    @property
    def level(self) -> int:
        """The starting level, and one more for every ten lines."""
        return self._first_level + self.lines // 10

    @property
    def interval(self) -> int:
        return max(self.settings.fastest, 800 - self.settings.speed_up * (self.level - 1))

    @property
    def next_piece(self) -> str:
        """The kind that comes next. BlockDrop 3D shows no preview, so there it counts as hidden."""
        return (self._given or self._bag)[0]

    @property
    def next_kinds(self) -> list[str]:
        """The kinds that a player knows may come next: the one in sight, or else what is left in the bag."""
        return [self.next_piece] if self.settings.preview or self._open_part() else sorted(self._bag)

    def to_array(self) -> "NDArray[np.int8]":
        """The board as 20 x 10 numbers: 0 is empty, 1 a grey block, and 2 to 8 are I, O, T, S, Z, J and L."""
        import numpy as np

        return np.frombuffer(self.well.codes, np.int8).reshape(HEIGHT, WIDTH)[::-1].copy()

    @overload
    def placements(self, *, tucks: Literal[False] = False) -> list[Placement]: ...

    @overload
    def placements(self, *, tucks: bool = False) -> list[Placement | Tuck]: ...

    def placements(self, *, tucks: bool = False) -> list[Any]:
        """Each place that turns and sideways moves from here, and then a hard drop, can reach, once.

        Args:
            tucks: After them, also list a `Tuck` for each other place where the keys can bring the piece to rest.
                It scores as its `keys_for` do: 1 point for a row of soft drop, and 2 for a row of the hard drop.
        """
        offered = self.offered()
        if not tucks or self.end_reason is not None:
            return list(offered)
        placed = {tuck_at(self._landed(piece)) for piece in offered.values()}
        return [*offered, *sorted(self._reach().rests.keys() - placed, key=tuple)]

    def keys_for(self, placement: Placement | Tuck) -> list[str]:
        if isinstance(placement, Tuck):
            return [*self._way_to(placement)[0], "hard_drop"]
        goal = self._before_drop(placement)
        return [*self._routes()[goal], "hard_drop"]

    def target(self, action: Action) -> list[Cell]:
        """The cells in the well on which the piece would rest, were it dropped after this action."""
        return [cell for cell in self._resting(action).cells if cell[0] >= 0]

    def _resting(self, action: Action) -> Piece:
        if isinstance(action, Placement | Tuck):
            piece = self._before_drop(action)
        elif isinstance(action, str) and action in self.legal_actions():
            piece = self.piece if action.endswith("_drop") else self._moved(self.piece, action)
        else:
            self._refuse(action)
        return self._landed(piece)

    # Moving

    def step(self, key: str | Decision) -> list[Event]:
        if self.end_reason is not None or type(self).act is not BuiltInGame.act or type(key) is not str:
            return super().step(key)
        # The same with fewer calls, since environments spend much of their time here.
        if key in STEERING:
            taken = self.well.bits
            for moved, bits, lower, lower_bits in steps(type(self), self.piece, key):
                if not taken & bits:
                    rests = lower_bits < 0 or taken & lower_bits
                    self.piece = moved if rests else lower
                    return self._lock() if rests else []
        events = (
            self._hard_drop() if key == "hard_drop" else self._soft_drop() if key == "soft_drop" else self._act(key)
        )
        return events + self._step_down() if self.end_reason is None else events

    def _act(self, action: Action) -> list[Event]:
        if isinstance(action, Placement):
            self.piece = self._before_drop(action)
            return self._hard_drop()
        if isinstance(action, Tuck):
            keys, self.piece = self._way_to(action)
            self.score += keys.count("soft_drop")
            return self._hard_drop()
        if not isinstance(action, str) or action not in self.controls:
            self._refuse(action)
        if action == "hard_drop":
            return self._hard_drop()
        if action == "soft_drop":
            return self._soft_drop()
        self.piece = self._moved(self.piece, action)
        return []

    def _moved(self, piece: Piece, key: str) -> Piece:
        """Where a sideways move or a turn takes `piece`: nowhere, if it is blocked."""
        for moved, bits in key_tries(self.settings, piece, key):
            if not self.well.bits & bits:
                return moved
        return piece

    def _landed(self, piece: Piece) -> Piece:
        kind, turns, x, y = piece
        return shared_piece(kind, turns, x, self.well.landing(POSES[kind][turns], x, y))

    def _fits(self, piece: Piece) -> bool:
        return self.well.fits(POSES[piece.kind][piece.turns], piece.x, piece.y)

    @property
    def _pose(self) -> Piece:
        return self.piece

    def _pose_after(self, pose: Piece, key: str) -> Piece | None:
        if key != "soft_drop":
            return self._moved(pose, key)
        lower = Piece(pose.kind, pose.turns, pose.x, pose.y - 1)
        return lower if self._fits(lower) else None

    def _step_down(self) -> list[Event]:
        lower, bits = below(self.piece)
        if bits < 0 or self.well.bits & bits:
            return self._lock()
        self.piece = lower
        return []

    def _soft_drop(self) -> list[Event]:
        self._waited = 0
        events = self._step_down()
        if events:
            return events
        self.score += 1
        return self._judge(settled=False) if self._given_goal else []

    def _hard_drop(self) -> list[Event]:
        landed = self._landed(self.piece)
        self.score += 2 * (self.piece.y - landed.y)
        self.piece = landed
        return self._lock()

    def _lock(self) -> list[Event]:
        events: list[Event] = [locked(self.piece)]
        self.well, full, overflowed = self.well.lock(self.piece)
        self.moves_made += 1
        self._waited = 0
        if full:
            level = self.level
            points = ROW_POINTS[min(len(full), 4)] * level
            self.score += points
            self.lines += len(full)
            events.append(RowsCleared(tuple(HEIGHT - 1 - y for y in reversed(full)), points))
            if self.level > level:
                events.append(LevelUp(self.level))
        if (overflowed or self._given_goal) and (ending := self._judge("topped_out" if overflowed else None)):
            return events + ending
        return events + self._spawn(self._deal())

    # Dealing

    def _new_bag(self) -> str:
        return "".join(self._rng.shuffled(KINDS)) if self.settings.bag else KINDS[self._rng.below(len(KINDS))]

    def _deal(self) -> str:
        if self._given:
            kind, self._given = self._given[0], self._given[1:]
        else:
            kind, self._bag = self._bag[0], self._bag[1:] or self._new_bag()
        return kind

    def _spawn(self, kind: str) -> list[Event]:
        self.piece, bits = SPAWNS[kind]
        self._waited = 0
        return [self._end("topped_out")] if self.well.bits & bits else []

    def _redraw_hidden(self) -> None:
        # A player can count what is left in the bag, but cannot know its order.
        if not self.settings.preview:
            self._bag = "".join(self._rng.shuffled(sorted(self._bag)))
        else:
            self._bag = self._new_bag() if self._open_part() else self.next_piece
        self._given = self._open_part()

    def _position_key(self) -> Hashable:
        return self.well.bits, self.piece, *self.next_kinds

    def _chance_outcomes(self, action: Action, after: Self) -> Iterator[tuple[int, Self]]:
        if self.settings.preview and self._given and not after._given:  # the preview moves on to the seeded order
            for kind in KINDS:
                twin = self.copy()
                twin._bag = kind
                yield 1, twin
        if after._rng.state == self._rng.state and after._bag == self._bag:
            return
        for kind in KINDS if self.settings.preview else sorted(self._bag):
            twin = self.copy()
            if self.settings.preview:
                twin._given, twin._bag = self._bag, kind
            else:
                twin._bag = kind + self._bag.replace(kind, "")
            yield 1, twin

    # The goal

    def _goal_figure(self, part: str) -> int:
        return self.lines if part == "lines" else self.well.bits.bit_count()

    def _open_part(self) -> str:
        return "" if self._given_goal is None else self._given

    def _pieces_to_come(self) -> Sequence[str]:
        return self._given or self.next_piece * self.settings.preview

    def _piece_view(self, piece: str) -> dict[str, Any]:
        pose = POSES[piece][0]
        top = max(y for _, y in pose.offsets)
        return {"name": piece, "cells": [[top - y, x - pose.left] for x, y in pose.offsets]}

    # Placements

    def _routes(self) -> dict[Piece, tuple[str, ...]]:
        steering = [key for key in STEERING if key in self.controls]
        return routes(self.piece, steering, self._moved)

    def offered(self) -> dict[Placement, Piece]:
        """Each placement, with where the piece is just before its hard drop."""
        if self.end_reason is not None:
            return {}
        if self.piece.y - 2 >= self.well.height:  # no pose reaches more than two rows below its origin
            return open_placements(self.piece.kind, self.piece.y)
        nearest: dict[tuple[int, int], Piece] = {}
        for piece in self._routes():
            nearest.setdefault((piece.turns, piece.x + POSES[piece.kind][piece.turns].left), piece)
        by_rest: dict[Tuck, tuple[Placement, Piece]] = {}
        for place, piece in sorted(nearest.items()):
            by_rest.setdefault(tuck_at(self._landed(piece)), (_placement(*place), piece))
        return dict(by_rest.values())

    def _move_to(self, rest: Piece) -> Placement | Tuck:
        tuck = tuck_at(rest)
        for placement, piece in self.offered().items():
            if placement.column == tuck.column and tuck_at(self._landed(piece)) == tuck:
                return placement
        return tuck

    def _reach(self) -> Reach:
        return reach(self.settings, tuple(self.controls), self.piece, self.well.bits)

    def _way_to(self, tuck: Tuck) -> tuple[list[str], Piece]:
        """The keys before a tuck's hard drop, and where they take the piece."""
        if self.end_reason is not None or tuck not in (found := self._reach()).rests:
            raise IllegalActionError(
                f"{tuck} is not offered for this {self.piece.kind}: the piece cannot rest there, the keys cannot "
                "reach it, or fewer turns give the same place; use one of placements(tucks=True)"
            )
        if (placement := self._move_to(found.rests[tuck][0])) != tuck:
            raise IllegalActionError(f"{tuck} is no tuck, since a plain drop gets there; use {placement}")
        return found.way_to(tuck)

    def _before_drop(self, placement: Placement | Tuck) -> Piece:
        if isinstance(placement, Tuck):
            return self._way_to(placement)[1]
        piece = self.offered().get(placement)
        if piece is None:
            raise IllegalActionError(
                f"{placement} is not offered for this {self.piece.kind}: it lies outside the well, the keys cannot "
                "reach it, or fewer turns give the same place; use one of placements()"
            )
        return piece

    # The board, the picture and the saved form

    def _board_text(self) -> str:
        return self.well.text()

    def _set_board(self, board: Any) -> None:
        self.well = Well.read(board)
        if self.end_reason is None and not self._fits(self.piece):
            self._spawn(self.piece.kind)

    def _read_place(self, place: Any) -> Cell:
        return GRID.place(place)

    def _sketch(self) -> str:
        rows = [list(row) for row in self.board.splitlines()]
        for row, column in self.piece.cells if self.end_reason is None else ():
            if row >= 0:
                rows[row][column] = self.piece.kind.lower()
        figures = f"score {self.score}, lines {self.lines}, level {self.level}"
        preview = f", next {self.next_piece}" if self.settings.preview else ""
        return "\n".join(["".join(row) for row in rows] + [figures + preview])

    def view(self) -> dict[str, Any]:
        playing = self.end_reason is None
        preview = Piece(self.next_piece, 0, 1, HEIGHT - 2)  # in the top left corner
        return {
            "rows": self.board.splitlines(),
            "piece": {"kind": self.piece.kind, "cells": self.piece.cells} if playing else None,
            "ghost": self._landed(self.piece).cells if playing and self.settings.ghost else (),
            "next": {"kind": preview.kind, "cells": preview.cells} if self.settings.preview else None,
            "score": self.score,
            "lines": self.lines,
            "level": self.level,
            "end_reason": self.end_reason,
            **self._goal_view(),
        }

    def _dump(self) -> dict[str, Any]:
        return {
            "board": self.board.splitlines(),
            "piece": self.piece._asdict(),
            "given": self._given,
            "bag": self._bag,
            "lines": self.lines,
            "first_level": self._first_level,
            "waited": self._waited,
        }

    def _restore(self, saved: Field) -> None:
        with saved["board"].blame():
            self.well = Well.read([row.text() for row in saved["board"].items(HEIGHT, HEIGHT)])
        piece = saved["piece"]
        kind = piece["kind"].one_of(POSES)
        turns = piece["turns"].integer(0, len(POSES[kind]) - 1)
        self.piece = Piece(kind, turns, piece["x"].integer(0, WIDTH - 1), piece["y"].integer(0, HEIGHT + 4))
        if self.end_reason is None and not self._fits(self.piece):
            piece.fail("the falling piece overlaps a block, a wall or the floor")
        with saved["given"].blame():
            self._given = read_pieces(saved["given"].text())
        with saved["bag"].blame():
            self._bag = read_pieces(saved["bag"].text())
        if not 1 <= len(set(self._bag)) == len(self._bag) <= (len(KINDS) if self.settings.bag else 1):
            saved["bag"].fail(f"{short_repr(self._bag)} cannot be what is left to deal")
        self.lines = saved["lines"].integer()
        self._first_level = saved["first_level"].integer(1, MAX_LEVEL)
        self._waited = saved["waited"].integer(0, self.interval - 1)


class BlockDropGame(TetrominoGame):
    """The rules of BlockDrop 3D: pieces from a shuffled bag, turns both ways, a ghost and no preview."""

    name = "blockdrop"
    controls = ("left", "right", "rotate", "rotate_ccw", "soft_drop", "hard_drop")
    settings = Settings(
        bag=True,
        speed_up=65,
        fastest=70,
        kicks=((0, 0), (-1, 0), (1, 0), (-2, 0), (2, 0), (0, 1)),
        more_kicks_for_i=(),
        ghost=True,
        preview=False,
    )


class TetrisGame(TetrominoGame):
    """The rules of Tetris: pieces drawn uniformly, clockwise turns, a preview and no ghost."""

    name = "tetris"
    controls = ("left", "right", "rotate", "soft_drop", "hard_drop")
    settings = Settings(
        bag=False,
        speed_up=70,
        fastest=100,
        kicks=((0, 0), (-1, 0), (1, 0), (0, 1), (-1, 1), (1, 1), (0, 2)),
        more_kicks_for_i=((-2, 0), (2, 0)),
        ghost=False,
        preview=True,
    )


# For agents and environments, which cannot spare the time for checks.


def before_drop(game: TetrominoGame, placement: Placement | Tuck) -> Piece:
    """Where a placement or a tuck has the piece just before its hard drop."""
    return game._before_drop(placement)


def drop_from(game: TetrominoGame, piece: Piece) -> list[Event]:
    """Hard-drop the piece from a place that it is known to reach."""
    game.piece = piece
    return game._hard_drop()


def with_next(game: TetrominoGame, kind: str) -> TetrominoGame:
    """A copy in which this kind comes next."""
    twin = game.copy()
    twin._given = kind
    return twin
