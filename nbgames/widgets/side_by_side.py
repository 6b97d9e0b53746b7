"""Several widgets in a row that wraps, and that leaves their pictures in a saved notebook."""

import io
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets
import traitlets
from PIL import Image

from nbgames import pictures
from nbgames.pictures.gallery import in_rows
from nbgames.rules.arguments import at_most
from nbgames.rules.errors import short_repr
from nbgames.rules.game import Game
from nbgames.rules.notes import encodable
from nbgames.widgets.panel import Panel, check_observed_on_box
from nbgames.widgets.still import box_data, stills_of, with_still

MOST = 12
_IN_A_PICTURES_ROW = 4


def side_by_side(*things: Any, titles: Iterable[object] | None = None) -> Any:
    """A widget that shows up to 12 things in equal columns, which wrap in a narrow window.

    Unlike an `HBox`, it leaves a picture of each game in a saved or exported notebook. Other widgets are not in that
    picture. Its `close` leaves the things open.

    Args:
        *things: Games' widgets; whatever has a `widget`, such as a replay, a review or a search's trace; and any other
            ipywidgets. Or one list of them, or one dict from titles to them.
        titles: One for each thing, to stand above it. `None` among them is no title.
    """
    if len(things) == 1 and isinstance(things[0], Mapping):
        if titles is not None:
            raise TypeError("side_by_side takes its titles from a dict's keys or from titles=, not from both")
        titles, things = things[0].keys(), (things[0].values(),)
    listed = at_most(MOST, things[0] if len(things) == 1 and _is_several(things[0]) else things, "things side by side")
    if not listed:
        raise ValueError("side_by_side has nothing to show; give it games, replays or other widgets")
    texts = _read_titles(titles, len(listed))
    return SideBySide([_widget_of(thing, number) for number, thing in enumerate(listed, 1)], texts)


def _is_several(given: Any) -> bool:
    """A replay can be iterated too, but it is one thing."""
    is_one = isinstance(given, str | bytes | ipywidgets.Widget) or hasattr(type(given), "widget")
    return isinstance(given, Iterable) and not is_one


def _read_titles(titles: Any, count: int) -> list[str]:
    if titles is None:
        return [""] * count
    if not _is_several(titles):
        raise TypeError(f'titles must be a list with one for each thing, such as ["A", "B"], not {short_repr(titles)}')
    listed = at_most(MOST, titles, "titles")
    if len(listed) != count:
        raise ValueError(f"side_by_side needs as many titles as things, which is {count}, not {len(listed)}")
    return ["" if title is None else encodable(str(title)) for title in listed]


def _widget_of(thing: Any, number: int) -> Any:
    widget = thing if isinstance(thing, ipywidgets.Widget) else getattr(thing, "widget", thing)
    start = f"side_by_side cannot show thing {number}, {short_repr(thing)}"
    if not isinstance(widget, ipywidgets.DOMWidget):
        raise TypeError(f"{start}: {_advice(thing, widget)}")
    if widget.comm is None:
        raise ValueError(f"{start}: it has been closed, so make a new one")
    return widget


def _advice(thing: Any, widget: Any) -> str:
    if isinstance(thing, Game):
        return "it is a rules game, so give its widget(), or use lessons.gallery for pictures"
    if isinstance(thing, type):
        return f"it is a class, so give {thing.__name__}(){'.widget()' if issubclass(thing, Game) else ''}"
    if widget is None and thing is not None:
        return 'it has no widget yet; an environment gets one with render_mode="human", at its first reset'
    if _is_several(thing):
        return "a list or a dict must be the only argument; for several in one column, use an ipywidgets.VBox"
    return "give a game's widget, a replay, a review or an ipywidget; a plot or a text can go into an ipywidgets.Output"


class SideBySide(ipywidgets.VBox):
    """What `side_by_side` returns. Its panel brings the style sheet, and hides the still."""

    _ipython_display_ = None  # ipywidgets 7 has one, which IPython would prefer to `_repr_mimebundle_`
    _parts: tuple[Any, ...] = ()

    def __init__(self, shown: list[Any], titles: list[str]) -> None:
        self._shown, self._titles = shown, titles
        self._panel = Panel("row/row.js", "row/row.css")
        headings = [ipywidgets.HTML(f'<b dir="auto">{escape(title)}</b>') for title in titles if any(titles)]
        contents = zip(headings, shown, strict=True) if headings else zip(shown)
        columns = [ipywidgets.VBox(content) for content in contents]
        row = ipywidgets.VBox(columns)
        row.add_class("nbg-row")
        if headings:
            row.add_class("nbg-titled")
        super().__init__([self._panel, row])
        self._parts = (self._panel, row, *columns, *headings)

    def observe(self, handler: Callable[[Any], Any], names: Any = traitlets.All, type: Any = "change") -> None:
        check_observed_on_box(self, names, "that game")
        super().observe(handler, names, type)

    def close(self) -> None:
        """Free the row. What it showed stays open."""
        parts, self._parts = self._parts, ()
        if parts:
            super().close()
            for part in self, *parts:
                part.close()
                part.layout.close()
                if hasattr(part, "style"):
                    part.style.close()

    def __repr__(self) -> str:
        names = (title or type(widget).__name__ for title, widget in zip(self._titles, self._shown, strict=True))
        return f"<side by side: {', '.join(names)}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if not self._parts:
            return {"text/plain": repr(self)}, {}
        data, metadata = box_data(self, self._panel, **kwargs)
        titled = zip(self._titles, self._shown, strict=True)
        if boards := [(title, png) for title, widget in titled for png in stills_of(widget)]:
            whole = in_rows([(title, Image.open(io.BytesIO(png))) for title, png in boards], _IN_A_PICTURES_ROW)
            still = {"text/plain": repr(self), "image/png": pictures.png(whole)}
            data = with_still(data, still, self._panel._id, boards)
        return data, metadata
