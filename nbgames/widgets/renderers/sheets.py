"""Real ipycanvas canvases, kept in step with lists of sprites: one batch a frame, of only what changed.

Every use of ipycanvas's internals is here and in static/renderers/canvas.js.
"""

import json
import math
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from types import SimpleNamespace
from typing import Any, NamedTuple

import ipywidgets
import traitlets

from nbgames.pictures.pen import Pen
from nbgames.pictures.sprites import Sprite

# The versions of ipycanvas's front end that we ask a host for. Colab and VS Code look on npm, which has no 0.14.
# Its 0.13.3 has the same commands.
_VERSIONS = "0"
# Importing ipycanvas opens a widget, and VS Code looks a front end up only for its first widget.
_FRONT_END: Any = SimpleNamespace(module_name="ipycanvas", module_version=_VERSIONS)
sys.modules.setdefault("ipycanvas._frontend", _FRONT_END)

from ipycanvas.canvas import COMMANDS, Canvas, LinearGradient, _CanvasManager  # noqa: E402

MAX_SIDE = 4096  # device pixels; phones refuse much larger canvases
_MAX_PATCHES = 48  # more dirty rectangles than this are cheaper to treat as one

Patch = tuple[int, int, int, int]
"""Left, top, right and bottom, in device pixels."""


class Sheet(NamedTuple):
    """A stack of canvases in the page, `width` by `height` units large.

    A `fluid` sheet takes the shape of its element, with CSS pixels as units, and has this size only until a view
    reports. Any other keeps its units, and is drawn larger or smaller.
    """

    width: float
    height: float
    layers: int = 1
    fluid: bool = False
    background: str = "#000000"  # of its flat picture; the canvases are clear


Layers = Sequence[Iterable[Sprite]]


@cache
def _findable(kind: type) -> type:
    """One of ipycanvas's widget classes, asking for `_VERSIONS` also where ipycanvas was imported before us."""
    names = ("_model_module_version", "_view_module_version")
    return type(kind.__name__, (kind,), {name: traitlets.Unicode(_VERSIONS).tag(sync=True) for name in names})


def _reference(widget: Any) -> str:
    return f"IPY_MODEL_{widget.model_id}"


def _text(commands: list[list[Any]]) -> str:
    # One NaN would make the browser refuse the whole batch.
    return json.dumps(commands, separators=(",", ":"), allow_nan=False)[1:-1]


class CanvasPen(Pen):
    """Keeps its commands as plain lists. `Canvas`'s own methods check each value and keep no record to send again."""

    def __init__(self, scale: float, gradient: Callable[[tuple[str, ...]], str]) -> None:
        self.commands: list[list[Any]] = []
        self.scale = scale
        self._gradient = gradient

    def do(self, command: str, *values: Any) -> None:
        self.commands.append([COMMANDS[command], [round(v, 3) if isinstance(v, float) else v for v in values]])

    def set(self, **attributes: Any) -> None:
        for name, value in attributes.items():
            self.do("set", Canvas.ATTRS[name], self._gradient(value) if isinstance(value, tuple) else value)


