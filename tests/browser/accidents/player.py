"""What any game can be put through: a move by its keys, and a look at whether its picture is the right one."""

import numpy as np
import pytest

from nbgames import agents
from nbgames.registry import GAMES
from tests.browser.rig import pixels, until

MANUAL = "3, clock='manual'"
MOVE_KEYS = {"banana": ["1", "Enter"], "mahjong": ["ArrowRight", "Enter"]}

every_game = pytest.mark.parametrize("name", GAMES)
one_3d_and_one_2d = pytest.mark.parametrize("name", ["tetris", "letters"])


def make(name, arguments="3"):
    """The code that makes a game's widget."""
    return f"nbgames.{GAMES[name].widget_class().__name__}({arguments})"


def side_by_side(widgets):
    """The code that shows these widgets, given by their names, in one row."""
    box = f"ip.VBox([each], layout={{'width': '{96 // len(widgets)}%'}})"
    return f"import ipywidgets as ip\nip.HBox([{box} for each in [{', '.join(widgets)}]])"


def click(game):
    """Click a game where that is no move: at its left edge."""
    stage = game.locator(".nbg-stage")
    stage.click(position={"x": 4, "y": stage.bounding_box()["height"] / 2})


def plays(lab, game, widget="w"):
    """Click the game and make one move by its keys."""
    before = lab.value(f"{widget}.snapshot().moves_made")
    click(game)
    lab.until(f"{widget}.status == 'playing'")
    lab.page.wait_for_timeout(200)  # a drop just after a piece has locked by itself is ignored
    for key in MOVE_KEYS.get(game.get_attribute("data-game"), ["Space"]):
        lab.page.keyboard.press(key)
    lab.until(f"{widget}.snapshot().moves_made > {before}")
    return True


def lose(widget):
    widget.resume()
    agent = agents.random(1)
    while widget.status == "playing":
        widget.act(agent(widget.snapshot()))


def look(game):
    """A game's stage, without the focus ring at its edge."""
    return np.asarray(pixels(game.locator(".nbg-stage")), np.int16)[4:-4, 4:-4]


def alike(one, other):
    """Whether two pictures differ in less than a part of one cell. Each may lie a pixel off, as cells in a page do."""
    if np.abs(np.subtract(one.shape, other.shape)).max() > 1:
        return False
    height, width, _ = np.minimum(one.shape, other.shape) - 2
    strange = 0
    for first, second in (one, other), (other, one):
        middle = first[1 : height + 1, 1 : width + 1]
        rows, columns = np.nonzero((np.abs(middle - second[1 : height + 1, 1 : width + 1]) > 40).any(axis=2))
        suspects = middle[rows, columns]
        near = np.stack([second[rows + y, columns + x] for y in range(3) for x in range(3)])
        strange += ((suspects < near.min(axis=0) - 40) | (suspects > near.max(axis=0) + 40)).any(axis=1).sum()
    return strange < 60


class Mirror:
    """A second notebook, where a new widget shows how a position should look."""

    def __init__(self, lab):
        self.lab, self._shown = lab, None

    def agrees(self, lab, game, widget="w"):
        """Whether `game`, whose position stands still, comes to look as a new widget with that position does."""
        name = game.get_attribute("data-game")
        saved, pause = lab.value(f"{widget}.snapshot().to_json(), {widget}._session.pause")  # its card says which
        if self._shown != (saved, pause):
            self._shown = None
            self.lab.clear()
            code = [f"w = {make(name, MANUAL)}", f"w.load(rules.from_json({saved!r}))"]
            self.lab.show("\n".join([*code, f"w._session.change(lambda: w._session.set_pause({pause!r}))", "w"]))
            self._shown = saved, pause
        until(lambda: alike(look(game), look(self.lab.game())), f"the picture of {name}'s position")
        return True


def count_messages(lab):
    """From now on, `window.traffic` counts the widget messages between the page and the kernel."""
    lab.page.evaluate(f"""() => {{
        window.traffic = 0;
        const {{kernel}} = {lab.PANEL}.sessionContext.session;
        if (window.counted === kernel) return;
        window.counted = kernel;
        kernel.anyMessage.connect((_, {{msg}}) => {{
            window.traffic += msg.header.msg_type === "comm_msg";
        }});
    }}""")
