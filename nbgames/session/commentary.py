"""What an agent has to say: the note of its last decision, and what it has printed.

No cell is running when an agent prints, so a notebook would lose the text or put it under the wrong cell.
"""

import itertools
import re
import sys
import threading
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any

from nbgames.agents.running.calls import Call
from nbgames.rules.notes import Note, encodable

MAX_PRINTED = 4000  # characters; the last ones are kept

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|^.*\r(?=.)", re.MULTILINE)  # colours, and overwritten lines
_numbers = itertools.count()
_catcher: ContextVar[Callable[[str], bool] | None] = ContextVar("catcher", default=None)


class Commentary:
    def __init__(self) -> None:
        self.note: Note | None = None
        self._number, self._has_notes, self._printed = next(_numbers), False, ""

    def show(self, note: Note | None) -> None:
        self.note = note
        self._has_notes = self._has_notes or bool(note and note.text)

    def clear_marks(self) -> None:
        if self.note is not None:
            self.note = Note(self.note.text)

    def expect_notes(self) -> None:
        self._has_notes = True

    def catch_prints(self, call: Call, echo: bool) -> None:
        """Keep what this call prints, until it has ended. With `echo` that goes where it was meant to as well."""

        def catch(text: str) -> bool:
            self._printed = (self._printed + text[-MAX_PRINTED:])[-MAX_PRINTED:]
            return not echo

        call.context.run(_catcher.set, catch)
        _streams.lend(call)

    def panel(self) -> dict[str, Any] | None:
        """What the page shows beside the board. Once open it stays so, or the board would jump with each move."""
        if not self._has_notes and not self._printed:
            return None
        printed = encodable(_TERMINAL_CODES.sub("", self._printed))
        note = (self.note.text if self.note else "") if self._has_notes else None
        return {"number": self._number, "note": note, "printed": printed}


class _Stream:
    """Stands in for `sys.stdout` or `sys.stderr`, and passes on all but an agent's text."""

    def __init__(self, real: Any) -> None:
        self.real = real

    def write(self, text: str) -> Any:
        catch = _catcher.get()
        return len(text) if catch and isinstance(text, str) and catch(text) else self.real.write(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)


class _Streams:
    """The stand-ins, which are in place while any agent is being asked."""

    def __init__(self) -> None:
        self._lock, self._calls = threading.RLock(), set[Call]()
        self._kept: dict[str, _Stream] = {}  # `print` holds no reference of its own to the stream that it writes to

    def lend(self, call: Call) -> None:
        call.ended.add_done_callback(lambda _: self._take_back(call))
        with self._lock:
            self._calls.add(call)
            for name in ("stdout", "stderr"):
                if (real := getattr(sys, name)) is not None and not isinstance(real, _Stream):
                    if name not in self._kept or self._kept[name].real is not real:
                        self._kept[name] = _Stream(real)
                    setattr(sys, name, self._kept[name])

    def _take_back(self, call: Call) -> None:
        with self._lock:
            self._calls.discard(call)
            for name, stream in self._kept.items():
                if not self._calls and getattr(sys, name) is stream:
                    setattr(sys, name, stream.real)


_streams = _Streams()
