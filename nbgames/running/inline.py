"""The runner's inline form: a call on the caller's own thread."""

from collections.abc import Callable
from contextvars import copy_context
from typing import TypeVar

from nbgames.running.exits import as_error, make_exit_raise
from nbgames.running.output import Catcher, Output
from nbgames.running.stopping import Stopped, Timed, Watch, overdue

T = TypeVar("T")


class TooSlow(TimeoutError):  # noqa: N818
    """The code was stopped at its time limit. The traceback holds the line that it had reached."""


def run(
    function: Callable[[], T],
    *,
    seconds: float | None = None,
    output: Output | None = None,
    echo: bool = False,
    timed: Timed | None = None,
) -> T:
    """Call `function`, and return its answer or raise its fault. An exit is raised as an `ExitError`.

    Args:
        function: It runs on this thread, and may call `run` itself.
        seconds: After so long it is stopped, as by an interrupt, and `TooSlow` is raised.
        output: Gets what it prints to stdout and stderr, in place of those streams.
        echo: Whether the streams get the text too.
        timed: Says of a frame whether it counts. Then `seconds` is the limit for each outermost call that does, and
            the function as a whole has none. Another thread may call it.
    """
    watch = None if seconds is None else Watch(seconds, timed)
    if output is None:
        return copy_context().run(run_watched, function, watch)
    context, catcher = copy_context(), Catcher(output, echo)
    try:
        context.run(catcher.open)
        return context.run(run_watched, function, watch)
    finally:
        catcher.close()


def run_watched(function: Callable[[], T], watch: Watch | None) -> T:
    """What all forms of the runner have in common. It changes the current context, so that should be a copy."""
    make_exit_raise()
    try:
        return function() if watch is None else _within(function, watch)
    except SystemExit as exit_:
        raise as_error(exit_) from None


def _within(function: Callable[[], T], watch: Watch) -> T:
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
    raise too_slow(watch) from None


def too_slow(watch: Watch) -> TooSlow:
    error = TooSlow(f"the code was stopped after {watch.seconds:g} s. Is there a loop that never ends?")
    return error.with_traceback(watch.traceback())
