"""What one piece of code changes for its whole process, kept from other code that takes turns with it there.

This is for a worker's main thread, and guards against slips such as `random.seed = 1`, not against attacks.
"""

import builtins
import io
import os
import random
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from nbgames.running.portable import is_own_module

MAX_COPIED = 1000  # items of a class's list, set or dict; a larger one would take too long at each turn

_ABSENT = object()


def _folder() -> str | None:
    try:
        return os.getcwd()  # noqa: PTH109 (this is in each turn)
    except OSError:  # the code has removed it
        return None


def _set_filters(filters: list[Any]) -> None:
    warnings.resetwarnings()
    warnings.filters[:] = filters  # type: ignore[index]


_SETTINGS: list[tuple[Callable[[], Any], Callable[[Any], object]]] = [
    (sys.getrecursionlimit, sys.setrecursionlimit),
    (_folder, os.chdir),
    (lambda: list(warnings.filters), _set_filters),
]
if hasattr(signal, "SIGALRM"):
    _SETTINGS.append((partial(signal.getsignal, signal.SIGALRM), partial(signal.signal, signal.SIGALRM)))


class _Nowhere(io.RawIOBase):
    name = os.devnull

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return len(data)


@cache
def silence() -> None:
    """Drop all that this process prints from now on, also from C."""
    with Path(os.devnull).open("wb") as nowhere:
        for stream in (1, 2):
            os.dup2(nowhere.fileno(), stream)


class Baseline:
    """How things are between turns: a few settings of Python, and the attributes of `classes` and of three modules."""

    def __init__(self, classes: Iterable[type]) -> None:
        import numpy as np

        self.owners: list[Any] = [*classes, builtins, random, np.random]
        self.attributes = [_with_copies(owner, vars(owner)) for owner in self.owners]
        self.settings = _settings()
        self.modules = sys.modules.copy()


class Surroundings:
    """Within its block, one piece of code finds the changes that it has made to a baseline, and the user's own modules
    that it has imported. Outside, they are undone. What it prints is dropped.

    Attributes:
        threads: Those that it has started, and left running at the end of a block.
    """

    def __init__(self, usual: Baseline) -> None:
        self._usual, self._settings = usual, usual.settings
        self._changes: list[tuple[Any, dict[str, Any]]] = []
        self._streams: tuple[Any, Any] = (io.TextIOWrapper(_Nowhere(), "utf-8", "replace"),) * 2
        self._modules: dict[str, ModuleType] = {}
        self.threads: set[threading.Thread] = set()

    def __enter__(self) -> None:
        self._threads_before = threading.enumerate()
        self._swap_streams()
        _change_settings(self._usual.settings, self._settings)
        sys.modules.update(self._modules)
        for owner, changes in self._changes:
            _assign(owner, changes)

    def __exit__(self, *_: object) -> None:
        usual = self._usual
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_REAL, 0)  # a forgotten `signal.alarm` would ring in another's turn
        self._changes = [
            (owner, _put_back(owner, before))
            for owner, before in zip(usual.owners, usual.attributes, strict=True)
            if not _is_same(vars(owner), before)
        ]
        self._settings = _settings()
        _change_settings(self._settings, usual.settings)
        self._swap_streams()
        if self._modules or len(sys.modules) != len(usual.modules):
            self._take_modules()
        if (threads := threading.enumerate()) != self._threads_before:
            self.threads.update(filter(_counts, set(threads).difference(self._threads_before)))

    def _swap_streams(self) -> None:
        self._streams, (sys.stdout, sys.stderr) = (sys.stdout, sys.stderr), self._streams

    def _take_modules(self) -> None:
        before = self._usual.modules
        new = sys.modules.keys() - before.keys() - self._modules.keys()
        # A package with a part in C cannot be imported twice.
        staying = {_top(name) for name in new if _top(name) in before or not is_own_module(name)}
        for name in [*self._modules, *(name for name in new if _top(name) not in staying)]:
            if name in sys.modules:
                self._modules[name] = sys.modules.pop(name)
        self._usual.modules = sys.modules.copy()


def _top(module: str) -> str:
    return module.partition(".")[0]


def _counts(thread: threading.Thread) -> bool:
    return not thread.name.startswith("nbgames-") and _top(type(thread).__module__) != "tqdm"


def _settings() -> list[Any]:
    return [get() for get, _ in _SETTINGS]


def _change_settings(found: list[Any], wanted: list[Any]) -> None:
    if found != wanted:
        for (_, set_), old, new in zip(_SETTINGS, found, wanted, strict=True):
            if new is not None and new != old:
                with suppress(OSError):
                    set_(new)


def _with_copies(owner: Any, attributes: Mapping[str, Any]) -> dict[str, Any]:
    """With copies of a class's tables, which `random.shuffle(game.MOVES)` would change."""
    found = dict(attributes)
    if isinstance(owner, type):
        for name, value in found.items():
            if type(value) in (list, set, dict) and len(value) <= MAX_COPIED and not name.startswith("_"):
                found[name] = value.copy()
    return found


def _put_back(owner: Any, before: dict[str, Any]) -> dict[str, Any]:
    """Returns the changes that it has undone."""
    now = vars(owner)
    changed = [name for name in {*now, *before} if not _is_same(now.get(name, _ABSENT), before.get(name, _ABSENT))]
    changes = {name: now.get(name, _ABSENT) for name in changed}
    _assign(owner, _with_copies(owner, {name: before.get(name, _ABSENT) for name in changed}))
    return changes


def _is_same(one: Any, other: Any) -> bool:
    try:
        return one is other or (one == other) is True
    except Exception:  # they hold arrays
        return False


def _assign(owner: Any, attributes: dict[str, Any]) -> None:
    for name, value in attributes.items():
        with suppress(AttributeError):  # such as a member of an enum
            delattr(owner, name) if value is _ABSENT else setattr(owner, name, value)
