"""The 8-puzzle and its kin. A move is the `(row, column)` of a tile, and the usual picture lets its number slide."""

from typing import Any

import numpy as np

from nbgames import GridGame, find_path
from nbgames.rules import BoardError

TILES = {str(tile): tile for tile in range(25)} | dict.fromkeys([*"_.-*#xXbB", "-1", "None", "nan"], 0)  # 0 is the gap
# A larger board is too much for one search, so Hint first brings these tiles home, until a 3 x 3 is left.
STAGES = {4: [{1, 2}, {3, 4}, {5, 9, 13}], 5: [{1, 2, 3}, {4, 5}, {6, 11}, {16, 21}, {7, 8}, {9, 10}, {12, 17, 22}]}


class SlidingPuzzle(GridGame):
    """Click a tile beside the gap to slide it. Put the numbers in order, with the gap last."""

    name, board_option, hidden_state = "Sliding Puzzle", "tiles", ()

    def setup(self, tiles: Any = None, size: Any = None) -> None:
        text = " ".join(str(part).strip().removesuffix(".0") or "0" for part in np.array(tiles, object).flat)
        words = [] if tiles is None else text.translate(str.maketrans(",;/|()[]", " " * 8)).split()
        words = list("".join(words)) if len(words) < 4 else words  # "123 405 786" has no space between its tiles
        self.rows = self.columns = side = size if size is not None else round(len(words) ** 0.5) if words else 3
        if side not in range(2, 6) or (tiles is not None and len(words) != side * side):
            raise BoardError(f"give a size from 2 to 5, or such a square's tiles, not {size=} and {len(words)} tiles")
        self.solved = (*range(1, side * side), 0)
        self.tiles = tuple(TILES.get(word, -1) for word in words) or self.solved
        while tiles is None and (self.tiles == self.solved or not self.is_solvable()):
            self.tiles = tuple(self.random.sample(self.solved, side * side))
        for place, tile in enumerate(self.tiles):
            if tile not in self.solved or tile in self.tiles[:place]:
                (row, column), lost = divmod(place, side), min(set(self.solved) - set(self.tiles)) or "the gap"
                fault = f"{words[place]!r} is {'repeated' if tile in self.solved else 'no tile'}, and {lost} is missing"
                raise BoardError(f"row {row}, column {column}: {fault}", row, column)
        if not self.is_solvable():
            raise BoardError("no slides can solve this order, since its parity is odd; swap any two numbers to mend it")
        if self.tiles == self.solved:
            self.win()

    def is_solvable(self) -> bool:
        """A slide swaps two places and moves the gap one step, so pairs out of order plus steps must be even."""
        homes = [self.solved.index(tile) for tile in self.tiles]
        pairs = sum(home > later for place, home in enumerate(homes) for later in homes[place:])
        return (pairs + self.apart(self.tiles.index(0), len(homes) - 1)) % 2 == 0

    def apart(self, one: int, other: int) -> int:
        return abs(one // self.rows - other // self.rows) + abs(one % self.rows - other % self.rows)

    def steps(self, tiles: Any) -> Any:  # each move, with the tiles that it leads to and its cost
        gap = tiles.index(0)
        for place in gap - self.rows, gap - 1, gap + 1, gap + self.rows:
            if 0 <= place < len(tiles) and self.apart(place, gap) == 1 and tiles[place] != "fixed":
                slid = list(tiles)
                slid[gap], slid[place] = tiles[place], 0
                yield divmod(place, self.rows), tuple(slid), 1

    def actions(self) -> list[tuple[int, int]]:
        return [move for move, _, _ in self.steps(self.tiles)]

    def apply(self, action: tuple[int, int]) -> None:
        self.tiles = next(tiles for move, tiles, _ in self.steps(self.tiles) if move == action)
        if self.tiles == self.solved:
            self.win()

    def key(self) -> tuple[int, ...]:
        return self.tiles

    def hint_moves(self) -> list[tuple[int, int]] | None:
        stages, fixed = [*STAGES.get(self.rows, []), set(self.solved) - {0}], set[int]()
        while all(self.tiles[tile - 1] == tile for tile in stages[0]):
            fixed |= stages.pop(0)
        due = stages[0] - fixed
        start = tuple("fixed" if tile in fixed else tile if tile in {0, *due} else "later" for tile in self.tiles)
        return find_path(start, self.steps, lambda tiles: sum(self.apart(tiles.index(tile), tile - 1) for tile in due))

    def cell(self, row: int, column: int) -> Any:
        tile = self.tiles[place := row * self.rows + column]
        return ("#5fe08a" if tile == self.solved[place] else "#f6d78b", tile) if tile else None
