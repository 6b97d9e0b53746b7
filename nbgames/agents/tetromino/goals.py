"""Reaching a goal in BlockDrop 3D and Tetris."""

from collections.abc import Iterator

from nbgames.agents.goals import Guide, Line, search_ahead
from nbgames.rules.actions import Placement
from nbgames.rules.goals import missing
from nbgames.rules.tetromino.game import ROW_POINTS, TetrominoGame
from nbgames.rules.tetromino.well import HEIGHT, POSES, WIDTH

_ROW = (1 << WIDTH) - 1


def winning_line(game: TetrominoGame, peek: bool = False) -> Line | None:
    """Placements that win, if the search finds any. It tries no slide under an overhang."""
    return search_ahead(game, GUIDE, peek)


def _rows(game: TetrominoGame) -> list[int]:
    return [game.well.bits >> y * WIDTH & _ROW for y in range(game.well.height)]


def _rows_to_empty(game: TetrominoGame, pieces: int) -> int:
    """The most rows that can go on the way to an empty well: the cells must come to whole rows."""
    cells = game.well.bits.bit_count()
    return next((total // WIDTH for total in range(cells + 4 * pieces, cells, -4) if total % WIDTH == 0), 0)


def _moves(game: TetrominoGame, left: int, width: int) -> Iterator[Placement]:
    ceiling = _rows_to_empty(game, left) + _rows(game).count(0) if "clear" in missing(game) else HEIGHT
    for placement, (kind, turns, x, y) in game.offered().items():
        pose = POSES[kind][turns]
        if game.well.landing(pose, x, y) + pose.bottom + (pose.bits.bit_length() - 1) // WIDTH < ceiling:
            yield placement


def _promise(game: TetrominoGame, left: int) -> float | None:
    asked, rows = missing(game), _rows(game)
    gaps = sorted(WIDTH - row.bit_count() for row in rows) + [WIDTH] * left
    most = (game.well.bits.bit_count() + 4 * left) // WIDTH
    lines, points = asked.get("lines", 0), asked.get("score", 0)
    if lines > len(gaps) or sum(gaps[:lines]) > 4 * left:
        return None
    if points > most * ROW_POINTS[4] // 4 * (game.level + 1) + 2 * HEIGHT * left:
        return None
    if "clear" in asked and _rows_to_empty(game, left) < max(1, len(rows) - rows.count(0)):
        return None
    holes = steps = roof = 0
    for row in reversed(rows):
        holes += (roof & ~row).bit_count()
        roof |= row
        steps += ((roof ^ roof >> 1) & _ROW >> 1).bit_count()
    return -(6 * holes + steps + 2 * sum(gaps[:lines]) + points / 25)


GUIDE = Guide(_moves, _promise, 10_000)
