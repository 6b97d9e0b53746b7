"""A search's tree: where its nodes stand, and a still picture of it."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from nbgames.pictures import uncovered
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.looks import read_color

COLORS = {
    "background": "#0b0e18",
    "later": "#262d42",
    "edge": "#46557a",
    "new": "#8fb4f5",
    "repeat": "#c98a3a",
    "won": "#3ddc84",
    "lost": "#ff5c6c",
    "tied": "#c9cfdd",
    "path": "#ffffff",
}
# For each player's wins, unless the players' names are clear colours.
_WINS = ("#3ddc84", "#e070ff", "#ffe14d", "#ff5c6c", "#35e0e0", "#ffb3c7")
_WIDTH, _HEIGHT, _MARGIN, _WIDEST_GAP = 560, 400, 20, 48
_FINER = 2  # Pillow does not smooth lines, so they are drawn larger


class Node(NamedTuple):
    """Nodes are numbered from 1, and a root's `parent` is 0."""

    game: Game
    parent: int
    note: str
    is_repeat: bool

    @property
    def kind(self) -> str:
        """A key of `colors_of`."""
        if (winner := engine(self.game).winner) is not None:
            return f"{winner} won"
        return self.game.status if self.game.status != "playing" else "repeat" if self.is_repeat else "new"

    @property
    def mover(self) -> str:
        """Who is to move, in a game for several that goes on."""
        return (engine(self.game).player or "") if self.game.end_reason is None else ""


def colors_of(nodes: Sequence[Node]) -> dict[str, str]:
    """The colours of the tree, with one for each player's wins."""
    names = list(dict.fromkeys(name for node in nodes for name in engine(node.game).players))
    own = [color for name in names if (color := read_color(name))]
    colors = own if len(set(own)) == len(names) and all(map(_stands_out, own)) else cycle(_WINS)
    return COLORS | {f"{name} won": color for name, color in zip(names, colors, strict=False)}


def _stands_out(color: str) -> bool:
    """Against the dark background, and among the grey of the ties."""
    red, green, blue = ImageColor.getrgb(color)[:3]
    return max(red, green, blue) - min(red, green, blue) > 100 and 2 * red + 5 * green + blue > 480


def lay_out(nodes: Sequence[Node]) -> tuple[list[float], list[int]]:
    """Each node's column and depth. A leaf has a column to itself, and a node stands over the middle of its leaves."""
    leaves = [0] * (len(nodes) + 1)
    for number in range(len(nodes), 0, -1):  # a parent comes before its children
        leaves[number] = leaves[number] or 1
        leaves[nodes[number - 1].parent] += leaves[number]
    free, depths, columns = [0], [-1], []
    for number, node in enumerate(nodes, 1):
        first = free[node.parent]
        free[node.parent] += leaves[number]
        free.append(first)
        depths.append(depths[node.parent] + 1)
        columns.append(first + (leaves[number] - 1) / 2)
    return columns, depths[1:]


def still(nodes: Sequence[Node]) -> Image.Image:
    """The last node's game, beside the whole tree."""
    board = uncovered(nodes[-1].game)
    board.thumbnail((_HEIGHT, _HEIGHT))
    sheet = Image.new("RGB", (board.width + _WIDTH, _HEIGHT), COLORS["background"])
    sheet.paste(board, (0, (_HEIGHT - board.height) // 2))
    sheet.paste(_tree(nodes).reduce(_FINER), (board.width, 0))
    return sheet


def _spread(places: Sequence[float], room: int) -> tuple[list[float], float]:
    last = max(places)
    gap = min(_WIDEST_GAP, (room - 2 * _MARGIN) / (last or 1))
    return [_FINER * (room / 2 + gap * (place - last / 2)) for place in places], gap


def _tree(nodes: Sequence[Node]) -> Image.Image:
    columns, depths = lay_out(nodes)
    (xs, across), (ys, down) = _spread(columns, _WIDTH), _spread(depths, _HEIGHT)
    points = list(zip(xs, ys, strict=True))
    image = Image.new("RGB", (_FINER * _WIDTH, _FINER * _HEIGHT), COLORS["background"])
    draw = ImageDraw.Draw(image)
    for node, point in zip(nodes, points, strict=True):
        if node.parent:
            draw.line([points[node.parent - 1], point], COLORS["edge"], _FINER)
    path = [len(nodes)]
    while parent := nodes[path[-1] - 1].parent:
        path.append(parent)
    draw.line([points[number - 1] for number in path], COLORS["path"], 2 * _FINER)
    colors = colors_of(nodes)
    radius = _FINER * max(1.5, min(5, 0.4 * across, 0.4 * down))
    for node, (x, y) in zip(nodes, points, strict=True):
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), colors[node.kind])
    return image
