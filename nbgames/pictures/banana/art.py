"""How each thing in Banana Merge looks. Each public function is a sprite's art: `art(pen, width, height, ...)`."""

import math

from nbgames.pictures.banana.blocks import BLOCK_STYLES, short_value
from nbgames.pictures.pen import Box, Fade, Pen
from nbgames.pictures.sprites import blend
from nbgames.rules.banana.board import HEIGHT, WIDTH

WOOD_TOP, WOOD_BOTTOM = "#d9832b", "#6b3412"
CREAM, PANEL, BROWN = "#fff1b8", "#2e1405", "#5a2d0c"
INK = "#4a2106"  # the outline of light text
GOLD = ("#ffe27a", "#ffc933", "#f0a013")
PALE_GOLD = ("#fff6cf", "#ffe698", "#f5c95c")
_SHEEN = ("#ffffff70", "#ffffff00", "#ffffff00", "#7a3c0038")
_NIGHT = "#1d0c02"


# The table


def wood(pen: Pen, width: float, height: float, unit: float) -> None:
    pen.box(Box(0, 0, width, height), fill=Fade((WOOD_TOP, "#b05f1e", WOOD_BOTTOM), 0, height))
    plank, steps = 58 * unit, max(12, min(60, round(width / 18)))

    def grain(y: float, phase: float) -> list[tuple[float, float]]:
        xs = [width * step / steps for step in range(steps + 1)]
        return [(x, y + unit * (3 * math.sin(x / 70 + phase) + 1.2 * math.sin(x / 31 + 2 * phase))) for x in xs]

    for index in range(math.ceil(height / plank)):
        y = (index + 0.75) * plank
        pen.line(grain(y, 2.1 * index), "#3a16002e", 2 * unit)
        pen.line(grain(y + 2 * unit, 2.1 * index), "#ffd9a01c", 1.5 * unit)
        pen.line(grain(y - 0.45 * plank, 2.1 * index + 0.9), "#3a160012", unit)


def tray(pen: Pen, width: float, height: float, unit: float) -> None:
    with pen.shadow("#2a100060", 8 * unit, 3 * unit):
        pen.box(Box(0, 0, width, height), 16 * unit, PANEL + "94")
    pen.box(Box(0, 0, width, height), 16 * unit, stroke="#ffe2a838", line=1)


def panel(pen: Pen, width: float, height: float, cell: int, unit: float) -> None:
    whole, rim = Box(0, 0, width, height), (width - WIDTH * cell) / 2
    with pen.shadow("#1d0a0070", 12 * unit, 4 * unit):
        pen.box(whole, 14 * unit, PANEL + "9c")
    pen.box(whole, 14 * unit, stroke="#ffd995d8", line=max(1.5, 2 * unit))
    for row in range(HEIGHT):
        for column in range(WIDTH):
            empty = Box(rim + column * cell, rim + row * cell, cell, cell).grown(-round(cell * 0.05) - 0.5)
            pen.box(empty, cell * 0.18, CREAM + "1c", CREAM + "24")


def title(pen: Pen, width: float, height: float, level: str) -> None:
    unit = height / 74
    lines = (("BANANA", 12, 20, "#ffe98a"), ("MERGE", 33, 20, "#ffe98a"), (level, 59, 26, "#ffffff"))
    for words, y, size, color in lines:
        for down, fill in ((2 * unit, INK), (0, color)):
            place = (2 * unit, y * unit + down, size * unit)
            pen.text(words, *place, fill, INK, 3.5 * unit, align="left", weight=900, room=width - 4 * unit)


def prompt(pen: Pen, width: float, height: float, words: str) -> None:
    size = max(9.5, min(13 / 26 * height * 1.1, width / 21))
    room = min(width - 4.4 * size, 0.66 * size * len(words))
    pen.text(words, width / 2, height * 0.46, size, CREAM, INK, size * 0.26, room=room)
    for side in (-1, 1):
        with pen.at(width / 2 + side * (room / 2 + 1.15 * size), height * 0.44, size / 14):
            _banana(pen)


def counter(pen: Pen, width: float, height: float, label: str, number: int, align: str) -> None:
    unit = height / 54
    x, room = (2 * unit if align == "left" else width - 2 * unit), width - 4 * unit
    pen.text(label, x, 12 * unit, 14 * unit, "#ffe98a", INK, 3 * unit, align=align, room=room)
    pen.text(str(number), x, 36 * unit, 27 * unit, "#ffffff", INK, 4 * unit, align=align, weight=900, room=room)


# Blocks


def _face(size: float) -> Box:
    return Box(0, -size * 0.015, size, size - size * 0.02).grown(-size * 0.065)


