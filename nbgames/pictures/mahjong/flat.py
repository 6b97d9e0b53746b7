"""The flat picture of Felt Mahjong: the same table as the 3D scene's, seen from the same angle."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from PIL import Image, ImageDraw, ImageFilter

from nbgames.pictures import paint
from nbgames.pictures.marks import Mark
from nbgames.pictures.paint import Box

FACES = {
    "b1": "Bamboo 1",
    "b3": "Bamboo 3",
    "b5": "Bamboo 5",
    "b8": "Bamboo 8",
    "d2": "Dots 2",
    "d6": "Dots 6",
    "d9": "Dots 9",
    "c3": "Characters 3",
    "c7": "Characters 7",
    "east": "East wind",
    "south": "South wind",
    "west": "West wind",
    "north": "North wind",
    "plum": "Plum flower",
    "orchid": "Orchid flower",
}
"""Each kind's name, in the order of the four rows of four in faces/. The last face there is blank."""

SIZE = (640, 592)
TILT = math.radians(28)
TRAY_Z, TRAY_STEP = 4.0, 1.24
"""Where the tray's slots lie and how far apart, in tile widths from the table's middle."""

_UNIT = 55  # pixels in a tile's width
_LENGTH, _THICKNESS = 1.3, 0.4
_PAD = 12  # around a sprite, for its turn and its shadow
_FINE = 3  # sprites are drawn this much larger, then scaled down


def draw(view: dict[str, Any], marks: Sequence[Mark] = (), *, figures: bool = True) -> Image.Image:
    """The table and the tray; with `figures`, also the count, the clock and how the game ended."""
    image = _table(view["tray_size"]).copy()
    marked = {mark.place: mark for mark in marks}
    for tile, box in boxes(view):
        _paste(image, box, tile["kind"], _side(view["thickness"]), round(math.degrees(tile["turn"])))
        if tile["id"] in marked and not tile["free"]:
            paint.mark(image, (*box[:3], box[3] + _side(view["thickness"])), marked[tile["id"]]._replace(label=""), 6)
        elif tile["id"] in marked:
            paint.mark(image, box, marked[tile["id"]], 6)
    for tile, box in boxes(view):
        if tile["id"] in marked and not tile["free"] and marked[tile["id"]].label:
            # Only the near side of a covered tile is in sight.
            middle = ((box[0] + box[2]) / 2, box[3] + _side(view["thickness"]) / 2)
            paint.text(image, middle, marked[tile["id"]].label, 11, "#ffffff", outline="#10131c", width=box[2] - box[0])
    for slot, kind in enumerate(view["tray"]):
        _paste(image, _box(_slot_x(slot, view["tray_size"]), 0.2, TRAY_Z, 1), kind, _side(_THICKNESS), 0)
    if figures:
        _figures(image, view)
        paint.banner(image, (0, 0, *SIZE), view["end_reason"], f"Collected {view['collected']}/{view['total']}")
    return image


def boxes(view: dict[str, Any]) -> list[tuple[dict[str, Any], Box]]:
    """Each tile on the table with where its top lies in the picture, in the order in which they are drawn."""
    return [
        (tile, _box(tile["x"], tile["y"] + view["thickness"], tile["z"], view["scale"]))
        for tile in sorted(view["tiles"], key=lambda tile: tile["layer"])
    ]


def _box(x: float, y: float, z: float, scale: float) -> Box:
    width, height = round(scale * _UNIT), round(scale * _LENGTH * math.cos(TILT) * _UNIT)
    left = round(SIZE[0] / 2 + x * _UNIT - width / 2)
    top = round(SIZE[1] / 2 + 6 + (z * math.cos(TILT) - y * math.sin(TILT)) * _UNIT - height / 2)
    return left, top, left + width, top + height


def _side(thickness: float) -> int:
    return max(1, round(thickness * math.sin(TILT) * _UNIT))


def _slot_x(slot: int, tray_size: int) -> float:
    return (slot - (tray_size - 1) / 2) * TRAY_STEP


def _paste(image: Image.Image, box: Box, kind: str | None, side: int, degrees: int) -> None:
    sprite = _sprite(kind, box[2] - box[0], box[3] - box[1], side, degrees)
    image.paste(sprite, (box[0] - _PAD, box[1] - _PAD), sprite)


