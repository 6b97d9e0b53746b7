"""The renderer of the games that Python draws with ipycanvas."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import chain
from typing import Any, ClassVar, Generic, TypeVar

from nbgames import pictures
from nbgames.pictures import pillow
from nbgames.pictures.sprites import Sprite
from nbgames.rules.game import Game
from nbgames.session.session import Jump
from nbgames.widgets.connection.page import Message
from nbgames.widgets.renderers.base import Renderer
from nbgames.widgets.renderers.sheets import Canvases, Layers, Sheet
from nbgames.widgets.renderers.stamps import Loose, StampLayer

G = TypeVar("G", bound=Game)


class CanvasRenderer(Renderer[G], Generic[G]):
    """A game lists its `sheets`, and says in `sprites` what they show at any moment.

    A view that cannot show ipycanvas gets the same sprites, drawn by Pillow.

    Attributes:
        stamped: The sheet, if any, and its layer that holds what is `loose`. `sprites` leaves that layer out.
    """

    sheets: ClassVar[Mapping[str, Sheet]]
    stamped: ClassVar[tuple[str | None, int]] = (None, 0)

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.canvases = Canvases(self.sheets)
        self._reports: dict[str, Message] = {}  # each view's last, of the room that it has for the sheets
        self._flat: dict[str, str] = {}
        self._moving = False
        self._stamps = StampLayer(*self.stamped)

    def sprites(self, now: float) -> tuple[Mapping[str, Layers], bool]:
        """Each sheet's layers of sprites at the time `now`, and whether an animation wants another frame."""
        raise NotImplementedError

    def loose(self) -> Loose:
        """What a player can move, at the moment of the last `sprites`."""
        raise NotImplementedError

    def flat_size(self, name: str) -> tuple[float, float]:
        """That of a sheet which only Pillow draws."""
        return self.sheets[name].width, self.sheets[name].height

    def paint(self) -> bool:
        picture, moving = self.sprites(self.session.now())
        drawn = picture
        name, layer = self.stamped
        if name is not None:
            loose, under, over = self.loose(), picture[name][:layer], picture[name][layer:]
            drawn = {**picture, name: [*under, self._stamps.lay_out(self.canvases.size(name)[0], loose), *over]}
            picture = {**picture, name: [*under, loose.sprites(), *over]}
        self.canvases.show(drawn, skippable=not self.connection.flow.listening)
        self._flat = {}
        for name, layers in picture.items() if self.views.any_flat else ():
            self._flat[name] = _flat(tuple(chain(*layers)), self.canvases.size(name), self.sheets[name].background)
        self._moving = moving and self.views.on_screen
        return self._moving

    def picture(self) -> dict[str, Any]:
        sheets, stamps = self.canvases.describe(), self._stamps.described
        return {"sheets": sheets, "stamps": stamps, "flat": self._flat, "moving": self._moving}

    def jumped(self, cause: Jump) -> None:
        super().jumped(cause)
        if cause == "interrupt":
            self.canvases.forget()

    def close(self) -> None:
        self.canvases.close()

    def heard(self, message: Message) -> None:
        super().heard(message)
        kind, view = message["type"], message["view"]
        if kind == "sheets":
            self._reports[view] = message
            if message["whole"]:
                self.canvases.forget()
        elif kind == "gone":
            self._reports.pop(view, None)
        if kind in ("sheets", "view", "gone"):
            self._fit([message] if kind == "sheets" else [])

    def _fit(self, otherwise: list[Message]) -> None:
        """All views show the same canvases. They suit the largest on screen, and the others scale them down."""
        views = self.views.by_id
        reports = [report for key, report in self._reports.items() if key in views and views[key].on_screen]
        for name in self.sheets:
            sizes = [
                (*report["sizes"][name], report["ratio"]) for report in reports or otherwise if name in report["sizes"]
            ]
            if views and all(view.flat for view in views.values()):
                self.canvases.fit(name, *self.flat_size(name), 1)  # each frame is a whole PNG, so keep it small
            elif sizes:
                self.canvases.fit(name, *max(sizes, key=lambda size: size[0] * size[1] * size[2] ** 2))


@lru_cache(maxsize=4)
def _flat(sprites: tuple[Sprite, ...], size: tuple[float, float], background: str) -> str:
    return pictures.data_url(pictures.png(pillow.render(sprites, size, background)))
