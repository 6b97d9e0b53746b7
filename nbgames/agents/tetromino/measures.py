"""The nine features of a tetromino position, and the published weights for them."""

import math
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from numbers import Real
from operator import mul
from types import MappingProxyType
from typing import Any, NamedTuple

from nbgames.agents.tetromino.bitboard import Bitboard, Values
from nbgames.rules.actions import Placement, Tuck
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.game import Game
from nbgames.rules.tetromino.game import TetrisGame, TetrominoGame, before_drop
from nbgames.rules.tetromino.moves import spawns
from nbgames.rules.tetromino.well import POSES, WIDTH, Piece, Well


class Features(NamedTuple):
    """The nine features of a move, or nine weights for them. All but the first two are taken after full rows go.

    Attributes:
        landing_height: The middle of the piece where it rests, in rows above the floor's row.
        eroded_cells: The rows cleared, times the piece's own cells in them.
        row_transitions: Changes between taken and empty along the rows. The walls count as taken.
        column_transitions: The same up the columns. The floor counts as taken, the sky as empty.
        holes: Empty cells with a taken cell somewhere above.
        wells: For each empty cell between two taken ones, 1 and the unbroken run of empty cells under it.
        hole_depth: Taken cells with a hole somewhere below.
        rows_with_holes: Rows in which there is a hole.
        diversity: How many of the steps -2, -1, 0, 1 and 2 occur between neighbouring columns' heights.
    """

    landing_height: float = 0
    eroded_cells: float = 0
    row_transitions: float = 0
    column_transitions: float = 0
    holes: float = 0
    wells: float = 0
    hole_depth: float = 0
    rows_with_holes: float = 0
    diversity: float = 0

    def value(self, weights: "Weights") -> float:
        """The weighted sum. `weights` is a name in `WEIGHTS`, nine numbers, or a dict from features to numbers."""
        return weigh(self, read_weights(weights))


Weights = str | Iterable[float] | Mapping[str, float]

FEATURES: tuple[str, ...] = Features._fields
"""The features' names, in order."""

WEIGHTS: Mapping[str, Features] = MappingProxyType(
    {
        "dellacherie": Features(-1, 1, -1, -1, -4, -1, 0, 0, 0),
        "bcts": Features(-12.63, 6.60, -9.22, -19.77, -13.08, -10.49, -1.61, -24.04, 0),
        "dt10": Features(-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27),
        "dt20": Features(-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89),
    }
)
"""The published weights, by name."""


@cache
def _bitboard(rows: int, columns: int) -> tuple[Bitboard, int]:
    """What measures wells of this size, and the cells that end a game: above the top, and where every piece appears."""
    bitboard, (spawn, _) = Bitboard(rows, columns), spawns(rows, columns)["I"]
    return bitboard, ~bitboard.inside | 1 << spawn.y * WIDTH + spawn.x


def features(
    position: Any, placement: Placement | Tuck | None = None, *, rows: int | None = None, columns: int | None = None
) -> Features:
    """The nine features of a position, or of the position that a placement leads to.

    Args:
        position: A `TetrisGame` or `BlockDropGame`; without a placement also a board, as text or as an array.
        placement: One of the game's `placements()`, or a tuck. Without one, the first two features are 0.
        rows: The height of the well that a board stands in, if that is not 20. A game knows its own.
        columns: Its width, if that is not 10.
    """
    if placement is None and not isinstance(position, Game):
        size = TetrisGame.settings.with_house_rules({"rows": rows, "columns": columns})
        return _measure(Well.read(position, size.rows, size.columns))
    game = check_tetrominoes(position)
    if rows is not None or columns is not None:
        raise TypeError("rows and columns are for a board as text or as an array; a game is measured by its own")
    if placement is None:
        return _measure(game.well)
    if not isinstance(placement, Placement | Tuck):
        raise IllegalActionError(f"{short_repr(placement)} is not a placement; use one of placements()")
    return Features(*outcomes(game, [before_drop(game, placement)])[0][0])


def _measure(well: Well) -> Features:
    return Features(*_bitboard(well.rows, well.columns)[0].measure(well.bits))


def afterstates(game: Game) -> dict[Placement, Features]:
    """Each of a tetromino game's `placements()`, with the features of the position that it leads to."""
    game = check_tetrominoes(game)
    offered = game.offered()
    return dict(zip(offered, [Features(*values) for values, _ in outcomes(game, offered.values())], strict=True))


def outcomes(game: TetrominoGame, pieces: Iterable[Piece]) -> list[tuple[Values, bool]]:
    """For each piece, dropped from where it is: its features, and whether the game ends whatever piece follows."""
    well, stack = game.well.bits, game.well.height
    bitboard, fatal = _bitboard(game.settings.rows, game.settings.columns)
    lock, measure = bitboard.lock, bitboard.measure
    found = []
    for kind, turns, x, y in pieces:
        _, left, _, bottom, shape = POSES[kind][turns]
        row = min(y + bottom, stack)
        piece = shape << row * WIDTH + x + left
        while row and not well & (lower := piece >> WIDTH):
            piece = lower
            row -= 1
        after, eroded = lock(well, piece)
        middle = row + (shape.bit_length() - 1) // WIDTH / 2
        found.append((measure(after, middle, eroded), after & fatal != 0))
    return found


def weigh(values: Values, weights: Values) -> float:
    total: float = sum(map(mul, values, weights))
    return total


def check_tetrominoes(game: object) -> TetrominoGame:
    if not isinstance(game, TetrominoGame):
        hint = "; pass the widget's snapshot()" if hasattr(game, "snapshot") else ""
        raise TypeError(f"this needs a TetrisGame or a BlockDropGame, not a {type(game).__name__}{hint}")
    return game


def read_weights(weights: Weights) -> Features:
    """Nine plain, finite numbers from a name, a vector, or a dict in which features that are left out weigh 0."""
    if isinstance(weights, str):
        name = weights.strip().lower().replace("-", "")
        if name not in WEIGHTS:
            raise ValueError(
                f"{short_repr(weights)} names no weights; use one of {', '.join(WEIGHTS)}, or nine numbers"
            )
        return WEIGHTS[name]
    if isinstance(weights, Mapping):
        for name in weights:
            if name not in FEATURES:
                raise ValueError(f"{short_repr(name)} is not a feature; use {', '.join(FEATURES)}")
        weights = [weights.get(name, 0) for name in FEATURES]
    if not isinstance(weights, Iterable):
        raise TypeError(f"weights are a name, nine numbers or a dict of features, not {short_repr(weights)}")
    numbers: list[Any] = list(islice(weights, len(FEATURES) + 1))
    if len(numbers) != len(FEATURES):
        count = len(numbers) if len(numbers) < len(FEATURES) else "more"
        raise ValueError(f"nine weights are needed, not {count}: one each for {', '.join(FEATURES)}")
    for name, number in zip(FEATURES, numbers, strict=True):
        if not isinstance(number, Real):
            raise TypeError(f"the weight of {name} must be a number, not {short_repr(number)}")
        if (isinstance(number, int) and number.bit_length() > 1000) or not math.isfinite(number):
            raise ValueError(f"the weight of {name} must be finite, not {short_repr(number)}")
    return Features(*map(float, numbers))
