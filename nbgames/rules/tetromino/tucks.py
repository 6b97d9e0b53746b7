"""Every place where a tetromino can come to rest, and the keys that lead there.

The search is breadth-first, over whole sets of poses at once. A set is one number for each of the piece's turns, with
the bit `y * _STRIDE + x` for each origin, so a key moves all of them with one shift.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from nbgames.rules.actions import Tuck
from nbgames.rules.tetromino.moves import Kicks, Settings, key_effect
from nbgames.rules.tetromino.well import HEIGHT, POSES, WIDTH, Piece, shared_piece

_STRIDE = 16  # the columns beyond the well's are walls, so that no shift wraps into the next row
_ROWS = HEIGHT + 12  # kicks can lift a piece above the top
_ROW = (1 << WIDTH) - 1

# Of several shortest ways, the one counts whose last keys come first here, so a piece is steered before it goes down.
# A soft drop scores less than a hard drop's row, so another order would change the scores of saved replays.
_KEYS = ("soft_drop", "left", "right", "rotate", "rotate_ccw")

Poses = Sequence[int]


@cache
def tuck_at(piece: Piece) -> Tuck:
    """The name of the cells that a piece covers. Of two poses with one shape, it has the fewer turns."""
    shapes = [pose.bits for pose in POSES[piece.kind]]
    rows, columns = zip(*piece.cells, strict=True)
    return Tuck(shapes.index(shapes[piece.turns]), min(columns), min(rows))


def _shifted(bits: int, dx: int, dy: int) -> int:
    shift = dy * _STRIDE + dx
    return bits << shift if shift >= 0 else bits >> -shift


def _holds(poses: Poses, piece: Piece) -> bool:
    return piece.x >= 0 and piece.y >= 0 and bool(poses[piece.turns] >> piece.y * _STRIDE + piece.x & 1)


class Reach:
    """All that the keys can do with one piece in one well.

    Attributes:
        rests: For each place where it can come to rest, the poses that cover those cells.
    """

    def __init__(self, settings: Settings, controls: tuple[str, ...], start: Piece, taken: int) -> None:
        self._kind = start.kind
        self._effects: dict[str, tuple[int, Kicks]] = {
            key: key_effect(settings, start.kind, key) for key in _KEYS if key in controls
        }
        empty = sum((~taken >> y * WIDTH & _ROW) << y * _STRIDE for y in range(_ROWS))
        self._free = []
        for pose in POSES[start.kind]:
            a, b, c, d = (_shifted(empty, -dx, -dy) for dx, dy in pose.offsets)
            self._free.append(a & b & c & d)
        self._layers: list[Poses] = []  # the poses that take no key, one key, and so on
        seen = layer = [(turns == start.turns) << start.y * _STRIDE + start.x for turns in range(len(self._free))]
        while any(layer):
            self._layers.append(layer)
            layer = [new & ~old for new, old in zip(self._next(layer), seen, strict=True)]
            seen = [new | old for new, old in zip(layer, seen, strict=True)]
        self.rests: dict[Tuck, list[Piece]] = {}
        for piece in self._each([poses & ~(free << _STRIDE) for poses, free in zip(seen, self._free, strict=True)]):
            self.rests.setdefault(tuck_at(piece), []).append(piece)

    def way_to(self, tuck: Tuck) -> tuple[list[str], Piece]:
        """The fewest keys after which a hard drop ends in one of `rests`, and where the piece is by then."""
        above = [piece for rest in self.rests[tuck] for piece in self._shaft(rest)]
        above.sort(key=lambda piece: (-piece.y, piece.turns))
        count, last = next(
            (count, piece) for count, layer in enumerate(self._layers) for piece in above if _holds(layer, piece)
        )
        keys, piece = [], last
        for layer in reversed(self._layers[:count]):
            key, piece = next(each for each in self._leading_to(piece) if _holds(layer, each[1]))
            keys.append(key)
        return keys[::-1], last

    def _next(self, layer: Poses) -> Poses:
        """Where one more key leads from these poses."""
        reached = [0] * len(layer)
        for turns, poses in enumerate(layer):
            for turn, kicks in self._effects.values() if poses else ():
                turned, blocked = (turns + turn) % len(layer), poses
                for dx, dy in kicks:
                    fitting = _shifted(blocked, dx, dy) & self._free[turned]
                    reached[turned] |= fitting
                    if not (blocked := blocked ^ _shifted(fitting, -dx, -dy)):
                        break
        return reached

    def _leading_to(self, piece: Piece) -> Iterator[tuple[str, Piece]]:
        """Each key, with each place from which it would take the piece here."""
        kind, turns, x, y = piece
        for key, (turn, kicks) in self._effects.items():
            for index, (dx, dy) in enumerate(kicks):
                sooner = (Piece(kind, turns, x - dx + other_x, y - dy + other_y) for other_x, other_y in kicks[:index])
                if not any(_holds(self._free, other) for other in sooner):
                    yield key, Piece(kind, (turns - turn) % len(self._free), x - dx, y - dy)

    def _shaft(self, piece: Piece) -> Iterator[Piece]:
        """The piece, and each place from which it would fall straight to there."""
        while _holds(self._free, piece):
            yield piece
            piece = shared_piece(piece.kind, piece.turns, piece.x, piece.y + 1)

    def _each(self, poses: Poses) -> Iterator[Piece]:
        for turns, bits in enumerate(poses):
            while bits:
                y, x = divmod(bits.bit_length() - 1, _STRIDE)
                bits ^= 1 << y * _STRIDE + x
                yield shared_piece(self._kind, turns, x, y)


reach = lru_cache(maxsize=32)(Reach)  # look-ahead tries many tucks of one piece in one well
