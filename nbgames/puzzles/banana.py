"""Puzzles of Banana Merge: reach a score in a few moves. The score is a share of what a short search makes."""

from collections.abc import Iterator

from nbgames.rules.actions import Drop
from nbgames.rules.banana.board import HEIGHT, WIDTH, Block
from nbgames.rules.banana.game import QUEUE_LENGTH, BananaGame
from nbgames.rules.chance import Rng
from nbgames.rules.goals import Goal

# For each grade: the moves, and the percentage of the search's score that is asked for.
_GRADES = {1: (2, 65), 2: (3, 72), 3: (3, 86), 4: (4, 92), 5: (5, 100)}
_SHAPES = ("single", "pair", "corner", "bar", "post")
_PALETTES = ("bcd", "afg", "bdg", "cdf")  # colours that are easy to tell apart
_BEAM = 20
_ROUND = 10


def make(rules: type[BananaGame], seed: str, grade: int, chance: Rng) -> tuple[BananaGame, list[Drop]] | None:
    moves, percent = _GRADES[grade]
    colors = list(chance.choice(_PALETTES))
    board = _board(colors, chance)
    pieces = [
        (chance.choice(_SHAPES), chance.choice(colors), chance.choice((12, 12, 24)))
        for _ in range(moves + QUEUE_LENGTH - 1)
    ]
    line, score = _best_line(rules(seed, board=board, pieces=pieces, moves=moves))
    target = score * percent // 100 // _ROUND * _ROUND
    start = rules(seed, board=board, pieces=pieces, goal=Goal(score=max(1, target), moves=moves))
    start.hammers = start.shuffles = 0
    game = start.copy()
    for drop in line[:-1]:
        game.act(drop)
        if game.end_reason is not None:  # every move should be needed
            return None
    return start, line


def _board(colors: list[str], chance: Rng) -> list[list[Block | None]]:
    """A few low columns, with no full row and no equal neighbours."""
    rows: list[list[Block | None]] = [[None] * WIDTH for _ in range(3)]
    for column, height in enumerate(chance.shuffled((0, 0, 1, 1, 2, 2, 3))):
        for y in range(height):
            near = (rows[y - 1][column] if y else None, rows[y][column - 1] if column else None)
            blocks = (Block(color, value) for color in colors for value in (12, 24, 48))
            rows[y][column] = chance.choice([block for block in blocks if block not in near])
    return rows[::-1]


def _best_line(game: BananaGame) -> tuple[list[Drop], int]:
    beam = [(list[Drop](), game)]
    for _ in range(game.moves):
        reached = {}
        for line, position in beam:
            for drop in _low_drops(position):
                (after := position.copy()).act(drop)
                reached[after.cells, after.queue, after.score] = [*line, drop], after
        beam = sorted(reached.values(), key=lambda entry: -entry[1].score)[:_BEAM]
    return beam[0][0], beam[0][1].score


def _low_drops(game: BananaGame) -> Iterator[Drop]:
    """For each piece and column, the two lowest places."""
    fitting = set(game.legal_actions())
    for piece in range(QUEUE_LENGTH):
        for column in range(WIDTH):
            drops = (Drop(piece, row, column) for row in reversed(range(HEIGHT)))
            yield from [drop for drop in drops if drop in fitting][:2]
