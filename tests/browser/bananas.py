"""Playing Banana Merge by real pointers, and reading its picture back from the screen."""

from math import dist

from PIL import ImageColor
from playwright.sync_api import expect

from nbgames.pictures.banana.blocks import BLOCK_STYLES
from tests.browser.accidents.player import click
from tests.browser.rig import pixels, until

# Notices pass too quickly for a screenshot on a busy machine, so the page notes all that is written or shaken.
SPY = """() => {
    if (!window.written) {
        const write = CanvasRenderingContext2D.prototype.fillText, animate = Element.prototype.animate;
        CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
            window.written.add(text);
            return write.call(this, text, ...rest);
        };
        Element.prototype.animate = function (...all) {
            window.shakes += this.matches(".nbg-sheet");
            return animate.apply(this, all);
        };
    }
    Object.assign(window, {written: new Set(), shakes: 0});
}"""


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Bananas:
    """One view of a Banana Merge widget."""

    def __init__(self, lab, root):
        self.page, self.root = lab.page, root
        # Or the game would do this itself a moment after the click, between measuring a cell and dragging to it.
        root.evaluate("root => root.scrollIntoView({block: 'nearest'})")
        click(root)
        self.forget()

    def forget(self):
        """Start the notes of what is written and shaken afresh."""
        self.page.evaluate(SPY)

    @classmethod
    def show(cls, lab, arguments):
        return cls(lab, lab.show(f"w = nbgames.BananaMerge(1, {arguments})\nw"))

    def control(self, name):
        return self.root.locator(f'[data-control="{name}"]')

    def cell(self, row, column, within=(0.5, 0.5)):
        """A point of the page in a cell, `within` shares of it from its left and its top."""
        box = self.root.locator(".bm-board").bounding_box()
        return box["x"] + (column + within[0]) * box["width"] / 7, box["y"] + (row + within[1]) * box["height"] / 10

    def drag(self, piece, to, touch=False, meanwhile=lambda: None):
        start = centre(self.control(f"piece_{piece + 1}"))
        if touch:
            session = self.page.context.new_cdp_session(self.page)
            halfway = ((start[0] + to[0]) / 2, (start[1] + to[1]) / 2)
            for kind, (x, y) in (("touchStart", start), ("touchMove", halfway), ("touchMove", to)):
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
            meanwhile()
            session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            session.detach()
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*to, steps=2)
            meanwhile()
            self.page.mouse.up()

    def still(self):
        expect(self.root).to_have_attribute("data-drawn", "still")

    def _faces(self):
        """The colour on screen of each cell, at a spot of a block's face that holds no symbol or digit."""
        image = pixels(self.root.locator(".bm-board"))
        spot = lambda row, column: (int((column + 0.8) * image.width / 7), int((row + 0.32) * image.height / 10))  # noqa: E731
        return {(row, column): image.getpixel(spot(row, column)) for row in range(10) for column in range(7)}

    def lit(self):
        """The cells that show a block, be it a see-through one."""
        return {cell for cell, (red, green, _) in self._faces().items() if red + green > 270}

    def colors(self):
        """The colour letter of each cell that shows a block."""
        faces = {letter: ImageColor.getrgb(peel.face) for letter, peel in BLOCK_STYLES.items()}
        seen = {cell: rgb for cell, rgb in self._faces().items() if rgb[0] + rgb[1] > 270}
        return {cell: min(faces, key=lambda letter: dist(faces[letter], rgb)) for cell, rgb in seen.items()}

    def shows(self, colors):
        until(lambda: self.colors() == colors, f"a board of {colors}")

    def writes(self, *texts):
        until(lambda: set(texts) <= set(self.page.evaluate("[...window.written]")), f"the writing of {texts}")
