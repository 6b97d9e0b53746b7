"""What a replay and a review share: a widget that is made when it is first shown, and a page to publish."""

from abc import ABC, abstractmethod
from typing import Any, Self

from nbgames import registry
from nbgames.history.files import PathLike, require_suffix, write_whole


class Shown(ABC):
    """A value that a cell shows as a widget. It stays whole when that widget is closed."""

    _widget: Any = None

    @abstractmethod
    def _new_widget(self) -> Any: ...

    @property
    def widget(self) -> Any:
        """The widget that a cell shows, to put into a box. A replay's `position` can be assigned and observed."""
        if self._widget is None or self._widget.comm is None:
            self._widget = self._new_widget()
        return self._widget

    def close(self) -> None:
        """Free the widget, if there is one. All else stays whole, and can be shown again."""
        widget, self._widget = self._widget, None
        if widget is not None:
            widget.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.widget._repr_mimebundle_(**kwargs)


def write_page(replay: Any, review: Any, path: PathLike | None, start: int = 0, stop: int | None = None) -> str:
    """The page of a replay, with its review unless that is `None`. With a `path` it is also written there."""
    if path is not None:
        require_suffix(path, ".html", ".htm")
    text: str = registry.load(registry.TO_HTML)(replay, review, start, stop)
    if path is not None:
        write_whole(path, text.encode())
    return text
