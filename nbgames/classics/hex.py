"""Hex. A move is `(row, column)`. The rows are shifted off the grid, so `move=` says where a click plays it."""

from typing import Any

from nbgames import BoardGame

NEIGHBORS = (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)
CORNERS = (1, 1), (2, -1), (1, -2), (-1, -1), (-2, 1), (-1, 2)  # of a hexagon, in thirds of a row and a column
COLORS = {"red": "#f0484f", "blue": "#3d8bff", None: "#35426b"}


class Hex(BoardGame):
    """Fill a hexagon in turn. Red must join top and bottom, and blue left and right."""

    players = "red", "blue"
    hidden_state = ()

    def setup(self, size: int = 7) -> None:
        if size not in range(1, 51):
            raise ValueError(f"size must be a whole number from 1 to 50, not {size!r}")
        self.rows = self.columns = size
        self.stones: tuple[str | None, ...] = (None,) * size * size  # row by row
        self.lit: tuple[tuple[int, int], ...] = ()  # the last stone, or the winning chain

    def actions(self) -> list[tuple[int, int]]:
        return [divmod(index, self.columns) for index, stone in enumerate(self.stones) if stone is None]

    def apply(self, action: tuple[int, int]) -> None:
        player, index, chain = self.player, action[0] * self.columns + action[1], [action]
        self.stones = (*self.stones[:index], player, *self.stones[index + 1 :])
        for row, column in chain:  # the list grows while it is searched
            around = [(row + down, column + right) for down, right in NEIGHBORS]
            chain += [place for place in around if self.cell(*place) == player and place not in chain]
        if len({row if player == "red" else column for row, column in chain}) == self.rows:
            self.win()
        self.lit = (action,) if self.status == "playing" else tuple(chain)

    def key(self) -> tuple[Any, ...]:
        return self.stones, self.player  # a search need not know which move was the last

    def cell(self, row: int, column: int) -> str | None:
        return self.stones[row * self.columns + column] if 0 <= row < self.rows and 0 <= column < self.columns else None

    def point(self, row: float, column: float) -> tuple[float, float]:
        """The pen's x and y for a place on the slanted board."""
        middle, step = (self.rows - 1) / 2, self.rows / (1.5 * self.rows + 1.2)
        return middle + 0.5 + step * (column + row / 2 - 1.5 * middle), middle + 0.5 + step * 0.866 * (row - middle)

    def draw(self, pen: Any) -> None:
        rim = [self.point(row, column) for row in (-0.9, self.rows - 0.1) for column in (-0.9, self.columns - 0.1)]
        pen.polygon(rim, "#b8333f")  # these two cross themselves, so each makes two triangles
        pen.polygon(rim[::2] + rim[1::2], "#2a62c4")
        for index, stone in enumerate(self.stones):
            row, column = place = divmod(index, self.columns)
            for scale, color, move in (0.345, "#0e1220", place), (0.3, COLORS[stone], None):  # its edge, and its face
                pen.polygon([self.point(row + a * scale, column + b * scale) for a, b in CORNERS], color, move=move)
        for place in self.lit:
            pen.circle(*self.point(*place), 0.11, "white")