class _Stack:
    """One sheet's canvases, their size, and the sprites that each of them shows."""

    def __init__(self, sheet: Sheet, new_canvas: Callable[[int, int], Any]) -> None:
        self.sheet = sheet
        self.size = (sheet.width, sheet.height)
        self.pixels = (round(sheet.width), round(sheet.height))
        self.scale = 1.0
        self.canvases = [new_canvas(*self.pixels) for _ in range(sheet.layers)]
        self.shown: list[list[Sprite] | None] = []
        self.forget()

    def forget(self) -> None:
        self.shown = [None] * self.sheet.layers

    def fit(self, width: float, height: float, ratio: float) -> None:
        size = (width, height) if self.sheet.fluid else self.size
        scale = min(ratio * width / size[0], ratio * height / size[1], MAX_SIDE / max(size))
        if (size, scale) != (self.size, self.scale):
            self.size, self.scale = size, scale
            self.pixels = (max(1, round(size[0] * scale)), max(1, round(size[1] * scale)))
            self.forget()

    def patch(self, sprite: Sprite) -> Patch:
        """The device pixels that a sprite may touch."""
        x, y, width, height = sprite.box
        scale, grown = self.scale, (sprite.scale - 1) / 2
        left, top = round(x * scale), round(y * scale)
        across = (width * grown + sprite.bleed * sprite.scale) * scale
        down = (height * grown + sprite.bleed * sprite.scale) * scale
        right, bottom = left + width * scale + across, top + height * scale + down
        return math.floor(left - across), math.floor(top - down), math.ceil(right), math.ceil(bottom)

    def dirty(self, old: list[Sprite] | None, new: list[Sprite]) -> list[Patch] | None:
        """Where the two lists look different; `None` for everywhere."""
        if old is None:
            return None
        before, after = set(old), set(new)
        if [sprite for sprite in old if sprite in after] != [sprite for sprite in new if sprite in before]:
            return None
        patches = sorted({self.patch(sprite) for sprite in before ^ after})
        if len(patches) <= _MAX_PATCHES:
            return patches
        lefts, tops, rights, bottoms = zip(*patches, strict=True)
        return [(min(lefts), min(tops), max(rights), max(bottoms))]