def block(pen: Pen, size: float, _: float, color: str, value: int) -> None:
    style, face, radius = BLOCK_STYLES[color], _face(size), size * 0.2
    pen.box(face.grown(size * 0.02).moved(0, size * 0.07), radius, "#1d0a0066")
    pen.box(face, radius, style.face)
    pen.box(face, radius, Fade(_SHEEN, face.y, face.bottom), style.border, max(1, size * 0.055))
    pen.box(Box(size * 0.42, size * 0.135, size * 0.4, size * 0.1), size, "#ffffffb0")
    reach = size * 0.1
    pen.polygon([(size * 0.25 + x * reach, size * 0.225 + y * reach) for x, y in style.symbol], style.border)
    words, ink = short_value(value), blend(style.border, "#1d0a00", 0.45)
    type_size = size * (0.44 if size < 26 else 0.41) * min(1, (2.3 / len(words)) ** 0.6)
    pen.text(words, size / 2, size * 0.55, type_size, "#ffffff", ink, max(1.9, size * 0.1), room=size * 0.7)


def wash(pen: Pen, size: float, _: float, fill: str, stroke: str | None = None) -> None:
    """A colour over one block."""
    pen.box(_face(size).grown(size * 0.02), size * 0.21, fill, stroke, max(1.5, size * 0.06))


def glow(pen: Pen, width: float, height: float, cells: tuple[tuple[int, int], ...], size: float) -> None:
    """A halo behind a piece whose blocks are `size` wide."""
    with pen.shadow("#ffe45c", size * 0.55):
        for row, column in cells:
            pen.box(Box(column * size, row * size, size, size).grown(size * 0.03), size * 0.25, "#fff3a0")


def sparks(pen: Pen, size: float, _: float) -> None:
    for ray in range(8):
        angle, far = math.pi * (ray + 0.5) / 4, size * (0.4 if ray % 2 else 0.32)
        with pen.at(size / 2 + far * math.cos(angle), size / 2 + far * math.sin(angle), size / 130):
            pen.path(_TWINKLE, "#ffffff" if ray % 2 else "#ffe45c")


def ring(pen: Pen, size: float, _: float) -> None:
    pen.box(Box(0, 0, size, size).grown(-size * 0.06), size / 2, None, "#fff7c8", size * 0.06)


def points(pen: Pen, width: float, height: float, number: int) -> None:
    pen.text(f"+{short_value(number)}", width / 2, height / 2, height * 0.7, "#fff7b0", INK, height * 0.2, room=width)


# Buttons and symbols. A symbol is drawn around (0, 0), about 20 across.

_TWINKLE = "M 0 -10 Q 1.4 -1.4 10 0 Q 1.4 1.4 0 10 Q -1.4 1.4 -10 0 Q -1.4 -1.4 0 -10 Z"


def _banana(pen: Pen) -> None:
    pen.path("M 4 -6.5 L 4 -10 L 7 -10 L 7.4 -6.5 Z", "#7d8a1c", INK, 1.2)
    pen.path("M 4 -7 L 7.4 -7 C 12.5 2 4 11.5 -8 7.5 Q -11 6 -10 3.4 C -2 4 4 1 4 -7 Z", "#ffe135", INK, 1.3)
    pen.path("M 6.3 -4 C 7 3 0 7 -7.5 5.5", stroke="#d9a400", line=1)


def _gear(pen: Pen) -> None:
    tooth = ((-0.3, 7.2), (-0.19, 10), (0.19, 10), (0.3, 7.2))
    corners = [(math.pi * step / 4 + turn, far) for step in range(8) for turn, far in tooth]
    pen.polygon([(far * math.cos(angle), far * math.sin(angle)) for angle, far in corners], BROWN, BROWN, 0.8)
    pen.circle(0, 0, 3.5, GOLD[1])


def _circular_arrow(pen: Pen) -> None:
    angles = [0.35 + 5.05 * step / 24 for step in range(25)]
    pen.line([(7.6 * math.cos(angle), 7.6 * math.sin(angle)) for angle in angles], BROWN, 3.2)
    pen.polygon([(9.6, -9.2), (9.6, -1.4), (1.8, -1.8)], BROWN, BROWN, 1)


def _hammers(pen: Pen) -> None:
    for turn in (-0.78, 0.78):
        with pen.at(0, 1.5, 1, turn):
            pen.box(Box(-1.5, -8, 3, 20), 1.4, BROWN, PALE_GOLD[1], 0.9)
            pen.box(Box(-5, -12, 10, 5.8), 1.4, BROWN)


def _sparkle(pen: Pen) -> None:
    for x, y, scale in ((-2, 1.5, 0.95), (7, -6.5, 0.42), (7.5, 7, 0.28)):
        with pen.at(x, y, scale):
            pen.path(_TWINKLE, BROWN, BROWN, 1)


_SYMBOLS = {"settings": _gear, "restart": _circular_arrow, "hammer": _hammers, "shuffle": _sparkle}


