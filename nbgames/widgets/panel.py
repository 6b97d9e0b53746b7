"""Small widgets that have a front end of ours but hold no game."""

import uuid
from collections.abc import Callable
from typing import Any, NoReturn

import anywidget
import traitlets

from nbgames.widgets import bundle
from nbgames.widgets.traits import SettingError, check_observed


def refuse_copy(widget: Any, ignored: object = None) -> NoReturn:
    whose = "its" if hasattr(widget, "snapshot") else "its game's"
    raise TypeError(
        f"a {type(widget).__name__} is a live widget, so it cannot be pickled or copied; use {whose} "
        "snapshot() for the position, or replay() for the whole game"
    )


def check_observed_on_box(box: traitlets.HasTraits, names: Any, where: str) -> None:
    try:
        check_observed(box, names)
    except SettingError as error:
        raise SettingError(f"{error}. For a game's traits, call observe on {where}") from None


class Panel(anywidget.AnyWidget):
    _esm = traitlets.Unicode().tag(sync=True)
    _css = traitlets.Unicode().tag(sync=True)
    _modules: Any = traitlets.Any().tag(sync=True)
    _id = traitlets.Unicode().tag(sync=True)

    def __init__(self, script: str, *styles: str, **traits: Any) -> None:
        name = uuid.uuid4().hex
        super().__init__(model_id=name, _id=name, **bundle.front_end(script, *styles), **traits)

    def observe(self, handler: Callable[[Any], Any], names: Any = traitlets.All, type: Any = "change") -> None:
        check_observed(self, names)
        super().observe(handler, names, type)

    def close(self) -> None:
        if self.comm is not None:
            super().close()
            self.layout.close()


class Caption(Panel):
    """A line of text, which also keeps the keys that are pressed in its box from reaching the notebook."""

    value = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__("core/caption.js")
