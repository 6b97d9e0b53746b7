"""Sending an agent to another process."""

import io
import pickle
import sys
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from nbgames._extras import require
from nbgames.agents.running.exits import is_notebooks_exit
from nbgames.agents.running.global_chance import LIBRARIES, generator

PURPOSE = "evaluate with n_jobs or move_timeout"
_CACHED: Any = type(lru_cache(len))


def packed(value: Any) -> bytes:
    """A pickle that another process can read, in which the agent is as it is here.

    A user's own files travel whole, with their variables as they now are. If those cannot be pickled, the other process
    imports the files that it can find.
    """
    try:
        return _packed(value, lambda name: _is_own_file(name) or _is_out_of_reach(name))
    except Exception:
        return _packed(value, _is_out_of_reach)


def _packed(value: Any, travels_whole: Callable[[str], bool]) -> bytes:
    cloudpickle = require("cloudpickle", PURPOSE)
    libraries = {id(generator(library)): library for library in LIBRARIES}
    is_whole = dict.fromkeys(["__main__", *cloudpickle.list_registry_pickle_by_value()], True)
    registered = []

    def check(name: str) -> bool:
        if name not in is_whole:
            is_whole[name] = travels_whole(name)
            if is_whole[name]:
                cloudpickle.register_pickle_by_value(sys.modules[name])
                registered.append(sys.modules[name])
        return is_whole[name] or name not in sys.modules

    class Packer(cloudpickle.Pickler):  # type: ignore[misc,name-defined]
        def reducer_override(self, part: Any) -> Any:
            if library := libraries.get(id(part)):  # after `from random import choice`, not a copy of ours
                return generator, (library,)
            if is_notebooks_exit(part):
                return partial, (sys.exit,)
            if isinstance(part, _CACHED) and (check(part.__module__) or "<locals>" in part.__qualname__):
                return _cached, (part.__wrapped__, part.cache_parameters())
            if isinstance(part, cached_property):
                return cached_property, (part.func,), {"attrname": part.attrname}
            if isinstance(part, ModuleType | FunctionType | type):
                check(str(part.__name__ if isinstance(part, ModuleType) else part.__module__))
            return super().reducer_override(part)

    file = io.BytesIO()
    try:
        Packer(file).dump(value)
    finally:
        for module in registered:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def _is_own_file(name: str) -> bool:
    """Whether a module is a single file that is no part of a package, of Python or of an installed library."""
    module = sys.modules.get(name)
    path = Path(getattr(module, "__file__", None) or "")
    if name != path.stem or path.suffix != ".py" or name in sys.stdlib_module_names:
        return False
    return {"site-packages", "dist-packages"}.isdisjoint(path.parts)


def _is_out_of_reach(name: str) -> bool:
    """Whether a fresh process would import another file by this name, or none."""
    module, top = sys.modules.get(name), name.partition(".")[0]
    if not str(getattr(module, "__file__", "")).endswith(".py") or getattr(module, "__name__", None) != name:
        return False
    spec = next(
        filter(None, (finder.find_spec(top, None) for finder in sys.meta_path if hasattr(finder, "find_spec"))), None
    )
    return spec is None or (name == top and spec.origin not in (getattr(module, "__file__", None), "frozen"))


class Portable:
    """Holds a value, which is `packed` whenever a joblib back end pickles it."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __getstate__(self) -> bytes:
        return packed(self.value)

    def __setstate__(self, data: bytes) -> None:
        self.value = pickle.loads(data)
