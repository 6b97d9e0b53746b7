"""Sending a user's code to another process, as it is here.

Python, nbgames and installed libraries are imported there. All else is the user's own, and travels with its variables
as they now are, since importing it anew would lose whatever a notebook has set in it.
"""

import dis
import io
import marshal
import pickle
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from functools import cached_property, lru_cache, partial
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from nbgames._extras import require
from nbgames.running.exits import is_notebooks_exit
from nbgames.running.global_chance import LIBRARIES, generator
from nbgames.running.output import stream_name
from nbgames.running.stopping import is_users_file

PURPOSE = "Playing in worker processes"
_CACHED: Any = type(lru_cache(len))
_LOCKS: dict[type, Callable[[], Any]] = {type(make()): make for make in (threading.Lock, threading.RLock)}
# A function that uses one of these may reach any variable of its module, and not only those that it names.
_BY_NAME = frozenset({"globals", "eval", "exec"})
_THROUGH_MODULES = frozenset({"modules", "import_module", "__import__", "pickle"})
_OF_THE_IMPORT = ("__builtins__", "__loader__", "__spec__", "__warningregistry__")

_shared_classes = ContextVar[Sequence[type]]("shared_classes")


def packed(value: Any, shared: Sequence[type] | None = None) -> bytes:
    """A pickle for `unpacked`. If a user's variable is what cannot be pickled, the error names it.

    A class of the user's is one class in a process, however often it arrives. With `shared`, that holds only for
    those classes, which `unpacked` must be given. All others are made anew each time, so two copies share no state.
    """
    packer = _Packer(shared)
    try:
        return packer.pack(value)
    except Exception as error:
        for name, held in packer.variables.items():
            if not isinstance(held, FunctionType | ModuleType) and _fails_on(held, packer.last):
                raise pickle.PicklingError(f"{name} cannot travel: {error}") from error
        raise


def unpacked(data: bytes, shared: Sequence[type] = ()) -> Any:
    token = _shared_classes.set(shared)
    try:
        return pickle.loads(data)[0]
    finally:
        _shared_classes.reset(token)


def classes_of(value: Any) -> list[type]:
    """The user's classes that would travel with a value."""
    (packer := _Packer()).pack(value)
    return packer.classes


