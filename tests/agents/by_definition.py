"""The nine features and the papers' game, cell by cell as their definitions read. Rows count from the floor."""

from itertools import pairwise

from nbgames.rules.chance import Rng
from nbgames.rules.tetromino.well import KINDS, POSES

WIDTH = 10


def board_features(cells, height, width):
    def taken(x, y):
        return x < 0 or x >= width or y < 0 or (x, y) in cells

    def run_below(x, y):
        return 0 if taken(x, y - 1) else 1 + run_below(x, y - 1)

    tops = [max((y + 1 for y in range(height) if (x, y) in cells), default=0) for x in range(width)]
    empty = [(x, y) for x in range(width) for y in range(height) if (x, y) not in cells]
    holes = [(x, y) for x, y in empty if y < tops[x]]
    return (
        sum(taken(x - 1, y) != taken(x, y) for y in range(height) for x in range(width + 1)),
        sum(taken(x, y - 1) != taken(x, y) for y in range(height + 1) for x in range(width)),
        len(holes),
        sum(1 + run_below(x, y) for x, y in empty if taken(x - 1, y) and taken(x + 1, y)),
        len({(x, above) for x, y in holes for above in range(y, height) if (x, above) in cells}),
        len({y for _, y in holes}),
        len({right - left for left, right in pairwise(tops)} & {-2, -1, 0, 1, 2}),
    )


def place(cells, piece, height, width=WIDTH):
    """The cells after a piece has locked, the rows cleared, and the nine features."""
    cells = cells | piece
    full = [y for y in range(height + 8) if all((x, y) in cells for x in range(width))]
    after = {(x, y - sum(row < y for row in full)) for x, y in cells if y not in full}
    after = {(x, y) for x, y in after if y < height}
    ys = [y for _, y in piece]
    eroded = len(full) * sum(y in full for y in ys)
    return after, len(full), ((min(ys) + max(ys)) / 2, eroded, *board_features(after, height, width))


def research_games(weights, height, games, seed):
    dealer = Rng.from_seed(seed)
    return [research_game(weights, height, Rng(dealer.bits())) for _ in range(games)]


def research_game(weights, height, chance):
    cells, lines = set(), 0
    while True:
        moves = []
        for pose in POSES[chance.choice(KINDS)]:
            for x in range(-pose.left, WIDTH - pose.right):
                piece = {(x + dx, height + dy - pose.bottom) for dx, dy in pose.offsets}
                while all(y > 0 and (x, y - 1) not in cells for x, y in piece):
                    piece = {(x, y - 1) for x, y in piece}
                if all(y < height for _, y in piece):
                    moves.append(place(cells, piece, height))
        if not moves:
            return lines
        cells, cleared, _ = max(moves, key=lambda move: sum(w * f for w, f in zip(weights, move[2], strict=True)))
        lines += cleared
