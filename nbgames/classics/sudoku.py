"""Sudoku. A move is `(row, column, digit)`, so a player selects a cell and types. The digit 0 erases."""

from itertools import islice, product
from typing import Any

from nbgames import GridGame, read_digits
from nbgames.rules import BoardError

CELLS, DIGITS = list(product(range(9), range(9))), range(1, 10)
BOXES = [list(product(range(top, top + 3), range(left, left + 3))) for top in (0, 3, 6) for left in (0, 3, 6)]
UNITS = BOXES + [CELLS[9 * row : 9 * row + 9] for row in range(9)] + [CELLS[column::9] for column in range(9)]
PEERS = {cell: {peer for unit in UNITS if cell in unit for peer in unit} - {cell} for cell in CELLS}
GROUPS = [{(cell, digit) for digit in DIGITS} for cell in CELLS]  # a solution has just one pair from each group
GROUPS += [{(cell, digit) for cell in unit} for unit in UNITS for digit in DIGITS]


def solutions(placed: dict[Any, int], groups: Any = GROUPS) -> Any:
    """Yield each way to fill the grid around the placed digits. It goes on where there is the least choice."""
    pairs = set(placed.items())
    ruled_out = set().union(*(group for group in groups if not group.isdisjoint(pairs)))
    if not (groups := [group - ruled_out for group in groups if group.isdisjoint(pairs)]):
        yield placed
    for cell, digit in sorted(min(groups, key=len, default=[])):
        yield from (placed | rest for rest in solutions({cell: digit}, groups))


class Sudoku(GridGame):
    """Select a cell and type a digit, so that each row, column and box has 1 to 9. Backspace erases."""

    rows, columns, board_option, hidden_state = 9, 9, "puzzle", ()

    def setup(self, puzzle: Any = None) -> None:
        self.digits: dict[Any, int] = self.deal() if puzzle is None else read_digits(puzzle, 9, 9)  # by (row, column)
        self.givens = dict(self.digits)
        for (row, column), digit in reversed(self.givens.items()):
            if digit not in self.candidates(row, column):
                raise BoardError(f"row {row}, column {column}: its row, column or box has another {digit}", row, column)
        if len(self.givens) == 81 or not any(solutions(self.givens)):
            raise BoardError("this Sudoku has no solution, or no blank; check its digits")

    def deal(self) -> Any:
        start = {cell: d for box in BOXES[::4] for cell, d in zip(box, self.random.sample(DIGITS, 9), strict=True)}
        givens = next(solutions(start))
        for row, column in self.random.sample(CELLS[:41], 41):  # blank opposite cells, unless a second solution appears
            fewer = {cell: givens[cell] for cell in givens if cell not in [(row, column), (8 - row, 8 - column)]}
            givens = givens if any(islice(solutions(fewer), 1, 2)) else fewer
        return givens

    def candidates(self, row: int, column: int) -> set[int]:
        return set(DIGITS).difference(map(self.digits.get, PEERS[row, column]))

    def actions(self) -> list[tuple[int, ...]]:
        choices = {cell: self.candidates(*cell) | {0} for cell in CELLS if cell not in self.givens}
        return [(*cell, digit) for cell in choices for digit in sorted(choices[cell] - {self.digits.get(cell, 0)})]

    def apply(self, action: tuple[int, int, int]) -> None:
        self.digits = {cell: digit for cell, digit in (self.digits | {action[:2]: action[2]}).items() if digit}
        if len(self.digits) == 81:
            self.win()

    def hint_moves(self) -> list[tuple[int, ...]]:
        solution = next(solutions(self.digits), None) or next(solutions(self.givens))
        erasures = [(*cell, 0) for cell in CELLS if self.digits.get(cell, solution[cell]) != solution[cell]]
        return erasures + [(*cell, digit) for cell, digit in solution.items() if self.digits.get(cell) != digit]

    def caption(self) -> str:
        return f"{len(self.digits)} of 81 filled"

    def cell(self, row: int, column: int) -> int | None:
        return self.digits.get((row, column))

    def draw(self, pen: Any) -> None:
        for row, column in CELLS:
            tile, ink = ("#323f6b", "white") if (row, column) in self.givens else ("#1f2845", "#6fd3ff")
            pen.box(column + 0.03, row + 0.03, 0.94, 0.94, tile, radius=0.08)
            pen.text(column + 0.5, row + 0.5, self.digits.get((row, column), ""), ink, 0.6)
        for edge in 3, 6:
            pen.line([(edge, 0.05), (edge, 8.95)], "#93a4dc", width=0.06)
            pen.line([(0.05, edge), (8.95, edge)], "#93a4dc", width=0.06)
