"""Sudoku. A move is `(row, column, digit)`, so a player selects a cell and types. The digit 0 erases."""

from itertools import islice, product
from typing import Any

from nbgames import GridGame, read_numbers, rules

CELLS, DIGITS = list(product(range(9), range(9))), range(1, 10)
BOXES = [list(product(range(top, top + 3), range(left, left + 3))) for top in (0, 3, 6) for left in (0, 3, 6)]
UNITS = BOXES + [CELLS[9 * row : 9 * row + 9] for row in range(9)] + [CELLS[column::9] for column in range(9)]
PEERS = {cell: {peer for unit in UNITS if cell in unit for peer in unit} - {cell} for cell in CELLS}
GROUPS = {f"{cell}": {(cell, digit) for digit in DIGITS} for cell in CELLS}  # a solution has one pair from each group
GROUPS |= {f"{digit} in {unit}": {(cell, digit) for cell in unit} for unit in UNITS for digit in DIGITS}


def solutions(placed: dict[Any, int], groups: Any = GROUPS, failures: Any = None) -> Any:
    """Yield each way to fill the grid. It goes on in the smallest group, and of equals in the one that failed most."""
    pairs, failures = set(placed.items()), failures or dict.fromkeys(groups, 0)
    ruled_out = set().union(*(group for group in groups.values() if not group.isdisjoint(pairs)))
    if not (groups := {name: group - ruled_out for name, group in groups.items() if group.isdisjoint(pairs)}):
        yield placed
        return
    size, _, best = min([(len(group), -failures[name], name) for name, group in groups.items()])
    failures[best] += 1 if size == 0 else 0
    for cell, digit in sorted(groups[best]):
        yield from (placed | rest for rest in solutions({cell: digit}, groups, failures))


class Sudoku(GridGame):
    """Select a cell and type a digit, so that each row, column and box has 1 to 9. Backspace erases."""

    rows, columns, board_option, hidden_state = 9, 9, "puzzle", ()

    def setup(self, puzzle: Any = None) -> None:
        grid = self.deal() if puzzle is None else read_numbers(puzzle, 9, 9, highest=9, distinct=UNITS)
        self.givens = {cell: digit for cell, digit in grid.items() if digit}
        self.digits: dict[Any, int] = dict(self.givens)  # by (row, column)
        if len(self.givens) == 81 or not any(solutions(self.givens)):
            raise rules.BoardError("this Sudoku has no solution, or no blank; check its digits")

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
