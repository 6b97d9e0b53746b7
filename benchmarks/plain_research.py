"""The search of `research_lines` in plain Python, as fast as whole-board bit operations make it."""

from collections.abc import Sequence

from nbgames.agents.tetromino.bitboard import Bitboard
from nbgames.agents.tetromino.measures import weigh
from nbgames.rules.chance import Rng
from nbgames.rules.tetromino.well import KINDS, POSES, WIDTH

# For each kind, each distinct pose in each column: its cells as bits, and its height.
MOVES = {
    kind: [
        (bits << column, (bits.bit_length() + WIDTH - 1) // WIDTH)
        for bits, width in {pose.bits: pose.right - pose.left + 1 for pose in POSES[kind]}.items()
        for column in range(WIDTH - width + 1)
    ]
    for kind in KINDS
}


def plain_lines(weights: Sequence[float], height: int, games: int, seed: int) -> list[int]:
    dealer = Rng.from_seed(seed)
    return [_game(tuple(weights), height, Rng(dealer.bits())) for _ in range(games)]


def _game(weights: tuple[float, ...], height: int, chance: Rng) -> int:
    ruler, well, pieces = Bitboard(height), 0, 0
    while True:
        stack = (well.bit_length() + WIDTH - 1) // WIDTH
        best, best_value = None, 0.0
        for bits, rows in MOVES[chance.choice(KINDS)]:
            piece, row = bits << stack * WIDTH, stack
            while row and not well & piece >> WIDTH:
                piece, row = piece >> WIDTH, row - 1
            if row + rows <= height:
                after, eroded = ruler.lock(well, piece)
                value = weigh(ruler.measure(after, row + (rows - 1) / 2, eroded), weights)
                if best is None or value > best_value:
                    best, best_value = after, value
        if best is None:
            return (4 * pieces - well.bit_count()) // WIDTH
        well, pieces = best, pieces + 1
