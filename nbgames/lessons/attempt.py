"""Calling a student's function, which may loop for ever, print without end or raise anything."""

import io
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import nullcontext, redirect_stdout
from itertools import islice
from typing import Any

from nbgames.agents.running.calls import Call, Stopped, deadline

MAX_PRINTED = 10_000  # characters that one check lets into the notebook
MAX_YIELDED = 1_000_000
_STOPPING = 2  # seconds for which a stopped answer is waited for


class OverrunError(Exception):
    """The answer was stopped, since it takes too long or does too much. The text follows "stopped:"."""


class Printed(io.TextIOBase):
    """Stands in for `sys.stdout`, and passes on the first of the text."""

    def __init__(self) -> None:
        self._real, self.characters = sys.stdout, 0

    def write(self, text: str) -> int:
        if (room := MAX_PRINTED - self.characters) >= 0:
            self._real.write(text if len(text) <= room else f"{text[:room]}\n(The rest is left out.)\n")
        self.characters += len(text)
        return len(text)


class Attempt:
    """Calls `answer` with `arguments`, and stops it after `seconds`. An iterator's items become a list.

    Attributes:
        result: What it returned.
        error: What it raised, if it did.
        line: The line of the answer's own code at which it raised or was stopped.
        has_ended: False if it goes on all the same, as under a bare `except` or in a long sleep.
    """

    def __init__(self, answer: Callable[..., Any], arguments: tuple[Any, ...], seconds: float, to: Printed) -> None:
        self.result: Any = None
        self.error: BaseException | None = None
        self.line = ""
        self._seconds, self._checker = seconds, threading.current_thread()
        call = Call(lambda: self._run(answer, arguments))
        with redirect_stdout(to):
            try:
                call.start()
                in_time = call.wait(seconds)
            finally:
                call.stop()
                wait([call.ended], _STOPPING)
        self.has_ended = call.ended.done()
        self.error = call.future.exception() if in_time else self._too_slow()
        if self.error is None:
            self.result = call.future.result()

    def _too_slow(self) -> OverrunError:
        return OverrunError(f"after {self._seconds:g} s. Is there a loop that never ends?")

    def _run(self, answer: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        try:
            has_no_thread = threading.current_thread() is self._checker  # as in JupyterLite
            with deadline(self._seconds) if has_no_thread else nullcontext():
                result = answer(*arguments)
                if isinstance(result, Iterator) and len(result := list(islice(result, MAX_YIELDED + 1))) > MAX_YIELDED:
                    raise OverrunError(f"after it had yielded {MAX_YIELDED:,} items")
                return result
        except BaseException as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
            self.line = next((f.line for f in reversed(frames) if f.filename == frames[0].filename and f.line), "")
            if isinstance(error, Stopped):
                raise self._too_slow() from None
            raise
