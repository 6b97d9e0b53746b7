"""What a player moves on a canvas is drawn once, as stamps, which static/renderers/stamps.js puts in their places."""

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from nbgames.pictures.sprites import Sprite

GAP = 12  # units between two stamps
BLEED = 3  # by which a stamp may draw outside its square

Stamp = tuple[Sprite, ...]
"""Sprites whose boxes start at (0, 0)."""


class Loose(NamedTuple):
    """Square `stamps` with this `side`, and which is `placed` where: its index, x and y."""

    stamps: Sequence[Stamp]
    side: float
    placed: list[tuple[int, float, float]]

    def sprites(self) -> list[Sprite]:
        """The picture that the page makes of them."""
        return [sprite for index, x, y in self.placed for sprite in _moved(self.stamps[index], x, y)]


class StampLayer:
    """Gives each stamp a slot on a layer that is not shown as it is.

    A drawing and its frame are two messages. So the stamps of the frame before keep their slots, from which the page
    goes on showing them in between.
    """

    def __init__(self, sheet: str | None, layer: int) -> None:
        self._slots: dict[Stamp, int] = {}
        self._wanted: set[Stamp] = set()
        self._where = {"sheet": sheet, "layer": layer, "bleed": BLEED}
        self.described: dict[str, Any] = self._where | {"slots": [], "side": 0, "placed": []}

    def lay_out(self, width: float, loose: Loose) -> list[Sprite]:
        """The layer's sprites, on a sheet of this width."""
        if set(loose.stamps) != self._wanted:
            old = {stamp: self._slots[stamp] for stamp in self._wanted if loose.side == self.described["side"]}
            free = (slot for slot in count() if slot not in old.values())
            self._slots = old | {stamp: next(free) for stamp in dict.fromkeys(loose.stamps) if stamp not in old}
            self._wanted = set(loose.stamps)
        pitch = loose.side + GAP
        across = max(1, int((width - GAP) // pitch))
        at = {stamp: (GAP + slot % across * pitch, GAP + slot // across * pitch) for stamp, slot in self._slots.items()}
        slots = [at[stamp] for stamp in loose.stamps]
        self.described = self._where | {"slots": slots, "side": loose.side, "placed": loose.placed}
        return [sprite for stamp, (x, y) in at.items() for sprite in _moved(stamp, x, y)]


def _moved(stamp: Stamp, x: float, y: float) -> list[Sprite]:
    return [sprite._replace(box=sprite.box.moved(x, y)) for sprite in stamp]
