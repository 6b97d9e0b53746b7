"""Games as students write them."""

import nbgames


class Counting(nbgames.GridGame):
    """Count up to three."""

    rows, columns = 2, 3

    def setup(self):
        self.board = [[0] * 3 for _ in range(2)]

    def actions(self):
        return ["add", (1, 1)]

    def apply(self, action):
        self.board[0][0] += 1

    def cell(self, row, column):
        return self.board[row][column]


def variant(base=Counting, **members):
    """A subclass called `Mine`."""
    return type("Mine", (base,), members)
