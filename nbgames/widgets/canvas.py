"""The base of the games that Python draws with ipycanvas."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from nbgames.pictures.marks import Mark
from nbgames.rules.game import Game
from nbgames.widgets.base import GameWidget
from nbgames.widgets.canvas_easel import Easel, Layers, Sheet, Sprite
from nbgames.widgets.canvas_pen import Box, Fade, Pen
from nbgames.widgets.player import Message

__all__ = ["Box", "CanvasWidget", "Fade", "Layers", "Pen", "Sheet", "Sprite", "ease_out", "mark_sprite"]

G = TypeVar("G", bound=Game)


class CanvasWidget(GameWidget[G], Generic[G]):
    """A game that lists its `_sheets`, and says in `_sprites` what they show at any moment."""

    _sheets: ClassVar[Mapping[str, Sheet]]
    _moving = False

    def _sprites(self, now: float) -> tuple[Mapping[str, Layers], bool]:
        """Each sheet's layers of sprites at the time `now`, and whether an animation wants another frame."""
        raise NotImplementedError

    @property
    def _calm(self) -> bool:
        """Whether to skip animations: nobody would see them, or somebody has asked for reduced motion."""
        seen = [view for view in self._views if view.on_screen]
        return not seen or any(view.calm for view in seen)

    def _build(self) -> list[Any]:
        self._easel = Easel(self._sheets)
        self._measured: dict[str, Message] = {}  # each view's last report of its sheets
        return []  # the easel makes more children later on, so it frees them itself

    def close(self) -> None:
        """End all timers, and free this widget and every child widget."""
        if self._publisher is not None:
            super().close()
            self._easel.close()

    def _picture(self) -> dict[str, Any]:
        return {"sheets": self._easel.describe(), "moving": self._moving}

    def _paint(self) -> bool:
        picture, moving = self._sprites(self._now())
        self._easel.show(picture, skippable=not self._pace.listening)
        self._moving = moving and self._driver.views.on_screen
        return self._moving

    def _receive(self, message: Message) -> None:
        if message["type"] != "sheets":
            super()._receive(message)
            return
        # Not a player's input: it counts however late it comes, in a viewer too, and touches no game.
        self._guarded(lambda: self._heard(lambda: self._measure(message)))
        self._answer(message)

    def _measure(self, message: Message) -> None:
        self._measured[message["view"]] = message
        if message["whole"]:
            self._easel.forget()
        self._fit(message["view"])

    def _recover(self) -> None:
        self._easel.forget()
        super()._recover()

    def _viewed(self, message: Message) -> None:
        if message["type"] == "gone":
            self._measured.pop(message["view"], None)
        self._fit()

    def _fit(self, also: str | None = None) -> None:
        """All views show the same canvases. They suit the largest on screen, and the others scale them down."""
        views = self._driver.views.by_id
        reports = [report for key, report in self._measured.items() if key in views and views[key].on_screen]
        if not reports and also is not None:
            reports = [self._measured[also]]
        for name in self._sheets:
            sizes = [(*report["sizes"][name], report["ratio"]) for report in reports if name in report["sizes"]]
            if sizes:
                self._easel.fit(name, *max(sizes, key=lambda size: size[0] * size[1] * size[2] ** 2))


def ease_out(progress: float) -> float:
    """From 0 to 1, quickly and then slowly, as `progress` goes from 0 to 1. It stays there on either side."""
    return 1 - (1 - min(1, max(0, progress))) ** 3


def mark_sprite(box: Box, mark: Mark, radius: float = 3) -> Sprite:
    """A mark on one cell: a veil and a frame in its colour, and its label."""
    return Sprite(_mark, box, (mark.color, mark.label, radius))


def _mark(pen: Pen, width: float, height: float, color: str, label: str, radius: float) -> None:
    line = max(1.5, height / 16)
    pen.box(Box(0, 0, width, height).grown(-line / 2), radius, color + "70", color, line)
    if label:
        size = height * max(0.26, min(0.42, 1.4 / len(label)))
        shown = label if len(label) <= 9 else label[:8] + "…"
        with pen.inside(Box(0, 0, width, height)):  # a label may hold letters of any height
            pen.text(shown, width / 2, height / 2, size, "#ffffff", "#10131c", size / 4, room=width - 3 * line)
