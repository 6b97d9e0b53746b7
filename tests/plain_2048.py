"""2048 with the default picture and no ids. The saved games in samples/ name this class, so it must not change."""

import nbgames


class Game2048(nbgames.GridGame):
    """Slide the tiles with the arrows. Two equal tiles that meet become one. Reach 2048!"""

    name = "2048"
    rows = columns = 4

    def setup(self):
        self.board = [[0] * 4 for _ in range(4)]
        self.add_tile()
        self.add_tile()

    def actions(self):
        return [way for way in ("left", "right", "up", "down") if self.slid(way)[0] != self.board]

    def apply(self, action):
        self.board, points = self.slid(action)
        self.score += points
        self.add_tile()
        if any(2048 in row for row in self.board):
            self.win()

    def cell(self, row, column):
        return self.board[row][column] or None

    def add_tile(self):
        row, column = self.random.choice([(r, c) for r in range(4) for c in range(4) if not self.board[r][c]])
        self.board[row][column] = 2 if self.random.random() < 0.9 else 4

    def slid(self, way):
        """The board after a slide, and the points for it. The game stays as it is."""
        board, points = [[0] * 4 for _ in range(4)], 0
        order = (0, 1, 2, 3) if way in ("left", "up") else (3, 2, 1, 0)
        for line in range(4):
            cells = [(line, i) if way in ("left", "right") else (i, line) for i in order]
            tiles = [self.board[r][c] for r, c in cells if self.board[r][c]]
            for r, c in cells:
                if tiles:
                    board[r][c] = tiles.pop(0)
                if tiles and tiles[0] == board[r][c]:
                    board[r][c] += tiles.pop(0)
                    points += board[r][c]
        return board, points
