"""A small game for each form of move that is played on the board."""

import nbgames


class Pegs(nbgames.GridGame):
    """Jump a peg over another until one is left."""

    rows, columns = 3, 4

    def setup(self):
        self.pegs = {(0, 0), (0, 1), (1, 2)}

    def actions(self):
        return [
            ((row, column), end)
            for row, column in sorted(self.pegs)
            for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0))
            if (row + down, column + across) in self.pegs
            and (end := (row + 2 * down, column + 2 * across)) not in self.pegs
            and end[0] in range(3)
            and end[1] in range(4)
        ] + ["pass"]

    def apply(self, action):
        if action != "pass":
            start, end = action
            self.pegs ^= {start, end, ((start[0] + end[0]) // 2, (start[1] + end[1]) // 2)}
        if len(self.pegs) == 1:
            self.win()

    def cell(self, row, column):
        return "gold" if (row, column) in self.pegs else None


class Fill(nbgames.GridGame):
    """Fill the row, using no choice twice. The second cell is given."""

    rows, columns = 1, 4

    def setup(self, goal_row=(3, 1, 2, 4), choices=(1, 2, 3, 4), blank=0):
        self.goal_row, self.choices, self.blank = list(goal_row), choices, blank
        self.row = [blank, goal_row[1], blank, blank]

    def actions(self):
        free = [choice for choice in self.choices if choice not in self.row]
        erasing = [(0, column, self.blank) for column in (0, 2, 3) if self.row[column] != self.blank]
        return [(0, column, choice) for column in (0, 2, 3) for choice in free] + erasing

    def apply(self, action):
        self.row[action[1]] = action[2]
        if self.row == self.goal_row:
            self.win()

    def cell(self, row, column):
        return self.row[column] or None


class Flags(nbgames.GridGame):
    """Flag the first cell, and open the others."""

    rows, columns = 1, 3

    def setup(self):
        self.marks = [None] * 3

    def actions(self):
        closed = [(0, column) for column in range(3) if self.marks[column] is None]
        return closed + [(0, column, "flag") for column in range(3) if self.marks[column] != "open"]

    def apply(self, action):
        column = action[1]
        self.marks[column] = "open" if len(action) == 2 else None if self.marks[column] else "flag"
        if self.marks == ["flag", "open", "open"]:
            self.win()

    def cell(self, row, column):
        return self.marks[column]


class FlagsForTwo(nbgames.BoardGame):
    """The same, in turns."""

    rows, columns, players = 1, 3, ("red", "blue")
    setup, actions, apply, cell = Flags.setup, Flags.actions, Flags.apply, Flags.cell


class PegsForTwo(nbgames.BoardGame):
    """The last jump wins."""

    rows, columns, players = 3, 4, ("red", "blue")
    setup, actions, apply, cell = Pegs.setup, Pegs.actions, Pegs.apply, Pegs.cell
