"""A plot that redraws itself as numbers arrive."""

import asyncio
import io
import threading
import time
from numbers import Real
from typing import Any

from nbgames._extras import require
from nbgames.history.files import PathLike, require_suffix, write_whole
from nbgames.rules.errors import short_repr

_REST = 0.5  # seconds between drawings; each holds a running game up for a moment


class LivePlot:
    """A line plot that appears where it is made, and grows with each `add`, also after its cell has ended.

    It is a plain picture and no widget, so a saved notebook keeps it. A plain script shows nothing, and can `save` it.

    Args:
        xlabel: What the calls of `add` count, such as `"round"`.
        ylabel: What the numbers are.
        log: Use a logarithmic scale for the numbers.
        height: In pixels.

    Attributes:
        lines: The numbers so far, as a list for each name.
    """

    def __init__(self, xlabel: str = "", ylabel: str = "", *, log: bool = False, height: int = 280) -> None:
        from IPython import get_ipython
        from IPython.display import DisplayHandle

        self.lines: dict[str, list[float]] = {}
        figure = require("matplotlib.figure", "LivePlot").Figure((7, height / 100), dpi=100, layout="constrained")
        self._axes = figure.subplots()
        self._axes.set(xlabel=xlabel, ylabel=ylabel, yscale="log" if log else "linear")
        self._axes.xaxis.get_major_locator().set_params(integer=True)
        self._axes.spines[["top", "right"]].set_visible(False)
        self._axes.grid(alpha=0.25)
        self._curves: dict[str, Any] = {}
        self._lock = threading.RLock()  # key presses may reach an observer on another thread
        self._drawn_at, self._waiting = 0.0, False
        self._widget: Any = None
        self._shell: Any = get_ipython()
        self._output: Any = DisplayHandle()  # type: ignore[no-untyped-call]
        if self._shell is not None:
            self._output.display(self._display_data(), raw=True)  # type: ignore[no-untyped-call]

    @property
    def widget(self) -> Any:
        """The plot as a widget, for `side_by_side`. It moves there, so a saved notebook no longer keeps it."""
        import ipywidgets

        with self._lock:
            if self._widget is None:
                self._widget = ipywidgets.Image(value=self._picture(format="png"), layout={"align_self": "center"})
                if self._shell is not None:
                    self._output.update({"text/plain": ""}, raw=True)
            return self._widget

    def add(self, **values: float) -> None:
        """Add a point to each named line, as in `add(mean=3, best=7)`."""
        for name, value in values.items():
            if not isinstance(value, Real):
                raise TypeError(f"{name} must be a number, not {short_repr(value)}")
        with self._lock:
            for name, value in values.items():
                self.lines.setdefault(name, []).append(float(value))
            if self._shell is None:
                return
            try:
                loop = asyncio.get_running_loop()
            except RuntimeError:
                loop = None
            if loop is None or time.monotonic() >= self._drawn_at + _REST:
                self._draw()
            elif not self._waiting:
                # The last points come with the cell's end or, if a game sends them later, with the timer.
                self._waiting = True
                self._shell.events.register("post_run_cell", self._catch_up)
                loop.call_later(_REST, self._catch_up)

    def save(self, path: PathLike) -> None:
        """Write the plot as it now is, in the format that the name ends with: `.png`, `.svg` or `.pdf`."""
        kind = require_suffix(path, ".png", ".svg", ".pdf").removeprefix(".")
        with self._lock:
            write_whole(path, self._picture(format=kind))

    def _catch_up(self, _result: object = None) -> None:
        with self._lock:
            if self._waiting:
                self._draw()

    def _draw(self) -> None:
        if self._waiting:
            self._waiting = False
            self._shell.events.unregister("post_run_cell", self._catch_up)
        if self._widget is None:
            self._output.update(self._display_data(), raw=True)
        else:
            self._widget.value = self._picture(format="png")
        self._drawn_at = time.monotonic()

    def _display_data(self) -> dict[str, Any]:
        latest = ", ".join(f"{name} {values[-1]:g}" for name, values in self.lines.items())
        png = self._picture(format="png", metadata={"Software": None})
        return {"image/png": png, "text/plain": f"<LivePlot: {latest or 'empty'}>"}

    def _picture(self, **options: Any) -> bytes:
        axes = self._axes
        for name, values in self.lines.items():
            if name not in self._curves:
                (self._curves[name],) = axes.plot([], [], ".-", label=name.replace("_", " "))
            self._curves[name].set_data(range(1, len(values) + 1), values)
        if len(self._curves) > 1:
            axes.legend(loc="upper left", frameon=False)
        axes.relim()
        axes.autoscale_view()
        file = io.BytesIO()
        axes.figure.savefig(file, **options)
        return file.getvalue()
