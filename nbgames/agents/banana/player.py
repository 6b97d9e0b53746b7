"""The best built-in Banana Merge player: a beam search over the three queued pieces, led by a learned guess."""

from typing import cast

import numpy as np

from nbgames.agents.banana.batch import Array, Codes, Positions, all_moves
from nbgames.agents.banana.goals import distinct_drops, winning_line
from nbgames.agents.banana.value import HORIZON, POINT, promise
from nbgames.agents.baseline import check_playing
from nbgames.rules import BananaGame, Drop
from nbgames.rules.banana.board import Block

_BEAM = 32  # lines kept after each move; it fixes the work, so the choice never depends on the machine's speed


def play(game: BananaGame) -> Drop:
    """The drop that starts the best line found through the pieces in sight. It uses no booster."""
    check_playing(game)
    if won := winning_line(game):
        return cast(Drop, won[0])

    # The game itself makes the first move, so a subclass has its say in the points and the ending.
    drops = list(distinct_drops(game))
    start = game.sample_hidden(0)
    afters = [start.copy() for _ in drops]
    for after, drop in zip(afters, drops, strict=True):
        after.act(drop)
    points = np.array([POINT * (after.score - game.score) for after in afters], object)  # a score has no limit
    goes_on = np.array([after.status == "playing" for after in afters])
    to_come = _to_come(_in_sight(afters), points)
    return drops[np.argmax(points + np.where(goes_on, to_come, 0))]


def _in_sight(games: list[BananaGame]) -> Positions:
    """The games without their last piece, which was dealt only in the search."""
    boards = [game.cells for game in games]
    queues = [game.queue[:-1] for game in games]
    blocks = {block for board in boards for block in board if block}
    codes = Codes(blocks | {Block(color, value) for queue in queues for _, color, value in queue})
    moves = min(HORIZON, max(game.moves for game in games))
    return Positions(codes.boards(boards), codes.pieces(queues), moves, codes.values)


def _to_come(positions: Positions, earned: Array) -> Array:
    """The points to expect from each position. Those that look best, with what they have `earned`, are searched."""
    guesses = promise(positions)
    if not positions.moves or not positions.queues.size:
        return guesses
    beam = np.argsort(-(earned + guesses), kind="stable")[:_BEAM]
    parents, points, after = all_moves(positions.pick(beam))
    parents, points = beam[parents], POINT * points
    lines = points + _to_come(after, earned[parents] + points)
    best = guesses.copy()
    best[parents] = lines
    np.maximum.at(best, parents, lines)
    # A line sees exactly what the known pieces can do, but only the guess allows for playing a new piece first.
    halfway: Array = (guesses + best) // 2
    return halfway
