"""The runner's inline form: a call on the caller's own thread."""

from collections.abc import Callable
from contextvars import copy_context
from typing import TypeVar

from nbgames.running.exits import as_error, make_exit_raise
from nbgames.running.output import Catcher, Output
from nbgames.running.stopping import Stopped, Watch, overdue

T = TypeVar("T")


class TooSlow(TimeoutError):  # noqa: N818
    """The code was stopped at its time limit. The traceback ends at the line that it had reached."""


def run(
    function: Callable[[], T], *, seconds: float | None = None, output: Output | None = None, echo: bool = False
) -> T:
    """Call `function`, and return its answer or raise its fault. An exit is raised as an `ExitError`.

    Args:
        function: It runs on this thread, and may call `run` itself.
        seconds: After so long it is stopped, as by an interrupt, and `TooSlow` is raised.
        output: Gets what it prints to stdout and stderr, in place of those streams.
        echo: Whether the streams get the text too.
    """
    if output is None:
        return copy_context().run(_run, function, seconds)
    with Catcher(output, echo):
        return copy_context().run(_run, function, seconds)


def _run(function: Callable[[], T], seconds: float | None) -> T:
    make_exit_raise()
    try:
        return function() if seconds is None else _within(function, seconds)
    except SystemExit as exit_:
        raise as_error(exit_) from None


def _within(function: Callable[[], T], seconds: float) -> T:
    watch = Watch(seconds)
    try:
        answer = watch.call(function)
        if watch.stop is None:
            return answer
    except Stopped as stop:
        if watch.stopped_at is None or overdue() is not None:
            raise
        watch.stop = watch.stop or stop
    except Exception:
        if watch.stop is None:
            raise
    raise too_slow(seconds, watch.stop) from None


def too_slow(seconds: float, stop: Stopped | None) -> TooSlow:
    error = TooSlow(f"the code was stopped after {seconds:g} s. Is there a loop that never ends?")
    return error.with_traceback(stop and stop.__traceback__)
