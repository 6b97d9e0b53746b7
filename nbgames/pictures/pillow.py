"""The Pillow pen. It is plainer than a browser's canvas: it has no shadows, clips or dashes, and few fonts."""

import math
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw

from nbgames.pictures.lettering import Run, runs
from nbgames.pictures.pen import Pen
from nbgames.pictures.sprites import Sprite

_FINE = 3  # Pillow's shapes have jagged edges, so they are drawn this much larger and scaled down
_LARGE = 128 * 128  # square units, from which only a few pictures are remembered
_CURVE = [step / 6 for step in range(1, 7)]
_ROUND = 0.5523  # where a Bézier curve's handles lie, on the way to the corner, if it is to be a quarter circle
_ANCHORS = {"left": 0.0, "center": 0.5, "right": 1.0}


def stamp(image: Image.Image, sprites: Iterable[Sprite], at: tuple[float, float] = (0, 0), scale: float = 1) -> None:
    """Draw sprites on an RGB image. Each one's picture is remembered, since a replay repeats them."""
    for art, box, details, alpha, size, bleed in sprites:
        if alpha > 0 and size > 0:
            margin = math.ceil(bleed * scale * size)
            remembered = _small_picture if box.width * box.height < _LARGE else _large_picture
            picture = remembered(art, box.width, box.height, details, scale * size, margin)
            x, y = (box.x - box.width * (size - 1) / 2) * scale, (box.y - box.height * (size - 1) / 2) * scale
            mask = picture if alpha >= 1 else _faded(picture.getchannel("A"), alpha)
            image.paste(picture, (round(at[0] + x) - margin, round(at[1] + y) - margin), mask)


def render(
    sprites: Iterable[Sprite], size: tuple[float, float], background: str = "#000000", scale: int = 1
) -> Image.Image:
    """A new RGB image of these sprites, with `scale` pixels to a unit."""
    image = Image.new("RGB", (round(size[0]) * scale, round(size[1]) * scale), background)
    stamp(image, sprites, scale=scale)
    return image


def _picture(
    art: Callable[..., None], width: float, height: float, details: tuple[Hashable, ...], scale: float, margin: int
) -> Image.Image:
    size = (math.ceil(width * scale) + 2 * margin, math.ceil(height * scale) + 2 * margin)
    pen = PillowPen(Image.new("RGBA", size), scale, complex(margin, margin))
    art(pen, width, height, *details)
    return pen.image


_small_picture, _large_picture = lru_cache(1024)(_picture), lru_cache(32)(_picture)


def _faded(mask: Image.Image, alpha: float) -> Image.Image:
    return ImageChops.multiply(mask, Image.new("L", mask.size, round(255 * alpha)))


def _rgba(color: str) -> Any:
    return ImageColor.getcolor(color, "RGBA")


