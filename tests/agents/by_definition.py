"""The nine features and the papers' game, cell by cell as their definitions read. Rows count from the floor."""

from collections import Counter
from itertools import pairwise

from nbgames.rules.chance import Rng
from nbgames.rules.tetromino.well import KINDS, POSES

WIDTH = 10


def board_features(cells, height, width):
    def run_below(x, y):
        return 0 if (x, y - 1) in taken else 1 + run_below(x, y - 1)

    taken = cells | {(x, y) for x in (-1, width) for y in range(height)} | {(x, -1) for x in range(width)}
    tops = [0] * width
    for x, y in sorted(cells):
        tops[x] = y + 1
    empty = [(x, y) for x in range(width) for y in range(height) if (x, y) not in cells]
    holes = [(x, y) for x, y in empty if y < tops[x]]
    lowest_hole = dict(reversed(holes))
    return (
        sum([((x - 1, y) in taken) + ((x + 1, y) in taken) for x, y in empty]),
        sum([((x, y - 1) in taken) + ((x, y + 1) in taken) for x, y in empty]) + tops.count(height),
        len(holes),
        sum(1 + run_below(x, y) for x, y in empty if (x - 1, y) in taken and (x + 1, y) in taken),
        sum(y > lowest_hole.get(x, height) for x, y in cells),
        len({y for _, y in holes}),
        len({right - left for left, right in pairwise(tops)} & {-2, -1, 0, 1, 2}),
    )


def place(cells, piece, height, width=WIDTH):
    """The cells after a piece has locked, the rows cleared, and the nine features."""
    cells = cells | piece
    full = [y for y, count in Counter(y for _, y in cells).items() if count == width]
    after = {(x, y - sum(row < y for row in full)) for x, y in cells if y not in full} if full else cells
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