class Canvases:
    """All the canvases of one game. It has a manager of its own, so that no fault here reaches another canvas."""

    def __init__(self, sheets: Mapping[str, Sheet]) -> None:
        self._manager = _findable(_CanvasManager)()
        self._layout = ipywidgets.Layout()
        self._stacks = {name: _Stack(sheet, self._new_canvas) for name, sheet in sheets.items()}
        self._gradients: dict[tuple[str, ...], Any] = {}
        self._unsure: set[tuple[str, int]] = set()  # the layers that a page may have skipped
        self._drawn = lru_cache(maxsize=512)(self._draw_art)

    def _new_canvas(self, width: int, height: int) -> Any:
        own = {"_canvas_manager": self._manager, "layout": self._layout, "_send_client_ready_event": False}
        return _findable(Canvas)(width=width, height=height, **own)

    @property
    def canvases(self) -> dict[str, list[Any]]:
        """Each sheet's `ipycanvas.Canvas` widgets, from the back to the front."""
        return {name: list(stack.canvases) for name, stack in self._stacks.items()}

    def size(self, name: str) -> tuple[float, float]:
        """A sheet's width and height, in its units."""
        return self._stacks[name].size

    def describe(self) -> dict[str, Any]:
        """What static/renderers/canvas.js needs to show the sheets."""
        return {
            name: {"layers": [each.model_id for each in stack.canvases], "size": list(stack.size), "scale": stack.scale}
            for name, stack in self._stacks.items()
        }

    def fit(self, name: str, width: float, height: float, ratio: float) -> None:
        """Suit a sheet to an element of this size in CSS pixels, at this pixel ratio."""
        self._stacks[name].fit(width, height, ratio)

    def forget(self) -> None:
        """Make the next frame a whole one, for a page whose canvases may be blank."""
        for stack in self._stacks.values():
            stack.forget()

    def close(self) -> None:
        canvases = [canvas for stack in self._stacks.values() for canvas in stack.canvases]
        for widget in (*canvases, *self._gradients.values(), self._layout, self._manager):
            widget.close()
        self._drawn.cache_clear()

    def show(self, picture: Mapping[str, Layers], skippable: bool = False) -> None:
        """Make the sheets show these sprites, each layer's from the back to the front. A fault sends nothing.

        A page may drop a `skippable` batch for a skippable one that follows it. So such a batch repaints, whole,
        every layer that has changed since the last batch that could not be dropped.
        """
        wanted = {
            (name, index): [sprite for sprite in dict.fromkeys(layer) if sprite.alpha > 0 and sprite.scale > 0]
            for name, layers in picture.items()
            for index, layer in zip(range(self._stacks[name].sheet.layers), layers, strict=True)
        }
        shown = {(name, index): self._stacks[name].shown[index] for name, index in wanted}
        changed = {key for key in wanted if wanted[key] != shown[key]}
        if not changed:
            return
        skippable = skippable and None not in shown.values()  # or backdrops would be in every batch from here on
        unsure = self._unsure | changed if skippable else set()
        batch = []
        for (name, index), sprites in wanted.items():
            if (name, index) in changed | unsure:
                stack = self._stacks[name]
                patches = None if skippable else stack.dirty(shown[name, index], sprites)
                batch += self._repaint(stack, stack.canvases[index], sprites, patches)
        self._unsure = unsure
        for name, index in sorted(changed):
            stack = self._stacks[name]
            stack.shown[index] = wanted[name, index]
            canvas = stack.canvases[index]
            if (canvas.width, canvas.height) != stack.pixels:
                with canvas.hold_sync():
                    canvas.width, canvas.height = stack.pixels
            elif shown[name, index] is None:  # a page that has missed batches may have missed the size too
                canvas.send_state(["width", "height"])
        data = f"[{','.join(batch)}]".encode()
        self._manager.send({"shape": [len(data)], "dtype": "uint8", "skippable": skippable}, [data])

    def _repaint(self, stack: _Stack, canvas: Any, sprites: list[Sprite], patches: list[Patch] | None) -> list[str]:
        pen = CanvasPen(stack.scale, self._gradient)
        pen.do("switchCanvas", _reference(canvas))  # in every batch: a reloaded page has selected none
        pen.do("save")
        if patches is not None:
            pen.do("beginPath")
            for left, top, right, bottom in patches:
                pen.do("rect", left, top, right - left, bottom - top)
            pen.do("clip")
            sprites = [sprite for sprite in sprites if _touches(stack.patch(sprite), patches)]
        pen.do("clearRect", 0, 0, *stack.pixels)
        pen.do("clearRect", 0, 0, 1, 1)  # after a whole clear and nothing else, Chromium copies the old picture
        pen.set(line_join="round", line_cap="round")
        return [_text(pen.commands), *(self._stamp(sprite, stack.scale) for sprite in sprites), _RESTORE]

    def _stamp(self, sprite: Sprite, scale: float) -> str:
        x, y, width, height = sprite.box
        grown = (sprite.scale - 1) / 2 * scale
        # On a whole device pixel, so that edges stay sharp.
        left, top = round(x * scale) - width * grown, round(y * scale) - height * grown
        size = round(scale * sprite.scale, 5)
        start = [[COMMANDS["save"], []], [COMMANDS["setTransform"], [size, 0, 0, size, round(left, 2), round(top, 2)]]]
        if sprite.alpha < 1:
            start.append([COMMANDS["set"], [Canvas.ATTRS["global_alpha"], round(sprite.alpha, 3)]])
        return f"{_text(start)},{self._drawn(sprite.art, width, height, sprite.details, scale)}"

    def _draw_art(
        self, art: Callable[..., None], width: float, height: float, details: tuple[Hashable, ...], scale: float
    ) -> str:
        pen = CanvasPen(scale, self._gradient)
        art(pen, width, height, *details)
        pen.do("restore")
        return _text(pen.commands)

    def _gradient(self, colors: tuple[str, ...]) -> str:
        if colors not in self._gradients:
            stops = [(index / (len(colors) - 1), color) for index, color in enumerate(colors)]
            self._gradients[colors] = _findable(LinearGradient)(0, 0, 0, 1, stops)
        return _reference(self._gradients[colors])


_RESTORE = _text([[COMMANDS["restore"], []]])


def _touches(patch: Patch, others: list[Patch]) -> bool:
    left, top, right, bottom = patch
    return any(left < r and x < right and top < b and y < bottom for x, y, r, b in others)
