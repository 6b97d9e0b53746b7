"""Running a hand-in from top to bottom, in a worker, and packing the agent that it leaves."""

import asyncio
import builtins
import inspect
import marshal
import os
import shutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any
from unittest.mock import patch

from nbgames.agents.handins.entry import AgentFile, LeftOut, LoadError
from nbgames.agents.handins.sandbox import Sandbox, can_be_own
from nbgames.agents.handins.source import is_notebook
from nbgames.running import unattended
from nbgames.running.exits import ExitError
from nbgames.running.frames import frames_of
from nbgames.running.portable import packed
from nbgames.running.process import summary

# Calls some work within the time limit. It is told the statement's number, and whether that may be left out.
Timed = Callable[[Callable[[], Any], int, bool], Any]

_EXITS = "It calls exit()"


def run(entry: AgentFile, root: Path, stopped: Mapping[int, str], timed: Timed) -> tuple[AgentFile, list[LeftOut]]:
    """The entry with its agent or its problem, and what was left out.

    Args:
        root: The folder for a copy of the student's files, so that what the code writes spoils no hand-in.
        stopped: By its number, why a statement has cost an earlier try its process.
    """
    left_out, bare, file = list[LeftOut](), replace(entry, statements=(), files={}), root / entry.file
    name = file.name.partition(".")[0]
    module = ModuleType("__main__" if is_notebook(entry.file) else name if can_be_own(name) else f"{name}_")
    vars(module).update(
        {"display": print} if is_notebook(entry.file) else {"__file__": str(file.parent / f"{name}.py")}
    )
    try:
        _copy(entry.files, root, file.parent)
        names = [each.stem for each in file.parent.iterdir() if each.suffix in (".py", "") and can_be_own(each.stem)]
        sandbox = Sandbox(str(file.parent), [str(file.parent)], names, sys.getrecursionlimit())
        with sandbox, patch.object(sys, "argv", [file.name]), patch.object(builtins, "input", _input):
            main, sys.modules["__main__"], sys.modules[module.__name__] = sys.modules["__main__"], module, module
            try:
                _run_statements(entry, root, vars(module), stopped, timed, left_out)
                agent = timed(partial(_packed, entry, vars(module)), len(entry.statements), False)
            finally:
                sys.modules["__main__"] = main
    except OSError as error:
        return replace(bare, problem=LoadError(summary(error), entry.file)), left_out
    except LoadError as problem:
        return replace(bare, problem=LoadError(str(problem), problem.place)), left_out
    return replace(bare, sandbox=sandbox.fresh(), agent=agent), left_out


def _copy(files: Mapping[str, bytes | Path], root: Path, folder: Path) -> None:
    shutil.rmtree(root, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if (path := root / name).parent == folder and path.suffix == ".py" and not can_be_own(path.stem):
            continue  # a classmate's `random.py` would hide Python's own
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            shutil.copyfile(content, path)


def _run_statements(
    entry: AgentFile,
    root: Path,
    variables: dict[str, Any],
    stopped: Mapping[int, str],
    timed: Timed,
    left_out: list[LeftOut],
) -> None:
    """If the last statement that assigns the agent is left out, that is raised, or an older agent would play."""
    in_notebook, has_gaps, problem = is_notebook(entry.file), False, None
    for number, (place, code, assigns) in enumerate(entry.statements):
        cause = "A magic or a shell command" if code is None else stopped.get(number)
        if code is not None and cause is None:
            try:
                timed(partial(_execute, code, root, variables), number, in_notebook and entry.function in variables)
            except unattended.Unattended as refusal:
                cause, has_gaps = str(refusal), True
            except BaseException as error:
                cause, within = _explained(error, entry, place)
                if not in_notebook and not (has_gaps and isinstance(error, NameError)):
                    advice = '; put this under if __name__ == "__main__":' if cause == _EXITS else ""
                    raise LoadError(cause + advice, within) from None
                cause += "" if within == place else f", in {within}"
        if cause is not None:
            left_out.append(LeftOut(place, cause))
        if entry.function in assigns:
            problem = cause and LoadError(f"the statement that assigns {entry.function} was left out ({cause})", place)
    if problem:
        raise problem


def _execute(code: bytes, root: Path, variables: dict[str, Any]) -> None:
    with unattended.refusing():
        if inspect.iscoroutine(waiting := eval(_within(root, marshal.loads(code)), variables)):
            asyncio.run(waiting)


def _within(root: Path, code: CodeType) -> CodeType:
    constants = tuple(_within(root, each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_filename=f"{root}{os.sep}{code.co_filename}", co_consts=constants)


def _explained(error: BaseException, entry: AgentFile, place: str) -> tuple[str, str]:
    if isinstance(error, SyntaxError) and (helpers := entry.place([(error.filename or "", error.lineno or 1)])):
        return f"{type(error).__name__}: {error.msg}", helpers
    cause = _EXITS if isinstance(error, SystemExit | ExitError) else summary(error)
    return cause, entry.place((frame.file, frame.line) for frame in frames_of(error)) or place


def _packed(entry: AgentFile, variables: dict[str, Any]) -> bytes:
    function = entry.function
    if function not in variables:
        own = [name for name, value in variables.items() if getattr(value, "__globals__", None) is variables]
        others = f"; the file has {', '.join(own[:6])}" if own else ""
        raise LoadError(f"there is no function called {function}{others}", entry.file)
    if isinstance(agent := variables[function], type):
        raise LoadError(f"{function} is a class; assign an instance of it to that name", entry.file)
    if not callable(agent):
        raise LoadError(f"{function} must be a function, not {type(agent).__name__}", entry.file)
    try:
        return packed(agent, shared=())
    except Exception as error:
        raise LoadError(f"{function} cannot be copied for each game: {error}", entry.file) from None


def _input(prompt: object = "") -> str:
    unattended.refuse("input()")
    raise EOFError("nobody is there to answer input()")
