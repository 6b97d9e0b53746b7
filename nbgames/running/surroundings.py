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
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from nbgames.running.portable import is_own_module

MAX_COPIED = 1000  # items of a class's list, set or dict; a larger one would take too long at each turn

_ABSENT = object()


def _set_filters(filters: list[Any]) -> None:
    warnings.resetwarnings()
    warnings.filters[:] = filters  # type: ignore[index]


_SETTINGS: list[tuple[Callable[[], Any], Callable[[Any], object]]] = [
    (sys.getrecursionlimit, sys.setrecursionlimit),
    (os.getcwd, os.chdir),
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


class Surroundings:
    """The changes of one piece of code, which hold only while it runs. What it prints is dropped.

    They are: the attributes of `classes` and of a few modules, some settings of Python, and the user's own modules
    that it has imported.

    Attributes:
        threads: Those that it has started, and left running at the end of a turn.
    """

    def __init__(self, classes: Sequence[type]) -> None:
        import numpy as np

        self._owners: list[Any] = [*classes, builtins, random, np.random, sys]
        self._attributes: list[dict[str, Any]] = [{} for _ in self._owners]
        self._attributes[-1] = dict.fromkeys(("stdout", "stderr"), io.TextIOWrapper(_Nowhere(), "utf-8", "replace"))
        self._settings = [get() for get, _ in _SETTINGS]
        self._modules: dict[str, ModuleType] = {}
        self.threads: set[threading.Thread] = set()

    @contextmanager
    def in_place(self) -> Iterator[None]:
        attributes, threads = list(map(_attributes, self._owners)), threading.enumerate()
        settings, modules = _exchange_settings(self._settings), sys.modules.copy()
        sys.modules.update(self._modules)
        for owner, changes in zip(self._owners, self._attributes, strict=True):
            _assign(owner, changes)
        try:
            yield
        finally:
            if hasattr(signal, "setitimer"):
                signal.setitimer(signal.ITIMER_REAL, 0)  # a forgotten `signal.alarm` would ring in another's turn
            self._attributes = list(map(_put_back, self._owners, attributes))
            self._settings = _exchange_settings(settings)
            self._take_modules(modules)
            self.threads.update(thread for thread in threading.enumerate() if thread not in threads and _counts(thread))

    def _take_modules(self, before: dict[str, ModuleType]) -> None:
        for name in self._modules.keys() & before.keys():
            sys.modules[name] = before[name]
        if len(sys.modules) != len(before):
            new = sys.modules.keys() - before.keys()
            # A package with a part in C cannot be imported twice.
            staying = {_top(name) for name in new - self._modules.keys() if not is_own_module(name)} | before.keys()
            self._modules |= {name: sys.modules.pop(name) for name in new if _top(name) not in staying}


def _top(module: str) -> str:
    return module.partition(".")[0]


def _counts(thread: threading.Thread) -> bool:
    return not thread.name.startswith("nbgames-") and _top(type(thread).__module__) != "tqdm"


def _exchange_settings(wanted: list[Any]) -> list[Any]:
    found = []
    for (get, set_), value in zip(_SETTINGS, wanted, strict=True):
        try:
            found.append(get())
        except OSError:  # the code has removed the folder that it was in
            found.append(None)
        if value is not None and value != found[-1]:
            with suppress(OSError):
                set_(value)
    return found


def _attributes(owner: Any) -> dict[str, Any]:
    """With copies of a class's tables, which `random.shuffle(game.MOVES)` would change."""
    found = dict(vars(owner))
    if isinstance(owner, type):
        for name, value in found.items():
            if type(value) in (list, set, dict) and len(value) <= MAX_COPIED and not name.startswith("_"):
                found[name] = value.copy()
    return found


def _put_back(owner: Any, before: dict[str, Any]) -> dict[str, Any]:
    """Returns the changes that it has undone."""
    now = vars(owner)
    if _is_same(now, before):
        return {}
    changed = [name for name in {*now, *before} if not _is_same(now.get(name, _ABSENT), before.get(name, _ABSENT))]
    changes = {name: now.get(name, _ABSENT) for name in changed}
    _assign(owner, {name: before.get(name, _ABSENT) for name in changed})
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
