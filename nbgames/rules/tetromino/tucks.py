"""Every place where a tetromino can come to rest, and the keys that lead there."""

from functools import cache

from nbgames.rules.actions import Tuck
from nbgames.rules.tetromino.well import POSES, Piece


@cache
def tuck_at(piece: Piece) -> Tuck:
    """The name of the cells that a piece covers. Of two poses with one shape, it has the fewer turns."""
    shapes = [pose.bits for pose in POSES[piece.kind]]
    rows, columns = zip(*piece.cells, strict=True)
    return Tuck(shapes.index(shapes[piece.turns]), min(columns), min(rows))