class _Packer:
    """One pickling.

    Attributes:
        variables: By name, the user's variables that it has met.
        last: The last object that it has begun on.
        classes: Those that it has sent whole, and not by their names.
    """

    def __init__(self, shared: Sequence[type] | None = None) -> None:
        self._shared = shared
        self.classes: list[type] = []
        self._namespaces: dict[str, _Namespace] = {}
        self.variables: dict[str, Any] = {}
        self.last: Any = None
        self._cloudpickle = require("cloudpickle", PURPOSE)
        self._generators = {id(generator(library)): library for library in LIBRARIES}
        self._is_own: dict[str, bool] = {}
        self._by_value = set(self._cloudpickle.list_registry_pickle_by_value())
        self._imported_late: list[str] = []
        self._file = io.BytesIO()
        methods = {"reducer_override": lambda _, part: self._reduce(part)}
        self._pickler = type("Pickler", (self._cloudpickle.Pickler,), methods)(self._file)

    def pack(self, value: Any) -> bytes:
        try:
            self._pickler.dump((value, _LateImports()))
        finally:
            for name in self._namespaces.keys() - self._by_value:
                self._cloudpickle.unregister_pickle_by_value(sys.modules[name])
        return self._file.getvalue()

    def _reduce(self, part: Any) -> Any:
        self.last = part
        if library := self._generators.get(id(part)):  # after `from random import choice`, not a copy of ours
            return generator, (library,)
        if type(part) is CodeType:  # cloudpickle would drop the name of its file, which a fault's place needs
            return marshal.loads, (marshal.dumps(part),)
        if name := stream_name(part):
            return getattr, (sys, name)
        if is_notebooks_exit(part):
            return partial, (sys.exit,)
        if type(part) in _LOCKS and self._is_a_modules_variable(part):  # it guards what each process has its own of
            return _LOCKS[type(part)], ()
        if isinstance(part, _CACHED) and (self._travels(part.__module__) or "<locals>" in part.__qualname__):
            return _cached, (part.__wrapped__, part.cache_parameters())
        if view := _as_view(part):
            return view
        if isinstance(part, cached_property):
            return cached_property, (part.func,), {"attrname": part.attrname}
        if isinstance(part, _LateImports):
            modules = {name: sys.modules[name] for name in self._imported_late}
            self._imported_late = []
            return (_install, (modules, _LateImports())) if modules else (tuple, ())
        if isinstance(part, ModuleType) and sys.modules.get(part.__name__) is part and self._meet(part.__name__):
            self._note_variables(part.__name__, _variables(part))
            return _itself, (self._namespaces[part.__name__].module,), _variables(part), None, None, _fill
        if isinstance(part, type):
            return self._reduce_class(part)
        if isinstance(part, FunctionType) and self._travels(part.__module__):
            self._note_function(part)
        return self._cloudpickle.Pickler.reducer_override(self._pickler, part)

    def _reduce_class(self, cls: type) -> Any:
        if self._shared is not None and cls in self._shared:
            return _shared_class, (self._shared.index(cls),)
        self._meet(str(cls.__module__))
        reduced = self._cloudpickle.Pickler.reducer_override(self._pickler, cls)
        if reduced is NotImplemented or len(reduced) == 2:  # it is imported there
            return reduced
        self.classes.append(cls)
        make, (*arguments, _id_in_all_processes, extra), *rest = reduced
        return reduced if self._shared is None else (make, (*arguments, None, extra), *rest)

    def _travels(self, name: str) -> bool:
        return self._meet(str(name)) or name == "__main__" or name in self._by_value or name not in sys.modules

    def _meet(self, name: str) -> bool:
        """Whether a module is the user's own. If so, its functions will share one namespace there, as they do here."""
        if name not in self._is_own:
            self._is_own[name] = is_own_module(name)
            if self._is_own[name]:
                self._cloudpickle.register_pickle_by_value(module := sys.modules[name])
                self._namespaces[name] = self._pickler.globals_ref[id(vars(module))] = _Namespace(name)
        return self._is_own[name]

    def _is_a_modules_variable(self, part: Any) -> bool:
        return any(value is part for name in self._namespaces for value in vars(sys.modules[name]).values())

    def _note_function(self, function: FunctionType) -> None:
        """What it imports, or looks up by name as it runs, must be as it is here too."""
        known = function.__globals__
        self._meet(module := known.get("__name__", ""))
        for code in _codes(function.__code__):
            self._note_variables(module, {name: known[name] for name in code.co_names if name in known})
            needed = list(_imports(code, known.get("__package__")))
            if by_name := _BY_NAME & _globals_used(code) - known.keys():
                if module == "__main__":
                    reason = f"{function.__name__} calls {min(by_name)}(), and the variables of a whole notebook"
                    raise pickle.PicklingError(f"{reason} or script cannot travel")
                needed.append(module)
            if not _THROUGH_MODULES.isdisjoint(code.co_names):
                needed += [module, *(text for text in code.co_consts if type(text) is str and text in sys.modules)]
            for top in {name.partition(".")[0] for name in needed}:
                if self._meet(top):
                    family = [name for name in list(sys.modules) if name.partition(".")[0] == top]
                    self._imported_late += filter(self._meet, family)

    def _note_variables(self, module: str, variables: dict[str, Any]) -> None:
        self.variables |= {f"{module}.{name}".removeprefix("__main__."): value for name, value in variables.items()}


class _LateImports:
    """Stands for the modules that the functions before it import when they are called."""


class _EmptyModule:
    def __init__(self, name: str) -> None:
        self._name = name

    def __reduce__(self) -> Any:
        return _new_module, (self._name,)


