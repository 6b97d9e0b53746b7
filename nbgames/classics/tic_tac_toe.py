"""Tic-tac-toe. A move is `(row, column)`, so a click on the grid plays it."""

from typing import Any

from nbgames import BoardGame

CELLS = [(row, column) for row in range(3) for column in range(3)]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
COLORS = {"X": "#ff6b6b", "O": "#4cc9f0"}


class TicTacToe(BoardGame):
    """Mark a square in turn. Three in a line win: across, down or diagonally."""

    name = "Tic-tac-toe"
    players = "X", "O"
    rows = columns = 3
    hidden_state = ()

    def setup(self) -> None:
        self.squares: tuple[str | None, ...] = (None,) * 9  # row by row
        self.last: int | None = None

    def actions(self) -> list[tuple[int, int]]:
        return [cell for cell, mark in zip(CELLS, self.squares, strict=True) if mark is None]

    def apply(self, action: tuple[int, int]) -> None:
        self.last = index = CELLS.index(action)
        self.squares = (*self.squares[:index], self.player, *self.squares[index + 1 :])
        if self.winning_line():
            self.win()

    def winning_line(self) -> tuple[int, ...]:
        marks = self.squares
        return next(((a, b, c) for a, b, c in LINES if marks[a] and marks[a] == marks[b] == marks[c]), ())

    def key(self) -> tuple[Any, ...]:
        return self.squares, self.player  # a search need not know which move was the last

    def cell(self, row: int, column: int) -> str | None:
        return self.squares[row * 3 + column]

    def draw(self, pen: Any) -> None:
        line = self.winning_line()
        for index, (row, column) in enumerate(CELLS):
            x, y, mark = column + 0.5, row + 0.5, self.squares[index]
            tile = "#3a4878" if index == self.last or index in line else "#232d4a"
            pen.box(x - 0.46, y - 0.46, 0.92, 0.92, tile, radius=0.14)
            if mark == "X":
                for slant in (-0.22, 0.22):
                    pen.line([(x - 0.22, y - slant), (x + 0.22, y + slant)], COLORS[mark], width=0.12)
            elif mark == "O":
                pen.circle(x, y, 0.3, COLORS[mark])
                pen.circle(x, y, 0.18, tile)
        pen.line([(index % 3 + 0.5, index // 3 + 0.5) for index in line], "white", width=0.06)
