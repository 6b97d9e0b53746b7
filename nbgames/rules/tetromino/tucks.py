"""Every place where a tetromino can come to rest, and the keys that lead there.

The search is breadth-first, over whole sets of poses at once. A set is a number with a bit for each turn and origin,
so a key moves many poses with one shift.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from nbgames.rules.actions import Tuck
from nbgames.rules.tetromino.moves import key_effect
from nbgames.rules.tetromino.settings import Settings
from nbgames.rules.tetromino.well import HEIGHT, POSES, WIDTH, Piece, shared_piece

_STRIDE = 16  # bits a row; those beyond the well's are walls, so that no shift wraps into the next row
_ROWS = HEIGHT + 8  # kicks can lift a piece above the top
_PLANE = (_ROWS + 4) * _STRIDE  # bits a turn

# Of several shortest ways, the one counts whose last keys come first here, so a piece is steered before it goes down.
# A soft drop scores less than a hard drop's row, so another order would change the scores of saved replays.
_KEYS = ("soft_drop", "left", "right", "rotate", "rotate_ccw")


@cache
def tuck_at(piece: Piece) -> Tuck:
    """The name of the cells that a piece covers. Of two poses with one shape, it has the fewer turns."""
    shapes = [pose.bits for pose in POSES[piece.kind]]
    rows, columns = zip(*piece.cells, strict=True)
    return Tuck(shapes.index(shapes[piece.turns]), min(columns), min(rows))


def _index(turns: int, x: int, y: int) -> int:
    return turns * _PLANE + y * _STRIDE + x


def _shifted(poses: int, shift: int) -> int:
    return poses << shift if shift >= 0 else poses >> -shift


def _free_poses(kind: str, taken: int, columns: int) -> list[int]:
    """For each of the piece's turns, the poses that fit the well."""
    row = (1 << columns) - 1
    empty = sum((~taken >> y * WIDTH & row) << y * _STRIDE for y in range(_ROWS))
    free = []
    for turns, pose in enumerate(POSES[kind]):
        a, b, c, d = (_shifted(empty, -_index(0, dx, dy)) for dx, dy in pose.offsets)
        free.append((a & b & c & d) << turns * _PLANE)
    return free


class _Edge(NamedTuple):
    """This key moves each of these `poses` by `shift`."""

    key: str
    shift: int
    poses: int


def _edges(settings: Settings, kind: str, key: str, free: list[int]) -> Iterator[_Edge]:
    """What a key does to the poses that fit. Each pose takes the first kick that has room."""
    turn, kicks = key_effect(settings, kind, key)
    blocked = list(free)
    for dx, dy in kicks:
        by_shift: dict[int, int] = {}
        for turns, poses in enumerate(blocked):
            turned = (turns + turn) % len(free)
            shift = _index(turned - turns, dx, dy)
            if moving := poses & _shifted(free[turned], -shift):
                by_shift[shift] = by_shift.get(shift, 0) | moving
                blocked[turns] ^= moving
        yield from (_Edge(key, *each) for each in by_shift.items())


class Reach:
    """All that the keys can do with one piece in one well.

    Attributes:
        rests: For each place where it can come to rest, the poses that cover those cells.
    """

    def __init__(self, settings: Settings, controls: tuple[str, ...], start: Piece, taken: int) -> None:
        free = _free_poses(start.kind, taken, start.columns)
        self._start, self._free = start, sum(free)
        self._edges = [edge for key in _KEYS if key in controls for edge in _edges(settings, start.kind, key, free)]
        self._layers: list[int] = []  # the poses that take no key, one key, and so on
        seen = layer = 1 << _index(start.turns, start.x, start.y)
        while layer:
            self._layers.append(layer)
            reached = 0
            for _, shift, poses in self._edges:
                if moving := layer & poses:
                    reached |= _shifted(moving, shift)
            layer = reached & ~seen
            seen |= layer
        self.rests: dict[Tuck, list[Piece]] = {}
        resting = seen & ~(self._free << _STRIDE)
        while resting:
            piece = self._piece(index := resting.bit_length() - 1)
            self.rests.setdefault(tuck_at(piece), []).append(piece)
            resting ^= 1 << index

    def way_to(self, tuck: Tuck) -> tuple[list[str], Piece]:
        """The fewest keys after which a hard drop ends in one of `rests`, and where the piece is by then."""
        above = [index for rest in self.rests[tuck] for index in self._shaft(rest)]
        above.sort(key=lambda index: (-self._piece(index).y, index))
        count, last = next(
            (count, index) for count, layer in enumerate(self._layers) for index in above if layer >> index & 1
        )
        keys, pose = [], 1 << last
        for layer in reversed(self._layers[:count]):
            sources = ((key, _shifted(pose, -shift) & poses & layer) for key, shift, poses in self._edges)
            key, pose = next((key, source) for key, source in sources if source)
            keys.append(key)
        return keys[::-1], self._piece(last)

    def _shaft(self, rest: Piece) -> Iterator[int]:
        """The index of a pose, and of each from which the piece would fall straight to there."""
        index = _index(rest.turns, rest.x, rest.y)
        while self._free >> index & 1:
            yield index
            index += _STRIDE

    def _piece(self, index: int) -> Piece:
        turns, origin = divmod(index, _PLANE)
        return shared_piece(type(self._start), self._start.kind, turns, origin % _STRIDE, origin // _STRIDE)


reach = lru_cache(maxsize=32)(Reach)  # look-ahead tries many tucks of one piece in one well