class _Namespace(dict[str, Any]):
    """Stands for a module's globals. They are filled with what is used: by each function, or by the whole module."""

    def __init__(self, name: str) -> None:
        self.module = _EmptyModule(name)

    def __reduce__(self) -> Any:
        return _globals_of, (self.module, dict(self))


def _as_view(part: Any) -> Any:
    """How a view into a NumPy array travels, which by itself would arrive as an array of its own; or `None`."""
    array = getattr(sys.modules.get("numpy"), "ndarray", None)
    if type(part) is not array or type(base := part.base) is not array or base.dtype.hasobject:
        return None
    if not (base.flags.forc and part.size):
        return None
    offset = part.__array_interface__["data"][0] - base.__array_interface__["data"][0]
    return _view, (base, part.shape, part.dtype, offset, part.strides, part.flags.writeable)


def _codes(code: CodeType) -> Iterator[CodeType]:
    """A function's code, and that of the functions within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _globals_used(code: CodeType) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}


def _imports(code: CodeType, package: str | None) -> Iterator[str]:
    """The modules that it imports; for a relative import, its own package."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for number, step in enumerate(steps):
        if step.opname == "IMPORT_NAME":
            is_relative = steps[number - 2].argval
            yield (package or "") if is_relative else step.argval


def _variables(module: ModuleType) -> dict[str, Any]:
    found = {name: value for name, value in vars(module).items() if name not in _OF_THE_IMPORT}
    return found | {"__path__": list(module.__path__)} if "__path__" in found else found


def _fails_on(value: Any, part: Any) -> bool:
    packer = _Packer()
    try:
        packer.pack(value)
    except Exception:
        return packer.last is part
    return False


def is_own_module(name: str) -> bool:
    """Whether a module is made of Python files that are no part of Python, of nbgames or of an installed library."""
    module, top = sys.modules.get(name), name.partition(".")[0]
    if getattr(module, "__name__", None) != name or top in ("__main__", "nbgames"):
        return False
    file = getattr(module, "__file__", None)
    if file is not None and not str(file).endswith(".py"):
        return False
    if (place := file or next(iter(getattr(module, "__path__", ())), None)) is None:
        return False
    is_installed = not is_users_file(place) or not {"site-packages", "dist-packages"}.isdisjoint(Path(place).parts)
    return not is_installed or (file is not None and _is_out_of_reach(name, file))


def _is_out_of_reach(name: str, file: str) -> bool:
    """Whether a fresh process would import another file by this name, or none."""
    top = name.partition(".")[0]
    specs = (finder.find_spec(top, None) for finder in sys.meta_path if hasattr(finder, "find_spec"))
    spec = next(filter(None, specs), None)
    return spec is None or (name == top and spec.origin not in (file, "frozen"))


class Portable:
    """Holds a value, which is `packed` whenever a joblib back end pickles it."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __getstate__(self) -> bytes:
        return packed(self.value)

    def __setstate__(self, data: bytes) -> None:
        self.value = unpacked(data)


# In the other process


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def _view(base: Any, shape: Any, dtype: Any, offset: int, strides: Any, writeable: bool) -> Any:
    view = type(base)(shape, dtype, base.ravel("K"), offset, strides)
    view.flags.writeable = writeable and view.flags.writeable
    return view


def _shared_class(index: int) -> type:
    return _shared_classes.get()[index]


def _new_module(name: str) -> ModuleType:
    return ModuleType(name)


def _itself(module: ModuleType) -> ModuleType:
    return module


def _fill(module: ModuleType, variables: dict[str, Any]) -> None:
    vars(module).update(variables)
    if module.__spec__ is None and variables.get("__file__"):  # `importlib.resources` finds a package's files by it
        module.__spec__ = spec_from_file_location(module.__name__, variables["__file__"])


def _globals_of(module: ModuleType, variables: dict[str, Any]) -> dict[str, Any]:
    _fill(module, variables)
    return vars(module)


def _install(modules: dict[str, ModuleType], _later: object) -> None:
    for name, module in modules.items():
        sys.modules.setdefault(name, module)
