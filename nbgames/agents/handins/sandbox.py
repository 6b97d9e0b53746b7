"""One student's folder, modules and variables, kept apart from the others' in a worker. It stops no attack."""

import asyncio
import builtins
import inspect
import io
import marshal
import os
import pickle
import shutil
import sys
import tempfile
import threading
import types
from collections.abc import Awaitable, Generator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from nbgames.agents.baseline import Agent
from nbgames.agents.seat import is_async
from nbgames.running import Stopped, muted

_ABSENT: Any = object()
_TURNS = threading.RLock()  # a Dask worker's threads share the folder and the modules


class Step(NamedTuple):
    """A statement, and the errors after which the rest still runs. The code's file is a relative path."""

    code: types.CodeType
    forgiven: tuple[type[BaseException], ...] = ()


class StatementError(Exception):
    """Holds what a step has raised, which may be a `SystemExit`."""

    def __init__(self, error: BaseException) -> None:
        self.error = error


def pack(steps: Sequence[Step]) -> bytes:
    return pickle.dumps([(marshal.dumps(code), forgiven) for code, forgiven in steps])


@lru_cache(maxsize=256)
def _unpacked(program: bytes) -> list[Step]:
    return [Step(marshal.loads(code), forgiven) for code, forgiven in pickle.loads(program)]


def _placed(code: types.CodeType, file: str) -> types.CodeType:
    constants = tuple(_placed(each, file) if isinstance(each, types.CodeType) else each for each in code.co_consts)
    return code.replace(co_filename=file, co_consts=constants)


def is_notebook(file: str) -> bool:
    return ".ipynb" in PurePosixPath(file.lower()).suffixes


def can_be_own(module: str) -> bool:
    """A hand-in that is called `random.py` does not stand in for Python's own."""
    return module not in sys.stdlib_module_names and module not in ("nbgames", "numpy")


class Sandbox:
    """Within its block, the working folder, the import path and the user's own modules are the student's.

    The folder is a copy, so that what the code writes spoils no hand-in.
    """

    def __init__(self, scratch: Path, tag: str, file: str, files: Mapping[str, bytes | Path]) -> None:
        self._root = Path(tempfile.mkdtemp(prefix=f"{tag}-", dir=scratch)).resolve()
        for name, content in files.items():
            (path := self._root / name).parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, bytes):
                path.write_bytes(content)
            else:
                shutil.copyfile(content, path)
        self._file = self._root / file
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._main = types.ModuleType("__main__" if is_notebook(file) else _module_name(self._file))
        vars(self._main).update({"display": print} if is_notebook(file) else {"__file__": str(self._file)})
        beside = {path.stem for path in self._file.parent.iterdir() if path.suffix == ".py" or path.is_dir()}
        hidden = {name for name in beside if name in sys.modules and can_be_own(name)}  # such as the teacher's helper
        self._modules: dict[str, Any] = {
            name: _ABSENT for name in (list(sys.modules) if hidden else ()) if name.partition(".")[0] in hidden
        }
        self._modules |= {"__main__": self._main, self._main.__name__: self._main}
        self._folder, self._path = str(self._file.parent), [str(self._file.parent), *sys.path]
        self._argv, self._depth = [self._file.name], sys.getrecursionlimit()
        self._stdin: Any = io.StringIO()
        self._input: Any = _no_input
        self._known: set[str] = set()
        self._count = 0

    def __enter__(self) -> None:
        _TURNS.acquire()
        self._swap()
        self._count = len(sys.modules)

    def __exit__(self, *_: object) -> None:
        try:
            if len(sys.modules) != self._count:
                self._claim_new_modules()
            self._swap()
        finally:
            _TURNS.release()

    def _swap(self) -> None:
        """Exchange what this process has for what is kept here."""
        for name, module in self._modules.items():
            self._modules[name] = sys.modules.pop(name, _ABSENT)
            if module is not _ABSENT:
                sys.modules[name] = module
        with suppress(OSError):  # the code has removed its folder
            folder, self._folder = self._folder, os.getcwd()  # noqa: PTH109 (this is in each move)
            os.chdir(folder)
        sys.path, self._path = self._path, sys.path
        sys.argv, self._argv = self._argv, sys.argv
        sys.stdin, self._stdin = self._stdin, sys.stdin
        builtins.input, self._input = self._input, builtins.input
        depth, self._depth = self._depth, sys.getrecursionlimit()
        sys.setrecursionlimit(depth)

    def _claim_new_modules(self) -> None:
        for name in sys.modules.keys() - self._known - self._modules.keys():
            variables = getattr(sys.modules[name], "__dict__", {})
            places = [variables["__file__"]] if variables.get("__file__") else []
            with suppress(Exception):  # a library's module may be any object
                places += variables.get("__path__", ())
            if any(Path(str(place)).absolute().is_relative_to(self._root) for place in places):
                self._modules[name] = _ABSENT
            else:
                self._known.add(name)
        for entry in sys.path:
            if Path(entry).absolute().is_relative_to(self._root):  # such as "lib", which each student has their own of
                sys.path_importer_cache.pop(entry, None)

    def run(self, program: bytes) -> dict[str, Any]:
        """The variables that the steps leave."""
        variables = vars(self._main)
        with self, muted():
            self._known = set(sys.modules)
            for code, forgiven in _unpacked(program):
                try:
                    placed = _placed(code, f"{self._root}{os.sep}{code.co_filename}")
                    if inspect.iscoroutine(waiting := eval(placed, variables)):
                        asyncio.run(waiting)
                except Stopped:
                    raise
                except BaseException as error:
                    if not isinstance(error, forgiven):
                        raise StatementError(error) from None
        return variables

    def agent(self, function: Any) -> Agent:
        kind = _AsyncAgent if is_async(function) else _Agent
        return kind(self, function)


class _Agent:
    def __init__(self, sandbox: Sandbox, function: Any) -> None:
        self._sandbox, self._function = sandbox, function
        if hasattr(function, "for_game"):
            self.for_game = self._for_game

    def _for_game(self, number: int) -> Agent:
        with self._sandbox:
            return self._sandbox.agent(self._function.for_game(number))

    def __call__(self, game: Any) -> Any:
        with self._sandbox:
            answer = self._function(game)
        return self._awaited(answer) if inspect.isawaitable(answer) else answer

    async def _awaited(self, answer: Awaitable[Any]) -> Any:
        return await _stepped(self._sandbox, answer.__await__())


class _AsyncAgent(_Agent):
    async def __call__(self, game: Any) -> Any:
        return await super().__call__(game)


@types.coroutine
def _stepped(sandbox: Sandbox, steps: Generator[Any, Any, Any]) -> Generator[Any, Any, Any]:
    """Await it, and be in the sandbox only while its code runs, since other agents share the loop."""
    resume: Any = steps.send
    value: Any = None
    while True:
        try:
            with sandbox:
                request = resume(value)
        except StopIteration as end:
            return end.value
        try:
            resume, value = steps.send, (yield request)
        except BaseException as error:
            resume, value = steps.throw, error


def _module_name(file: Path) -> str:
    name = file.name.partition(".")[0]
    return name if can_be_own(name) and name != "__main__" else f"{name}_"


def _no_input(prompt: object = "") -> str:
    raise EOFError("nobody is there to answer input()")