@cache
def _faces() -> Image.Image:
    with (files("nbgames.pictures.mahjong") / "faces" / "faces.png").open("rb") as file:
        return Image.open(file).convert("RGB")


@lru_cache(maxsize=512)
def _sprite(kind: str | None, width: int, height: int, side: int, degrees: int) -> Image.Image:
    """One tile with its shadow. A tile with no kind is covered."""
    sprite = _body(width, height, side, degrees, kind is None).copy()
    if kind is not None:
        row, column = divmod(list(FACES).index(kind), 4)
        across, down = _faces().width // 4, _faces().height // 4
        face = _faces().crop((column * across, row * down, (column + 1) * across, (row + 1) * down))
        inset = max(1, width // 18)
        face = face.resize((2 * (width - 2 * inset), 2 * (height - 2 * inset)), Image.Resampling.LANCZOS)
        layer = Image.new("RGBA", (2 * (width + 2 * _PAD), 2 * (height + 2 * _PAD)))
        layer.paste(face, (2 * (_PAD + inset),) * 2)
        sprite.alpha_composite(layer.rotate(degrees, Image.Resampling.BICUBIC).reduce(2))
    return sprite


@lru_cache(maxsize=128)
def _body(width: int, height: int, side: int, degrees: int, covered: bool) -> Image.Image:
    outline = Image.new("L", ((width + 2 * _PAD) * _FINE, (height + 2 * _PAD) * _FINE))
    box = (_PAD * _FINE, _PAD * _FINE, (_PAD + width) * _FINE - 1, (_PAD + height) * _FINE - 1)
    ImageDraw.Draw(outline).rounded_rectangle(box, width * _FINE // 8, 255)
    outline = outline.rotate(degrees, Image.Resampling.BILINEAR).reduce(_FINE)
    body = Image.new("RGBA", (outline.width, outline.height + side))

    def lay(color: str, mask: Image.Image, x: int, y: int) -> None:
        layer = Image.new("RGBA", mask.size, paint.blend(color, "#0c1a12", 0.42 if covered else 0))
        layer.putalpha(mask)
        body.alpha_composite(layer, (x, y))

    lay("#03140b", outline.filter(ImageFilter.GaussianBlur(2.5)).point(lambda level: level * 0.6), 4, side + 3)
    for depth in range(side, 0, -1):
        lay(paint.blend("#e0c48c", "#a37f46", depth / side), outline, 0, depth)
    lay("#fbf3dc", outline, 0, 0)
    return body


@lru_cache(maxsize=5)
def _table(tray_size: int) -> Image.Image:
    width, height = SIZE
    image = Image.new("RGB", SIZE, "#07251a")
    paint.rounded(image, (6, 6, width - 6, height - 6), 22, "#0d4429")
    paint.rounded(image, (18, 18, width - 18, height - 18), 12, "#1c7347")
    pen = ImageDraw.Draw(image)
    for x in range(32, width - 24, 12):
        pen.line((x, 18, x, height - 19), "#1f784b")
    for y in range(32, height - 24, 12):
        pen.line((18, y, width - 19, y), "#1a6e44")
    slots = [_box(_slot_x(slot, tray_size), 0.1, TRAY_Z, 1.12) for slot in range(tray_size)]
    paint.rounded(image, (slots[0][0] - 9, slots[0][1] - 10, slots[-1][2] + 9, slots[0][3] + 10), 14, "#115233")
    for left, top, right, bottom in slots:
        paint.rounded(image, (left, top - 2, right, bottom + 2), 8, "#092f1e", outline="#8d8a4e")
    return image


def _figures(image: Image.Image, view: dict[str, Any]) -> None:
    pills = [(f"Collected {view['collected']}/{view['total']}", 164, "#fff6dc")]
    if view["clock"] is not None:
        pills.append((view["clock"], 84, "#ff7043" if view["seconds"] <= 20 else "#fff6dc"))
    left = (SIZE[0] - sum(width + 8 for _, width, _ in pills) + 8) // 2
    for words, width, color in pills:
        paint.rounded(image, (left, 14, left + width, 46), 16, "#04140d", opacity=0.75)
        paint.text(image, (left + width / 2, 30), words, 17, color, bold=True, width=width - 16)
        left += width + 8
