"""Games as a student would write them, with lists and sets and no thought for speed."""

from typing import Any, Self

import nbgames

Place = tuple[int, int]

STEPS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

SMALL_LEVEL = """
#######
#     #
# $#$ #
# .@. #
#######
"""
LEVEL = """
########
#   #  #
# $  $ #
# #.#. #
# $ .@ #
#      #
########
"""
LARGE_LEVEL = """
##########
#        #
# $ ## $ #
#  .  .  #
#   @    #
#  .  .  #
# $ ## $ #
#        #
##########
"""


class ConnectFour(nbgames.GridGame):
    """Drop a disc into a column. Four in a line win."""

    rows, columns = 6, 7

    def setup(self, **options: Any) -> None:
        self.grid = [[0] * 7 for _ in range(6)]
        self.turn = 1

    def actions(self) -> list[int]:
        return [column for column in range(7) if not self.grid[0][column]]

    def apply(self, column: int) -> None:
        row = max(row for row in range(6) if not self.grid[row][column])
        self.grid[row][column] = self.turn
        for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
            if self.run(row, column, down, right) + self.run(row, column, -down, -right) >= 3:
                self.win()
        self.turn = 3 - self.turn

    def run(self, row: int, column: int, down: int, right: int) -> int:
        length, row, column = 0, row + down, column + right
        while 0 <= row < 6 and 0 <= column < 7 and self.grid[row][column] == self.turn:
            length, row, column = length + 1, row + down, column + right
        return length

    def cell(self, row: int, column: int) -> str | None:
        return [None, "red", "gold"][self.grid[row][column]]


class PlainConnectFour:
    """The same methods with no library, and a copy that is written by hand."""

    setup: Any = ConnectFour.setup
    actions: Any = ConnectFour.actions
    apply: Any = ConnectFour.apply
    run: Any = ConnectFour.run
    grid: list[list[int]]
    turn: int
    won = False

    def win(self) -> None:
        self.won = True

    def legal_actions(self) -> list[int]:
        return [] if self.won else self.actions()

    def after(self, column: int) -> "PlainConnectFour":
        twin = PlainConnectFour()
        twin.grid, twin.turn = [row[:] for row in self.grid], self.turn
        twin.apply(column)
        return twin


class TicTacToe(nbgames.GridGame):
    """Take turns to mark a cell. Three in a line win."""

    rows = columns = 3

    def setup(self, **options: Any) -> None:
        self.marks = [""] * 9
        self.turn = "X"

    def actions(self) -> list[Place]:
        return [divmod(index, 3) for index in range(9) if not self.marks[index]]

    def apply(self, action: Place) -> None:
        marks = self.marks
        marks[3 * action[0] + action[1]] = self.turn
        if any(marks[a] == marks[b] == marks[c] == self.turn for a, b, c in LINES):
            self.win()
        self.turn = "O" if self.turn == "X" else "X"

    def cell(self, row: int, column: int) -> str | None:
        return self.marks[3 * row + column] or None


class Sokoban(nbgames.GridGame):
    """Push every box onto a goal. A box on a goal is a point."""

    def setup(self, level: str = LEVEL, **options: Any) -> None:
        lines = level.strip().splitlines()
        self.rows, self.columns = len(lines), len(lines[0])
        marks = {(row, column): mark for row, line in enumerate(lines) for column, mark in enumerate(line)}
        self.walls = {place for place in marks if marks[place] == "#"}
        self.goals = {place for place in marks if marks[place] == "."}
        self.boxes = {place for place in marks if marks[place] == "$"}
        self.keeper = next(place for place in marks if marks[place] == "@")

    def actions(self) -> list[str]:
        return [way for way in STEPS if self.can_go(way)]

    def can_go(self, way: str) -> bool:
        ahead = beside(self.keeper, way)
        if ahead in self.boxes:
            ahead = beside(ahead, way)
        return ahead not in self.walls and ahead not in self.boxes

    def apply(self, way: str) -> None:
        self.keeper = beside(self.keeper, way)
        if self.keeper in self.boxes:
            self.boxes.remove(self.keeper)
            self.boxes.add(beside(self.keeper, way))
        self.score = len(self.boxes & self.goals)
        if self.boxes == self.goals:
            self.win()

    def cell(self, row: int, column: int) -> str | None:
        looks = {"deepskyblue": {self.keeper}, "tan": self.boxes, "gold": self.goals, "dimgray": self.walls}
        return next((color for color, places in looks.items() if (row, column) in places), None)


def beside(place: Place, way: str) -> Place:
    return place[0] + STEPS[way][0], place[1] + STEPS[way][1]


class Trail(nbgames.GridGame):
    """Walk about. The game keeps every place that you have been to."""

    rows = columns = 5

    def setup(self, **options: Any) -> None:
        self.trail = [(2, 2)]

    def actions(self) -> list[str]:
        return list(STEPS)

    def apply(self, way: str) -> None:
        row, column = beside(self.trail[-1], way)
        self.trail.append((row % 5, column % 5))

    def cell(self, row: int, column: int) -> str | None:
        return "deepskyblue" if (row, column) == self.trail[-1] else None


class Minesweeper(nbgames.GridGame):
    """Open every cell that has no mine. A number counts the mines around it."""

    rows = columns = 5
    hidden_state = ("mines",)

    def setup(self, **options: Any) -> None:
        self.numbers: dict[Place, int] = {}
        self.mines = set(self.random.sample([place for place in self.actions() if max(place) > 1], 4))
        self.open((0, 0))

    def actions(self) -> list[Place]:
        return [(row, column) for row in range(5) for column in range(5) if (row, column) not in self.numbers]

    def apply(self, place: Place) -> None:
        if place in self.mines:
            self.lose()
            return
        self.open(place)
        self.score = len(self.numbers)
        if len(self.numbers) + len(self.mines) == 25:
            self.win()

    def open(self, place: Place) -> None:
        self.numbers[place] = self.mines_around(place)
        for other in self.actions() if not self.numbers[place] else []:
            if are_near(place, other) and other not in self.numbers:
                self.open(other)

    def mines_around(self, place: Place) -> int:
        return sum(are_near(place, mine) for mine in self.mines)

    def cell(self, row: int, column: int) -> int | None:
        return self.numbers.get((row, column))

    def sample_hidden(self, seed: Any = None) -> Self:
        """Lay the mines anew until they fit the numbers."""
        game = super().sample_hidden(seed)
        closed = game.actions()
        while True:
            game.mines = set(game.random.sample(closed, 4))
            if all(game.mines_around(place) == number for place, number in game.numbers.items()):
                return game


def are_near(place: Place, other: Place) -> bool:
    return abs(place[0] - other[0]) <= 1 and abs(place[1] - other[1]) <= 1
