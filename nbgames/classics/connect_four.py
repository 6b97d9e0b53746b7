"""Connect Four. A move is a column, from 0 at the left, and `move=` lets a click on that column play it."""

from typing import Any

from nbgames import BoardGame

COLORS = {"red": ("#f0484f", "#c4303c"), "yellow": ("#ffd23f", "#dba614")}


class ConnectFour(BoardGame):
    """Drop a disc in turn. Four in a line win: across, down or diagonally."""

    players = "red", "yellow"
    rows, columns, hidden_state = 6, 7, ()

    def setup(self) -> None:
        self.discs: tuple[str | None, ...] = (None,) * (self.rows * self.columns)  # row by row, from the top
        self.lit: tuple[tuple[int, int], ...] = ()  # the last disc, or the winning line

    def actions(self) -> list[int]:
        return [column for column in range(self.columns) if self.discs[column] is None]

    def apply(self, column: int) -> None:
        row = self.discs[column :: self.columns].count(None) - 1
        index = row * self.columns + column
        self.discs, self.lit = (*self.discs[:index], self.player, *self.discs[index + 1 :]), ((row, column),)
        for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
            line = [*self.run(row, column, -down, -right), (row, column), *self.run(row, column, down, right)]
            if len(line) >= 4:
                self.lit = tuple(sorted(line))
                self.win()

    def run(self, row: int, column: int, down: int, right: int) -> list[tuple[int, int]]:
        """The mover's discs that follow a cell in one direction, with no gap."""
        row, column = row + down, column + right
        goes_on = 0 <= row < self.rows and 0 <= column < self.columns and self.cell(row, column) == self.player
        return [(row, column), *self.run(row, column, down, right)] if goes_on else []

    def key(self) -> tuple[Any, ...]:
        return self.discs, self.player  # a search need not know which move was the last

    def cell(self, row: int, column: int) -> str | None:
        return self.discs[row * self.columns + column]

    def draw(self, pen: Any) -> None:
        pen.box(0, 0, self.columns, self.rows, "#2450c4", radius=0.16)
        for column in range(self.columns):
            pen.box(column, 0, 1, self.rows, None, radius=0.16, move=column)
            landing = self.discs[column :: self.columns].count(None) - 1
            for row in range(self.rows):
                pen.circle(column + 0.5, row + 0.5, 0.41, "#16307a", move=column if row == landing else None)
                pen.circle(column + 0.5, row + 0.5, 0.34, "#0e1220")
            for row in range(max(0, landing), self.rows):
                # The next disc waits above the board, out of sight, and its id lets it fall from there.
                y, (face, rim) = -1 if row == landing else row + 0.5, COLORS[self.cell(row, column) or self.player]
                pen.circle(column + 0.5, y, 0.41, "white" if (row, column) in self.lit else rim, id=(row, column))
                pen.circle(column + 0.5, y, 0.34, face, id=(row, column))
            pen.text(column + 0.5, 0.5, column if landing >= 0 else "", "#7482b0", 0.3)
        pen.line([(column + 0.5, row + 0.5) for row, column in self.lit], "white", width=0.12)
