"""Sokoban. A move is an arrow, and `id=` lets the player and the boxes slide."""

from typing import Any

from nbgames import GridGame, TextGrid, find_path
from nbgames.rules import BoardError

STEPS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}
LEVELS = """
  #####   | ########  |  ######## |  ######## |   ######  | #########
###   ### | #  #   #  |  #   #  # |  #  #@  # | ###.   #  | #   #   #
#   $ . # | #  $ $ ## | ##$ $ $ # | ##   $  # | #.  ## ## | # . $.  #
# @ #   # | ## #..  # | #@ ## #.# | ### #$# # | #   $.$.# | ## ###$.#
#   $ . # |  #   #  # | #.     ## | ##      # | ##$#  $ # | #@$ $   #
###   ### |  #@    ## | ###   .#  |  #.. #  # |  #   #@ # | # .#   ##
  #####   |  #######  |   ######  |  ######## |  ######## | ########"""  # of one size, for an environment


class Sokoban(GridGame):
    """Push every box onto a goal with the arrows. You cannot pull, so undo if a box is stuck."""

    board_option, hidden_state = "level", ()

    def setup(self, level: Any = None) -> None:
        own = dict(enumerate(zip(*(line.split("|") for line in LEVELS.splitlines()[1:]), strict=True), start=1))
        level = level if level is not None else self.seed if self.seed in own else self.random.choice(own)
        if not isinstance(level, str) and level not in list(own):
            raise BoardError(f"level must be a level's text or a number from 1 to {len(own)}, not {level!r}")
        grid = TextGrid(level if isinstance(level, str) else "\n".join(own[level]), "#@+$*.-_")
        self.rows, self.columns, self.player = grid.rows, grid.columns, grid.find_one("@+", "player")
        self.walls, self.floor = frozenset(grid.find("#")), grid.room(self.player, "#")
        self.boxes, self.goals = boxes, goals = grid.find("$*"), frozenset(grid.find(".+*"))
        if len(boxes) != len(goals) or set(boxes) == goals:
            raise BoardError(f"a level needs as many boxes ({len(boxes)}) as goals ({len(goals)}), and a box to push")

    def steps(self, position: Any) -> Any:  # each move, with the position that it leads to and its cost
        (row, column), boxes = position
        for move, (down, right) in STEPS.items():
            to, beyond = (row + down, column + right), (row + 2 * down, column + 2 * right)
            if to in self.floor and (to not in boxes or (beyond in self.floor and beyond not in boxes)):
                yield move, (to, boxes - {to} | {beyond} if to in boxes else boxes), 1

    def actions(self) -> list[str]:
        return [move for move, _, _ in self.steps(self.key())]

    def apply(self, action: str) -> None:
        self.player, boxes = next(position for move, position, _ in self.steps(self.key()) if move == action)
        self.boxes = tuple(box if box in boxes else min(boxes - set(self.boxes)) for box in self.boxes)  # keeps its id
        if boxes == self.goals:
            self.win()

    def key(self) -> tuple[Any, ...]:
        return self.player, frozenset(self.boxes)  # a search need not know which box is which

    def target(self, action: Any) -> list[tuple[int, int]]:
        return [self.after(action).player]  # Hint and a review mark this cell

    def hint_moves(self) -> list[str] | None:
        lines = [[(y + n * dy, x + n * dx) for n in range(3)] for y, x in self.floor for dy, dx in STEPS.values()]
        far = dict.fromkeys(self.goals, 0)  # the pushes that a lone box needs from each cell, found from the goals back
        while further := {box for to, box, behind in lines if to in far and {box, behind} <= self.floor} - set(far):
            far |= dict.fromkeys(further, max(far.values()) + 1)
        return find_path(self.key(), self.steps, lambda position: sum(far.get(at, float("inf")) for at in position[1]))

    def cell(self, row: int, column: int) -> str:
        signs = "@+" if (row, column) == self.player else "$*" if (row, column) in self.boxes else "-."
        return "#" if (row, column) in self.walls else signs[(row, column) in self.goals]

    def draw(self, pen: Any) -> None:
        for row, column in sorted(self.walls | self.floor):
            pen.box(column + 0.03, row + 0.03, 0.94, 0.94, "#56659c" if (row, column) in self.walls else "#232d4a", 0.1)
        for row, column in sorted(self.goals):
            pen.circle(column + 0.5, row + 0.5, 0.17, "#5fe08a")
        for box, (row, column) in enumerate(self.boxes):
            rim, face = ("#2c9a57", "#5fe08a") if (row, column) in self.goals else ("#b06a1f", "#f5b04c")
            pen.box(column + 0.1, row + 0.1, 0.8, 0.8, rim, radius=0.1, id=box)
            pen.box(column + 0.22, row + 0.22, 0.56, 0.56, face, radius=0.04, id=box)
        for x, y, radius, color in (0.5, 0.5, 0.38, "#4cc9f0"), (0.37, 0.44, 0.06, "navy"), (0.63, 0.44, 0.06, "navy"):
            pen.circle(self.player[1] + x, self.player[0] + y, radius, color, id="player")
