"""Puzzles of BlockDrop 3D and Tetris: empty the well. Pieces are lifted out of full rows, and dealt in reverse."""

from nbgames.rules.actions import Placement
from nbgames.rules.chance import Rng
from nbgames.rules.goals import Goal
from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.rules.tetromino.well import HEIGHT, KINDS, POSES, WIDTH

# For each grade: the pieces, and the rows.
_GRADES = {1: (2, 2), 2: (3, 3), 3: (5, 4), 4: (6, 4), 5: (9, 5)}

Cells = set[tuple[int, int]]  # each is a column, and a height above the floor


def make(
    rules: type[TetrominoGame], seed: str, grade: int, chance: Rng
) -> tuple[TetrominoGame, list[Placement]] | None:
    count, rows = _GRADES[grade]
    heights, lifted = [rows] * WIDTH, list[tuple[str, Cells]]()
    for _ in range(count):
        loose = {kind: found for kind in KINDS if (found := _loose(kind, heights))}
        if not loose:
            return None
        kind = chance.choice(list(loose))
        lifted.insert(0, (kind, chance.choice(loose[kind])))
        for x, _ in lifted[0][1]:
            heights[x] -= 1
    if min(heights) > 0 or max(heights) < rows:
        return None
    board = ["".join("#" if height > y else "." for height in heights) for y in reversed(range(rows))]
    start = rules(seed, board=board, pieces=[kind for kind, _ in lifted], goal=Goal(clear=True, moves=count))
    game, solution = start.copy(), []
    for _, cells in lifted:
        if game.end_reason is not None:
            return None
        wanted = {(HEIGHT - 1 - y + game.lines, x) for x, y in cells}
        solution.append(next(place for place in game.placements() if set(game.target(place)) == wanted))
        game.act(solution[-1])
    return start, solution


def _loose(kind: str, heights: list[int]) -> list[Cells]:
    """Each place at which this piece makes up the very top of its columns."""
    found: list[Cells] = []
    for pose in POSES[kind]:
        tops = {x: max(y for other, y in pose.offsets if other == x) for x, _ in pose.offsets}
        for origin in range(-pose.left, WIDTH - pose.right):
            levels = {heights[origin + x] - 1 - top for x, top in tops.items()}
            cells = {(origin + x, min(levels) + y) for x, y in pose.offsets}
            if len(levels) == 1 and min(levels) + pose.bottom >= 0 and cells not in found:
                found.append(cells)
    return found
