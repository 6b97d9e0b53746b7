"""Sending an agent to another process."""

import io
import pickle
import sys
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

from nbgames._extras import require
from nbgames.agents.running.exits import is_notebooks_exit
from nbgames.agents.running.global_chance import LIBRARIES, generator

PURPOSE = "evaluate with n_jobs or move_timeout"


def packed(value: Any) -> bytes:
    """A pickle that another process can read, and whose agent draws from that process's global generators.

    After `from random import choice`, a plain pickle would take along a copy of this process's generator. A module
    that was loaded from a path, as pupils' files are, travels whole, since no worker could import it.
    """
    cloudpickle = require("cloudpickle", PURPOSE)
    libraries = {id(generator(library)): library for library in LIBRARIES}
    checked, whole = {"__main__", *cloudpickle.list_registry_pickle_by_value()}, []

    class Packer(cloudpickle.Pickler):  # type: ignore[misc,name-defined]
        def reducer_override(self, part: Any) -> Any:
            if library := libraries.get(id(part)):
                return generator, (library,)
            if is_notebooks_exit(part):
                return partial, (sys.exit,)
            if isinstance(part, ModuleType | FunctionType | type):
                name = str(part.__name__ if isinstance(part, ModuleType) else part.__module__)
                if name not in checked and _is_out_of_reach(name):
                    cloudpickle.register_pickle_by_value(sys.modules[name])
                    whole.append(sys.modules[name])
                checked.add(name)
            return super().reducer_override(part)

    file = io.BytesIO()
    try:
        Packer(file).dump(value)
    finally:
        for module in whole:
            cloudpickle.unregister_pickle_by_value(module)
    return file.getvalue()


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
