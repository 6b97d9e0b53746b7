"""The best built-in Banana Merge player: a beam search over the three pieces in the queue."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from nbgames.agents.baseline import check_playing
from nbgames.agents.goals import Guide, Line, search_ahead
from nbgames.rules import BananaGame, Drop
from nbgames.rules.banana.board import SPOTS, WIDTH, Block, merge
from nbgames.rules.banana.game import QUEUE_LENGTH
from nbgames.rules.goals import missing

_BEAM = 16  # lines kept after each move; it fixes the work, so the choice never depends on the machine's speed
_BLOCK_WORTH = 9  # a block that stays may become a seventh of a row, which is 14 points
_FADE_MOVES = 6  # that worth shrinks to nothing over the last moves
_DEAD_END = 80  # about what a move earns, and so what each one lost to a full board costs


class _Line(NamedTuple):
    """A few moves ahead: what they are worth, the first of them, and where they lead."""

    worth: float
    first: Drop | None
    game: BananaGame


def play(game: BananaGame) -> Drop:
    """The drop that starts the best line found through the pieces in sight. It uses no booster."""
    check_playing(game)
    if won := winning_line(game):
        return cast(Drop, won[0])
    beam = [_Line(0, None, game.sample_hidden(0))]
    for in_sight in range(QUEUE_LENGTH, 0, -1):  # new pieces join at the end, so the known ones stay in front
        lines: dict[object, _Line] = {}  # different orders often lead to one position
        for line in beam:
            for after in _continued(line, in_sight):
                key = (after.game.cells, after.game.queue, after.game.score)
                lines.setdefault(key, after)
        beam = sorted(lines.values(), key=lambda line: -line.worth)[:_BEAM]
    assert beam[0].first is not None
    return beam[0].first


def winning_line(game: BananaGame, peek: bool = False) -> Line | None:
    """Drops that reach the game's goal, if the search finds any."""
    return search_ahead(game, Guide(lambda game, *_: _distinct_drops(game, QUEUE_LENGTH), _nearness, 12_000), peek)


def _nearness(game: BananaGame, left: int) -> float:
    asked = missing(game)
    points = _merge_waiting(list(game.cells)) - asked["score"] if "score" in asked else 0
    return points - _BLOCK_WORTH * asked.get("clear", 0)


def _continued(line: _Line, in_sight: int) -> Iterator[_Line]:
    """The line with one more move, in each way; or the line itself, if it cannot go on."""
    drops = list(_distinct_drops(line.game, in_sight)) if line.game.status == "playing" else []
    if not drops:
        yield line
    for drop in drops:
        after = line.game.copy()
        after.act(drop)
        yield _Line(after.score + _promise(after), line.first or drop, after)


def _distinct_drops(game: BananaGame, in_sight: int) -> Iterator[Drop]:
    """The drops worth trying. Of those in one column that touch nothing of their colour, one stands for all."""
    for piece, bunch in enumerate(game.queue[:in_sight]):
        kin = sum(1 << index for index, block in enumerate(game.cells) if block and block.color == bunch.color)
        near_kin = kin << 1 | kin >> 1 | kin << WIDTH | kin >> WIDTH
        plain_columns = set()
        for (row, column), spot in reversed(SPOTS[bunch.shape].items()):
            if spot.bits & game.taken:
                continue
            if not spot.bits & near_kin:
                if column in plain_columns:
                    continue
                plain_columns.add(column)
            yield Drop(piece, row, column)


def _merge_waiting(board: list[Block | None]) -> int:
    """Merge the pairs that gravity has made, as the next move will, and return their points."""
    return sum(block.value for *_, block in merge(board))


def _promise(game: BananaGame) -> float:
    """A guess at the points that the blocks on the board will still bring."""
    if game.status != "playing":
        return -_DEAD_END * game.moves
    board = list(game.cells)
    waiting = _merge_waiting(board)
    return waiting + _BLOCK_WORTH * (len(board) - board.count(None)) * min(1, game.moves / _FADE_MOVES)