def _emoji_picture(run: Run) -> tuple[Image.Image, complex]:
    """The picture, and where its corner lies from the start of the baseline."""
    left, top, right, bottom = map(int, run.font.getbbox(run.words, "RGBA", anchor="ls"))
    image = Image.new("RGBA", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(image).text((-left, -top), run.words, "black", run.font, "ls", embedded_color=True)
    return image, complex(left, top)


def _text_mask(run: Run, stroke: int) -> tuple[Image.Image, complex]:
    left, top, right, bottom = map(int, run.font.getbbox(run.words, anchor="ls", stroke_width=stroke))
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((-left, -top), run.words, 255, run.font, "ls", stroke_width=stroke)
    return mask, complex(left, top)


def _bezier(points: list[complex], share: float) -> complex:
    while len(points) > 1:
        points = [a + (b - a) * share for a, b in pairwise(points)]
    return points[0]


class PillowPen(Pen):
    """Draws on an RGBA image. A point is a complex number of pixels, and `axes` are where a unit of x and of y lead."""

    def __init__(self, image: Image.Image, scale: float, origin: complex) -> None:
        self.image, self.scale = image, scale
        self._states: list[dict[str, Any]] = [{"origin": origin, "axes": (complex(scale), scale * 1j)}]
        self._path: list[complex] = []

    def set(self, **attributes: Any) -> None:
        self._states[-1] |= attributes

    def do(self, command: str, *values: Any) -> None:
        state, path = self._states[-1], self._path
        match command, values:
            case "save", _:
                self._states.append(dict(state))
            case "restore", _:
                self._states.pop()
            case "transform", (a, b, c, d, x, y):
                start, across, down, origin = self._points(0, 0, a, b, c, d, x, y)
                self.set(origin=origin, axes=(across - start, down - start))
            case "beginPath", _:
                path.clear()
            case (("moveTo" | "lineTo"), _):
                path += self._points(*values)
            case "closePath", _:
                path += path[:1]
            case "rect", (x, y, width, height):
                path += self._points(x, y, x + width, y, x + width, y + height, x, y + height, x, y)
            case "arc", (x, y, radius, *_):
                steps = 8 if radius * self.scale < 3 else 48
                angles = (math.tau * step / steps for step in range(steps + 1))
                path += [self._points(x + radius * math.cos(a), y + radius * math.sin(a))[0] for a in angles]
            case "arcTo", (*places, radius):
                corner, goal = self._points(*places)
                reach = radius * abs(state["axes"][0])
                start, end = (corner + (point - corner) * reach / abs(point - corner) for point in (path[-1], goal))
                path.append(start)
                self._curve([start + (corner - start) * _ROUND, end + (corner - end) * _ROUND, end])
            case (("quadraticCurveTo" | "bezierCurveTo"), _):
                self._curve(self._points(*values))
            case "fill", _:
                self._trace(state["fill_style"], 0)
            case "stroke", _:
                self._trace(state["stroke_style"], state["line_width"] * abs(state["axes"][0]))
            case "fillText", _:
                self._write(state["fill_style"], 0, *values)
            case "strokeText", _:
                self._write(state["stroke_style"], state["line_width"] / 2, *values)

    def _points(self, *numbers: float) -> list[complex]:
        origin, (across, down) = self._states[-1]["origin"], self._states[-1]["axes"]
        return [origin + x * across + y * down for x, y in zip(numbers[::2], numbers[1::2], strict=True)]

    def _curve(self, points: list[complex]) -> None:
        self._path += [_bezier([self._path[-1], *points], share) for share in _CURVE]

    def _trace(self, style: Any, line: float) -> None:
        """Fill the path, or with a `line` width stroke it."""
        xs, ys, pad = [point.real for point in self._path], [point.imag for point in self._path], line / 2 + 1
        left, top = max(0, math.floor(min(xs) - pad)), max(0, math.floor(min(ys) - pad))
        right = min(self.image.width, math.ceil(max(xs) + pad))
        bottom = min(self.image.height, math.ceil(max(ys) + pad))
        if left >= right or top >= bottom:
            return
        mask = Image.new("L", ((right - left) * _FINE, (bottom - top) * _FINE))
        points = [((x - left) * _FINE - 0.01, (y - top) * _FINE - 0.01) for x, y in zip(xs, ys, strict=True)]
        if line:
            ImageDraw.Draw(mask).line(points, 255, max(1, round(line * _FINE)), "curve" if line > 2.5 else None)
        else:
            ImageDraw.Draw(mask).polygon(points, 255)
        self._lay(style, mask.reduce(_FINE), left, top)

    def _write(self, style: str, outline: float, words: str, x: float, y: float, room: float = math.inf) -> None:
        state = self._states[-1]
        weight, size, family = state["font"].split(" ", 2)
        zoom = abs(state["axes"][0]) * _FINE
        parts = runs(words, family, float(size.removesuffix("px")) * zoom)
        length = max(1, sum(run.length for run in parts))
        squeeze = min(1, max(0, room) * zoom / length)
        [at], along = self._points(x, y), -length * _ANCHORS[state["text_align"]]
        for run in parts:
            stroke = round(outline * zoom + run.font.size / 45 * (int(weight) >= 700))  # Pillow's font has no bold
            if not run.is_emoji or not outline:
                image, corner = _emoji_picture(run) if run.is_emoji else _text_mask(run, stroke)
                start = at + complex((corner.real + along) * squeeze, corner.imag) / _FINE
                small = (max(1, round(image.width * squeeze / _FINE)), max(1, round(image.height / _FINE)))
                put = self._put if run.is_emoji else partial(self._lay, style)
                put(image.resize(small, Image.Resampling.LANCZOS), round(start.real), round(start.imag))
            along += run.length

    def _lay(self, style: str | tuple[str, ...], mask: Image.Image, left: int, top: int) -> None:
        """Put a colour through a mask. Several colours are a gradient down one unit of the present y axis."""
        if isinstance(style, str):
            *rgb, alpha = _rgba(style)
            layer = Image.new("RGB", mask.size, tuple(rgb))
            layer.putalpha(mask if alpha == 255 else _faded(mask, alpha / 255))
        else:
            start, end = (point.imag for point in self._points(0, 0, 0, 1))
            shares = (np.arange(top, top + mask.height) + 0.5 - start) / (end - start)
            stops = np.linspace(0, 1, len(style))
            rows = np.stack([np.interp(shares, stops, channel) for channel in zip(*map(_rgba, style), strict=True)], 1)
            layer = Image.fromarray(rows.round().astype(np.uint8)[:, None]).resize(mask.size, Image.Resampling.NEAREST)
            layer.putalpha(ImageChops.multiply(layer.getchannel("A"), mask))
        self._put(layer, left, top)

    def _put(self, layer: Image.Image, left: int, top: int) -> None:
        if left + layer.width > 0 and top + layer.height > 0:
            self.image.alpha_composite(layer, (max(0, left), max(0, top)), (max(0, -left), max(0, -top)))
