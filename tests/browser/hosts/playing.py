"""Playing the five games in any host: by real keys, judged by pixels and by files that the kernel writes."""

import io

from PIL import Image, ImageChops
from playwright.sync_api import expect

from nbgames import registry
from tests.browser.rig import until

# The keys that make one move, and so change the board.
MOVES = {
    "blockdrop": ["ArrowLeft", "Space"],
    "tetris": ["ArrowLeft", "Space"],
    "banana": ["1", "Enter"],
    "mahjong": ["ArrowRight", "Enter"],
    "letters": ["ArrowLeft", "Space"],
}
# In a notebook's command mode, each of these adds, changes or removes a cell.
HOST_KEYS = ["a", "b", "d", "d", "x", "m", "Delete", "Backspace"]

# Not every host lets a test run code, so the kernel keeps each game's board in a file.
SETUP = """
from pathlib import Path
import nbgames

def noted(widget, name):
    def note(change=None):
        Path(f"{name}.new").write_text(widget.board)
        Path(f"{name}.new").replace(f"{name}.board")
    widget.observe(note, "board")
    note()
    return widget
""".strip()
FIVE_GAMES = [
    f"noted(nbgames.{game.widget_class().__name__}(7, clock='manual'), {name!r})"
    for name, game in registry.GAMES.items()
]

CANVAS_ONLY = """
    .nbgames { background: black !important; outline: none !important; box-shadow: none !important }
    .nbgames * { visibility: hidden !important }
    .nbgames canvas { visibility: visible !important }
"""


def painted(game):
    """What pythreejs or ipycanvas has drawn, without the text and buttons around it."""
    return Image.open(io.BytesIO(game.screenshot(style=CANVAS_ONLY))).convert("RGB")


def count_differing(one, other):
    return sum(ImageChops.difference(one, other).convert("L").histogram()[24:])


def wait_for_picture(game):
    """Scroll to a game, and return its real picture, not the flat one."""
    game.evaluate("root => root.scrollIntoView({block: 'center'})")
    expect(game).to_have_attribute("data-drawn", "still")
    expect(game).to_have_attribute("data-kernel", "live")
    assert game.get_attribute("data-flat") is None, game.inner_text()
    return until(lambda: len((seen := painted(game)).getcolors(1 << 24)) > 200 and seen, "a picture of many colours")


def focus(game):
    """Click where no game has a control: on the note at the left of its bar."""
    box = game.bounding_box()
    game.click(position={"x": 16, "y": box["height"] - 12})
    expect(game).to_be_focused()


def play(game, folder):
    """Make a move in a game that went through `noted`. Python's board and the picture must both change."""
    name = game.get_attribute("data-game")
    board = folder / f"{name}.board"
    picture, before = wait_for_picture(game), board.read_text()
    focus(game)
    expect(game).to_have_attribute("data-kernel", "live")
    for key in MOVES[name]:
        game.page.keyboard.press(key)
    until(lambda: board.read_text() != before, f"a move in {name}")
    until(lambda: count_differing(picture, painted(game)) > 300, f"a new picture of {name}")
    expect(game.locator(".nbg-error")).to_be_hidden()


def keys_that_escape(game):
    """Press the notebook's own shortcuts in a focused game, and return those that bubble out of it."""
    game.evaluate("""root => {
        root.escaped = [];
        root.ownerDocument.addEventListener("keydown", (event) => root.escaped.push(event.key));
    }""")
    for key in HOST_KEYS:
        game.page.keyboard.press(key)
    return game.evaluate("root => root.escaped")
