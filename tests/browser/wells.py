"""Reading a tetromino board back from the pixels of its picture."""

import colorsys
import re

from playwright.sync_api import expect

from tests.browser.rig import pixels, until

HUES = {"Z": 355, "L": 30, "O": 54, "S": 133, "I": 184, "J": 222, "T": 277}


def kind_of(rgb):
    """The block that has this colour: cyan is I, yellow O, and so on; `#` for grey, `g` for the ghost."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in rgb))
    if value < 0.36:
        return "."
    if saturation < 0.22:
        return "#"
    if saturation < 0.5:
        return "g"
    return min(HUES, key=lambda kind: abs((hue * 360 - HUES[kind] + 180) % 360 - 180))


def hud_shows(game, score, lines, level):
    for name, value in {"score": score, "lines": lines, "level": level}.items():
        expect(game).to_contain_text(re.compile(rf"{name}:? {value}(?!\d)", re.IGNORECASE))


class Well:
    """The picture of the widget `w`. Labels on all cells tell where the cells are."""

    def __init__(self, lab, game):
        self.lab, self.game = lab, game
        self.rows, self.columns = rows, columns = lab.value("w.snapshot().to_array().shape")
        lab.run(f"w.mark({ {(r, c): f'{r},{c}' for r in range(rows) for c in range(columns)} })")
        labels = game.locator(".nbg-labels span")
        until(lambda: labels.count() == rows * columns)
        found = labels.evaluate_all("all => all.map(s => [s.textContent, s.offsetLeft, s.offsetTop])")
        self.centres = {tuple(map(int, text.split(","))): (x, y) for text, x, y in found}
        lab.run("w.clear_marks()")
        until(lambda: labels.count() == 0)
        assert self.centres[0, 0][1] < self.centres[rows - 1, 0][1]
        assert self.centres[0, 0][0] < self.centres[0, columns - 1][0]

    def drawn(self):
        picture = pixels(self.game)
        scale = picture.width / self.game.bounding_box()["width"]
        at = {cell: (x * scale, y * scale) for cell, (x, y) in self.centres.items()}
        kinds = {cell: kind_of(picture.getpixel(point)) for cell, point in at.items()}
        return ["".join(kinds[row, column] for column in range(self.columns)) for row in range(self.rows)]

    def expected(self):
        """What Python says should be seen: the board, the falling piece and any ghost."""
        board, kind, cells, ghost = self.lab.value(
            "(g := w.snapshot()).board, g.piece.kind, g.piece.cells, g.target('hard_drop') * g.settings.ghost"
        )
        rows = [list(row) for row in board.splitlines()]
        for (row, column), symbol in [*((cell, "g") for cell in ghost), *((cell, kind) for cell in cells)]:
            if row >= 0:
                rows[row][column] = symbol
        return ["".join(row) for row in rows]

    def agrees(self):
        seen = []
        try:
            until(lambda: seen.append(self.drawn()) or seen[-1] == self.expected())
        except AssertionError:
            assert seen[-1] == self.expected()
        return True
