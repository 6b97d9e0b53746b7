"""The base of the games that Python draws with ipycanvas."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from nbgames.rules.game import Game
from nbgames.widgets.game import GameWidget
from nbgames.widgets.player import Message
from nbgames.widgets.renderers.sheets import Canvases, Layers, Sheet

G = TypeVar("G", bound=Game)


class CanvasWidget(GameWidget[G], Generic[G]):
    """A game that lists its `_sheets`, and says in `_sprites` what they show at any moment."""

    _sheets: ClassVar[Mapping[str, Sheet]]
    _moving = False

    def _sprites(self, now: float) -> tuple[Mapping[str, Layers], bool]:
        """Each sheet's layers of sprites at the time `now`, and whether an animation wants another frame."""
        raise NotImplementedError

    @property
    def _reduced_motion(self) -> bool:
        """Whether to skip animations: nobody would see them, or somebody has asked for reduced motion."""
        seen = [view for view in self._views if view.on_screen]
        return not seen or any(view.reduced_motion for view in seen)

    def _build(self) -> list[Any]:
        self._easel = Canvases(self._sheets)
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
