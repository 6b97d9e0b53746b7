"""Calling a student's function, which may loop for ever, print without end or raise anything."""

import builtins
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import nullcontext, redirect_stdout
from itertools import islice
from typing import Any, NoReturn

from nbgames.agents.running.calls import Call, Stopped, deadline
from nbgames.lessons.iterators import replace_iterators
from nbgames.lessons.streams import Limited, replacing

MAX_YIELDED = 1_000_000
_STOPPING = 2  # seconds for which a stopped answer is waited for
_OURS = __file__, replace_iterators.__code__.co_filename


class OverrunError(Exception):
    """The answer was stopped, since it takes too long or does too much. The text follows "stopped:"."""


def _no_input(prompt: object = "") -> NoReturn:
    raise OverrunError("as it called input(). Nobody types during a check, so use the function's arguments.")


def _listed(iterator: Iterator[Any]) -> list[Any]:
    items = [replace_iterators(item, _listed) for item in islice(iterator, MAX_YIELDED + 1)]
    if len(items) > MAX_YIELDED:
        raise OverrunError(f"after it had yielded {MAX_YIELDED:,} items")
    return items


class Attempt:
    """Calls `answer` with `arguments`, and stops it after `seconds`. An iterator's items become a list.

    Attributes:
        result: What it returned.
        error: What it raised, if it did.
        line: The line of the answer's own code at which it raised or was stopped.
        has_printed: Whether it wrote to stdout.
        has_ended: False if it goes on all the same, as under a bare `except` or in a long sleep.
    """

    def __init__(self, answer: Callable[..., Any], arguments: tuple[Any, ...], seconds: float, to: Limited) -> None:
        self.result: Any = None
        self.error: BaseException | None = None
        self.line = ""
        self._seconds, self._checker = seconds, threading.current_thread()
        call = Call(lambda: self._run(answer, arguments))
        printed_before = to.characters
        with redirect_stdout(to), replacing(builtins, "input", _no_input):
            try:
                call.start()
                in_time = call.wait(seconds)
            finally:
                call.stop()
                wait([call.ended], _STOPPING)
        self.has_ended, self.has_printed = call.ended.done(), to.characters > printed_before
        self.error = call.future.exception() if in_time else self._too_slow()
        if self.error is None:
            self.result = call.future.result()

    def _too_slow(self) -> OverrunError:
        return OverrunError(f"after {self._seconds:g} s. Is there a loop that never ends?")

    def _run(self, answer: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        try:
            has_no_thread = threading.current_thread() is self._checker  # as in JupyterLite
            with deadline(self._seconds) if has_no_thread else nullcontext():
                return replace_iterators(answer(*arguments), _listed)
        except BaseException as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename not in _OURS]
            self.line = next((f.line for f in reversed(frames) if f.filename == frames[0].filename and f.line), "")
            if isinstance(error, Stopped):
                raise self._too_slow() from None
            raise
