"""Reaching a goal in BlockDrop 3D and Tetris."""

from collections.abc import Iterator
from functools import partial

from nbgames.agents.goals import Guide, Line, search_ahead
from nbgames.rules.actions import Action, Placement
from nbgames.rules.engine import engine
from nbgames.rules.goals import missing, parts
from nbgames.rules.tetromino.game import ROW_POINTS, TetrominoGame
from nbgames.rules.tetromino.well import POSES, WIDTH

_ROW = (1 << WIDTH) - 1
_EFFORT = 10_000


def winning_line(game: TetrominoGame, peek: bool = False) -> Line | None:
    """Placements and holds that win, if the search finds any. It tries no slide under an overhang."""
    if not parts(game):
        return None
    # A hold may bring a hidden piece into the well. That is never placed, but it could end the game.
    start = game.sample_hidden(0) if game.settings.hold and not peek else game
    return search_ahead(start, guide_for(game, peek), peek)


def guide_for(game: TetrominoGame, peek: bool) -> Guide:
    """The guide of a search from this position."""
    if not game.settings.hold:
        return Guide(_placements, _promise, _EFFORT)
    last_known = None if peek else _dealt(game) + len(engine(game).pieces_to_come())
    return Guide(partial(_with_holds, last_known), _promise, 2 * _EFFORT, stored=int(game.held is not None))


def _dealt(game: TetrominoGame) -> int:
    """The falling or the held piece, whichever is the newer, has this place in the deal."""
    return game.moves_made + (game.held is not None)


def _rows(game: TetrominoGame) -> list[int]:
    return [game.well.bits >> y * WIDTH & _ROW for y in range(game.well.height)]


def _rows_to_empty(game: TetrominoGame, pieces: int) -> int:
    """The most rows that can go on the way to an empty well: the cells must come to whole rows."""
    cells, columns = game.well.bits.bit_count(), game.well.columns
    return next((total // columns for total in range(cells + 4 * pieces, cells, -4) if total % columns == 0), 0)


def _placements(game: TetrominoGame, left: int, width: int) -> Iterator[Placement]:
    ceiling = _rows_to_empty(game, left) + _rows(game).count(0) if "clear" in missing(game) else game.rows
    for placement, (kind, turns, x, y) in game.offered().items():
        pose = POSES[kind][turns]
        if game.well.landing(pose, x, y) + pose.bottom + (pose.bits.bit_length() - 1) // WIDTH < ceiling:
            yield placement


def _with_holds(last_known: int | None, game: TetrominoGame, left: int, width: int) -> Iterator[Action | Line]:
    """The moves that place no hidden piece."""

    def is_known(position: TetrominoGame) -> bool:
        return last_known is None or _dealt(position) <= last_known

    if is_known(game):
        yield from _placements(game, left, width)
    if game.can_hold:
        swapped = game.after("hold")
        if is_known(swapped) or (game.held and _dealt(game) - 1 == last_known):
            for placement in _placements(swapped, left, width):
                yield ["hold", placement]


def _promise(game: TetrominoGame, left: int) -> float | None:
    asked, rows, columns = missing(game), _rows(game), game.well.columns
    gaps = sorted(columns - row.bit_count() for row in rows) + [columns] * left
    most = (game.well.bits.bit_count() + 4 * left) // columns
    lines, points = asked.get("lines", 0), asked.get("score", 0)
    if lines > len(gaps) or sum(gaps[:lines]) > 4 * left:
        return None
    if points > most * ROW_POINTS[4] // 4 * (game.level + 1) + 2 * game.rows * left:
        return None
    if "clear" in asked and _rows_to_empty(game, left) < max(1, len(rows) - rows.count(0)):
        return None
    holes = steps = roof = 0
    all_but_last = (1 << columns - 1) - 1
    for row in reversed(rows):
        holes += (roof & ~row).bit_count()
        roof |= row
        steps += ((roof ^ roof >> 1) & all_but_last).bit_count()
    return -(6 * holes + steps + 2 * sum(gaps[:lines]) + points / 25)
