"""A maze. A move is an arrow, and the score is minus the cost of the steps, so the shortest way may not be the best."""

from typing import Any

from nbgames import GridGame, TextGrid, find_path
from nbgames.rules import BoardError

STEPS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
WALLS, MUD, MUD_COST = "#█%X+-|", "~", 5
FLAG = (0.18, 0.05), (0.95, 0.35), (0.32, 0.6), (0.32, 0.95), (0.18, 0.95)


class Maze(GridGame):
    """Reach the flag with the arrows, as cheaply as you can. A step costs 1, and a step into mud 5."""

    board_option, hidden_state = "text", ()

    def setup(self, text: str | None = None) -> None:
        grid = TextGrid(self.deal() if text is None else text, WALLS + MUD + "._" + "SAP@" + "GEB")
        self.rows, self.columns, self.ground = grid.rows, grid.columns, grid.lines
        goal = "." if grid.find("P") and not grid.find("GEB") else "GEB"  # Pac-Man's goal is his dot
        self.player, self.exit = grid.find_one("SAP@", "start"), grid.find_one(goal, "goal")
        if self.hint_moves() is None:
            raise BoardError("row {}, column {}: there is no way out to this goal".format(*self.exit), *self.exit)

    def deal(self) -> str:
        rows, columns, signs, trail = 15, 27, {(1, 1): " "}, [(1, 1)]
        while trail:  # dig on at random, and back up at a dead end
            row, column = trail.pop()
            ahead = [(row + 2 * down, column + 2 * right) for down, right in STEPS.values()]
            if fresh := [to for to in ahead if to not in signs and 0 < to[0] < rows and 0 < to[1] < columns]:
                to = self.random.choice(fresh)
                signs[to] = signs[(row + to[0]) // 2, (column + to[1]) // 2] = " "
                trail += [(row, column), to]
        doors = {(row, column) for row in range(1, rows - 1) for column in range(1 + row % 2, columns - 1, 2)}
        signs |= dict.fromkeys(self.random.sample(doors - set(signs), 22), " ")  # each makes a loop
        for row, column in [(self.random.randint(5, 9), self.random.randint(4, 22)) for _ in range(10)]:  # mid-way
            signs |= {(y, x): MUD for y, x in signs if abs(y - row) + abs(x - column) <= 2}
        signs |= {(rows // 2, 0): "S", (rows // 2, columns - 1): "G"}
        return "\n".join("".join(signs.get((row, column), "#") for column in range(columns)) for row in range(rows))

    def steps(self, place: tuple[int, int]) -> Any:
        """Each move from a place, with where it leads and what it costs."""
        for move, (down, right) in STEPS.items():
            row, column = place[0] + down, place[1] + right
            if 0 <= row < self.rows and 0 <= column < self.columns and self.ground[row][column] not in WALLS:
                yield move, (row, column), MUD_COST if self.ground[row][column] == MUD else 1

    def actions(self) -> list[str]:
        return [move for move, _, _ in self.steps(self.player)]

    def apply(self, action: str) -> None:
        self.player, cost = next((to, cost) for move, to, cost in self.steps(self.player) if move == action)
        self.score -= cost
        if self.player == self.exit:
            self.win()

    def key(self) -> tuple[int, int]:
        return self.player

    def target(self, action: Any) -> list[tuple[int, int]]:
        return [self.after(action).player]  # Hint and a review mark this cell

    def hint_moves(self) -> list[str] | None:
        return find_path(self.player, self.steps, lambda at: abs(at[0] - self.exit[0]) + abs(at[1] - self.exit[1]))

    def cell(self, row: int, column: int) -> str | None:
        sign = {self.exit: "G", self.player: "@"}.get((row, column), self.ground[row][column])
        return "#" if sign in WALLS else sign if sign == MUD or (row, column) in (self.exit, self.player) else None

    def draw(self, pen: Any) -> None:
        pen.box(0, 0, self.columns, self.rows, "#2f9e5b")  # all is hedge, until the paths are drawn on it
        for y, line in enumerate(self.ground):
            for x in (x for x, sign in enumerate(line) if sign not in WALLS):
                pen.box(x, y, 1, 1, "#b07a45" if line[x] == MUD else "#ecdcae")
                if y and self.ground[y - 1][x] in WALLS:
                    pen.box(x, y - 0.25, 1, 0.25, "#1a633c")
        pen.polygon([(self.exit[1] + x, self.exit[0] + y) for x, y in FLAG], "#e0202a")
        pen.circle(self.player[1] + 0.5, self.player[0] + 0.5, 0.4, "#1447e6", id="player")