def _plate(pen: Pen, box: Box, radius: float, colors: tuple[str, ...]) -> None:
    line = max(1.5, box.height * 0.045)
    with pen.shadow("#1d0a0080", box.height * 0.1, box.height * 0.05):
        pen.box(box, radius, "#a8650c")
    face = Box(box.x, box.y, box.width, box.height * 0.93).grown(-line / 2)
    pen.box(face, radius, Fade(colors, face.y, face.bottom), "#fffbe6", line)


def small_button(pen: Pen, width: float, height: float, symbol: str) -> None:
    _plate(pen, Box(0, 0, width, height), height * 0.3, GOLD)
    with pen.at(width / 2, height * 0.465, height / 36):
        _SYMBOLS[symbol](pen)


def booster(pen: Pen, width: float, height: float, symbol: str, count: int, armed: bool) -> None:
    whole, size = Box(0, 0, width, height), min(height, width * 0.73)
    if armed:
        with pen.shadow("#fff07a", height * 0.16):
            pen.box(whole.grown(2), height * 0.32, "#fff07a")
    _plate(pen, whole, height * 0.3, GOLD if armed else PALE_GOLD)
    with pen.at(width * 0.36, height * 0.465, size / 37):
        _SYMBOLS[symbol](pen)
    pen.text(str(count), width * 0.77, height * 0.47, size * 0.42, BROWN, weight=900)
    if not count and not armed:
        pen.box(whole, height * 0.3, "#6b341280")


def wide_button(pen: Pen, width: float, height: float, words: str) -> None:
    _plate(pen, Box(0, 0, width, height), height * 0.32, GOLD)
    pen.text(words, width / 2, height * 0.465, height * 0.4, BROWN, weight=900, room=width * 0.8)


# Notices and dialogs


def notice(pen: Pen, width: float, height: float, words: str) -> None:
    pen.box(Box(0, 0, width, height).grown(-1), height / 2, _NIGHT + "e6", "#ffd995b0", 1.5)
    pen.text(words, width / 2, height / 2, height * 0.42, CREAM, room=width - height * 0.7)


def veil(pen: Pen, width: float, height: float) -> None:
    pen.box(Box(0, 0, width, height), fill=_NIGHT + "a8")


def _card(pen: Pen, width: float, height: float, fill: str) -> None:
    pen.box(Box(0, 0, width, height).grown(-1), width * 0.07, fill, "#ffd995", 2)


def ending(pen: Pen, width: float, height: float, words: str, score: int, won: bool) -> None:
    _card(pen, width, height, _NIGHT + "c8")
    with pen.at(0, 0, width / 320):
        for x, y, scale in ((72, 50, 1.5), (44, 30, 0.8), (250, 42, 1.3), (278, 62, 0.8)) if won else ():
            with pen.at(x, y, scale):
                pen.path(_TWINKLE, GOLD[0])
        for x, turn in ((128, 0.5), (160, 0.15), (192, -0.2)):
            with pen.at(x, 48, 2, turn):
                _banana(pen)
        pen.text(words, 160, 104, 34, "#ffe98a", INK, 5, weight=900, room=276)
        pen.text(f"Score {score}", 160, 150, 25, "#ffffff", room=276)


def paused(pen: Pen, width: float, height: float) -> None:
    _card(pen, width, height, _NIGHT + "c8")
    pen.text("PAUSED", width / 2, width * 0.15, width / 10, "#ffe98a", INK, width / 64, weight=900)


def settings(pen: Pen, width: float, height: float, working: bool, keys: tuple[tuple[str, str], ...]) -> None:
    _card(pen, width, height, "#3a1a08")
    with pen.at(0, 0, width / 320):
        pen.text("SETTINGS", 160, 32, 22, "#ffe98a", weight=900)
        pen.box(Box(16, 56, 288, 84), 14, CREAM + "18")
        pen.text("Working boosters", 30, 80, 16, "#ffffff", align="left", room=190)
        on = ("On: the hammer smashes a block,", "the sparkle deals three new pieces.")
        off = ("Off: the hammer only counts down,", "and the sparkle does nothing.")
        for index, words in enumerate(on if working else off):
            pen.text(words, 30, 107 + 17 * index, 13, CREAM, align="left", weight=500, room=260)
        pen.box(Box(238, 66, 52, 28), 14, GOLD[1] if working else "#7a5a40", "#fffbe6", 1.5)
        pen.circle(276 if working else 252, 80, 10, BROWN if working else "#fffbe6")
        for index, (key, meaning) in enumerate(keys):
            pen.text(key, 136, 162 + 21 * index, 13, "#ffe98a", align="right", room=116)
            pen.text(meaning, 150, 162 + 21 * index, 13, CREAM, align="left", weight=500, room=154)
