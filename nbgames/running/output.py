"""Catching what one piece of code prints, while other threads print as usual."""

import sys
import threading
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any

Output = Callable[[str], object]

_catcher: ContextVar["Catcher | None"] = ContextVar("catcher", default=None)
_lock = threading.RLock()
_open: set["Catcher"] = set()
_stand_ins: dict[str, "_StandIn"] = {}  # kept, since `print` holds no reference to the stream that it writes to


class Catcher:
    """Within its block, gives `output` what the current context prints. With `echo` the text is passed on as well.

    `errors`, if it is given, gets stderr's share.
    """

    def __init__(self, output: Output, echo: bool = False, errors: Output | None = None) -> None:
        self.outputs, self.echo = {"stdout": output, "stderr": errors or output}, echo
        self.outer: Catcher | None = None

    def __enter__(self) -> None:
        self.open()

    def __exit__(self, *_: object) -> None:
        _catcher.set(self.outer)
        self.close()

    def open(self) -> None:
        """Without a `with` block, it holds for the current context and its copies until `close`."""
        self.outer = _current()
        with _lock:
            _open.add(self)
            for name in self.outputs:
                if (real := getattr(sys, name)) is not None and not isinstance(real, _StandIn):
                    if name not in _stand_ins or _stand_ins[name].real is not real:
                        _stand_ins[name] = _StandIn(name, real)
                    setattr(sys, name, _stand_ins[name])
        _catcher.set(self)

    def close(self) -> None:
        with _lock:
            _open.discard(self)
            if not _open:
                for name, stand_in in _stand_ins.items():
                    if getattr(sys, name) is stand_in:
                        setattr(sys, name, stand_in.real)


def _current() -> Catcher | None:
    """The innermost that is open. A timer or a task keeps the context in which it was made."""
    catcher = _catcher.get()
    while catcher is not None and catcher not in _open:
        catcher = catcher.outer
    return catcher


def muted() -> Catcher:
    """Drop what this thread prints within the block."""
    return Catcher(len)


def safe_printing() -> Catcher:
    """Within the block, a character that a stream cannot encode is printed as its escape, and raises nothing."""
    return Catcher(len, echo=True)


def real_stream(name: str) -> Any:
    """`sys.stdout` or `sys.stderr`, as it is while no catcher is open."""
    stream = getattr(sys, name)
    return stream.real if isinstance(stream, _StandIn) else stream


def stream_name(value: object) -> str | None:
    """`"stdout"` or `"stderr"`, if the value is that stream, or the one whose place its stand-in has taken."""
    for name, stand_in in _stand_ins.items():
        if getattr(sys, name) is stand_in and (value is stand_in or value is stand_in.real):
            return name
    return None


class _StandIn:
    """Takes the place of `sys.stdout` or `sys.stderr` while any catcher is open."""

    def __init__(self, name: str, real: Any) -> None:
        self._name, self.real = name, real

    def write(self, text: str) -> Any:
        if (catcher := _current()) is None or not isinstance(text, str):
            return self._pass_on(text)
        try:
            _catcher.set(catcher.outer)  # the output may itself print
            catcher.outputs[self._name](text)
            return _StandIn.write(self, text) if catcher.echo else len(text)
        finally:
            _catcher.set(catcher)

    def _pass_on(self, text: str) -> Any:
        try:
            return self.real.write(text)
        except UnicodeEncodeError:  # as for an arrow in a pipe on Windows
            encoding = getattr(self.real, "encoding", None) or "ascii"
            return self.real.write(text.encode(encoding, "backslashreplace").decode(encoding))

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)
