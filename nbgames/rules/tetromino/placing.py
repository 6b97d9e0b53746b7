"""Where the falling tetromino can go, and by which keys."""

from functools import cache
from typing import Any, Literal, overload

from nbgames.rules.actions import Action, Placement, Tuck
from nbgames.rules.errors import IllegalActionError
from nbgames.rules.falling import FallingGame, routes
from nbgames.rules.tetromino.moves import STEERING, key_tries, open_placements
from nbgames.rules.tetromino.settings import Settings
from nbgames.rules.tetromino.tucks import Reach, reach, tuck_at
from nbgames.rules.tetromino.well import POSES, Piece, Well, shared_piece

_placement = cache(Placement)  # making one checks its numbers, which takes longer than finding it


class Placing(FallingGame):
    """The half of `TetrominoGame` that only looks at the well and the piece, and changes nothing."""

    settings: Settings  # a class has its own, and a game those with its house rules
    well: Well
    piece: Piece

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

    def _resting(self, action: Action) -> Piece:
        if isinstance(action, Placement | Tuck):
            piece = self._before_drop(action)
        elif isinstance(action, str) and action in self.legal_actions():
            piece = self.piece if action in ("soft_drop", "hard_drop", "hold") else self._moved(self.piece, action)
        else:
            self._refuse(action)
        return self._landed(piece)

    # Keys

    def _moved(self, piece: Piece, key: str) -> Piece:
        """Where a sideways move or a turn takes `piece`: nowhere, if it is blocked."""
        for moved, bits in key_tries(self.settings, piece, key):
            if not self.well.bits & bits:
                return moved
        return piece

    def _landed(self, piece: Piece) -> Piece:
        kind, turns, x, y = piece
        return shared_piece(type(piece), kind, turns, x, self.well.landing(POSES[kind][turns], x, y))

    def _fits(self, piece: Piece) -> bool:
        return self.well.fits(POSES[piece.kind][piece.turns], piece.x, piece.y)

    @property
    def _pose(self) -> Piece:
        return self.piece

    def _pose_after(self, pose: Piece, key: str) -> Piece | None:
        if key != "soft_drop":
            return self._moved(pose, key)
        lower = type(pose)(pose.kind, pose.turns, pose.x, pose.y - 1)
        return lower if self._fits(lower) else None

    # Placements

    def _routes(self) -> dict[Piece, tuple[str, ...]]:
        steering = [key for key in STEERING if key in self.controls]
        return routes(self.piece, steering, self._moved)

    def offered(self) -> dict[Placement, Piece]:
        """Each placement, with where the piece is just before its hard drop."""
        if self.end_reason is not None:
            return {}
        piece = self.piece
        if piece.y - 2 >= self.well.height:  # no pose reaches more than two rows below its origin
            return open_placements(piece.kind, piece.y, piece.rows, piece.columns)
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
