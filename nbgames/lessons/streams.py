"""What an answer prints, warns of and asks for while it is checked."""

import io
import linecache
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nbgames.running.output import real_stream

MAX_PRINTED = 10_000  # characters that one check lets into the notebook
MAX_WARNED = 1000  # characters that it keeps for its verdict
_LEFT_OUT = "\n(The rest is left out.)\n"


class Limited(io.TextIOBase):
    """Passes on the first `most` characters that are written to it."""

    def __init__(self, stream: Any, most: int) -> None:
        self._stream, self._most, self.characters = stream, most, 0

    def write(self, text: str) -> int:
        if (room := self._most - self.characters) >= 0:
            self._stream.write(text if len(text) <= room else text[:room] + _LEFT_OUT)
        self.characters += len(text)
        return len(text)


@contextmanager
def replacing(owner: Any, name: str, value: Any) -> Iterator[None]:
    """Give an attribute another value within this block."""
    before = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before)


@contextmanager
def kept_stderr() -> Iterator[io.StringIO]:
    """Collect warnings and all that is written to stderr, since nbgrader fails a cell that shows any."""
    kept = io.StringIO()
    limited = Limited(kept, MAX_WARNED)

    def show(message: Warning | str, category: type[Warning], filename: str, lineno: int, *_: Any) -> None:
        line = linecache.getline(filename, lineno).strip()
        limited.write(f"{category.__name__}: {message}\n" + (f"at:       {line}\n" if line else ""))

    # The stream itself stays in place, since a logger holds on to the one that it first saw.
    with (
        warnings.catch_warnings(),
        replacing(warnings, "showwarning", show),
        replacing(real_stream("stderr") or io.StringIO(), "write", limited.write),
    ):
        yield kept
