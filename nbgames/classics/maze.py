"""A maze. A move is an arrow, and the score is minus the cost of the steps, so the shortest way may not be the best."""

from typing import Any

from nbgames import GridGame, TextGrid, find_path

STEPS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
WALLS, MUD, MUD_COST = "#█+-|", "~", 5


class Maze(GridGame):
    """Reach the flag with the arrows, as cheaply as you can. A step costs 1, and a step into mud 5."""

    board_option, hidden_state = "text", ()

    def setup(self, text: str | None = None) -> None:
        grid = TextGrid(self.deal() if text is None else text, WALLS + MUD + ".SAGEB")
        self.rows, self.columns, self.ground = grid.rows, grid.columns, grid.lines
        self.player, self.exit = grid.find_one("SA", "start"), grid.find_one("GEB", "goal")
        if self.hint_moves() is None:
            raise ValueError("the maze has no way out: walls part the start from row {}, column {}".format(*self.exit))

    def deal(self, rows: int = 13, columns: int = 25) -> str:
        signs, trail = {(1, 1): " "}, [(1, 1)]
        while trail:  # dig on at random, and back up at a dead end
            row, column = trail.pop()
            ahead = [(row + 2 * down, column + 2 * right) for down, right in STEPS.values()]
            if fresh := [to for to in ahead if to not in signs and 0 < to[0] < rows and 0 < to[1] < columns]:
                to = self.random.choice(fresh)
                signs[to] = signs[(row + to[0]) // 2, (column + to[1]) // 2] = " "
                trail += [(row, column), to]
        doors = {(row, column) for row in range(1, rows - 1) for column in range(1 + row % 2, columns - 1, 2)}
        signs |= dict.fromkeys(self.random.sample(doors - set(signs), 18), " ")  # each makes a loop
        for row, column in self.random.sample(set(signs), 9):
            signs |= {(y, x): MUD for y, x in signs if abs(y - row) + abs(x - column) <= 2}
        signs |= {(1, 1): "S", (rows - 2, columns - 2): "G"}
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

    def hint_moves(self) -> list[str] | None:
        return find_path(self.player, self.steps, lambda at: abs(at[0] - self.exit[0]) + abs(at[1] - self.exit[1]))

    def cell(self, row: int, column: int) -> str | None:
        sign = self.ground[row][column]
        return {self.exit: "G", self.player: "@"}.get(
            (row, column), "#" if sign in WALLS else MUD if sign == MUD else None
        )

    def draw(self, pen: Any) -> None:
        for row, line in enumerate(self.ground):
            for column, sign in enumerate(line):
                if sign in WALLS:
                    pen.box(column, row, 1, 1, "#56659c")
                elif sign == MUD:
                    pen.box(column + 0.06, row + 0.06, 0.88, 0.88, "#7a4e2a", radius=0.25)
                    pen.text(column + 0.5, row + 0.5, MUD, "#d9a066", size=0.7)
        y, x = self.exit
        pen.polygon([(x + 0.3, y + 0.1), (x + 0.9, y + 0.35), (x + 0.3, y + 0.6)], "#5fe08a")
        pen.line([(x + 0.28, y + 0.12), (x + 0.28, y + 0.88)], "white", width=0.08)
        pen.circle(self.player[1] + 0.5, self.player[0] + 0.5, 0.38, "#ffc933", id="player")
