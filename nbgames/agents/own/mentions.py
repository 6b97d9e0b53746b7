"""Which names an author's code mentions, to tell before a long search whether it can pay.

No amount of play shows that a game can never be won, or that Snake draws chance once its apple is reached. The answer
only decides how long to search: a line that is found is always played out first.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType
from typing import Any

from nbgames.rules.own.board import BoardGame


def in_class(rules: type) -> set[str]:
    """The names in all methods of a class, and in the code that they lead to."""
    return in_methods(rules, [name for namespace in _namespaces(rules) for name in namespace])


def in_methods(rules: type, methods: Iterable[str]) -> set[str]:
    """The names in these methods, and in the functions, classes and other methods that they name."""
    names, namespaces = set(methods), {id(each): each for each in _namespaces(rules)}
    followed: dict[int, Any] = {}
    while True:
        named = [namespace[name] for namespace in namespaces.values() for name in names if name in namespace]
        new = {id(value): value for value in named if id(value) not in followed}
        if not new:
            return names
        followed |= new
        for value in new.values():
            for part in _parts(value):
                namespaces |= {id(each): each for each in _namespaces(part)}
                if isinstance(part, FunctionType):
                    names.update(_names(part.__code__))


def _parts(value: Any) -> list[Any]:
    """A value, and the functions that it stands for: those of a table of moves, a property or a static method."""
    if isinstance(value, dict | list | tuple):
        return [item for item in (value.values() if isinstance(value, dict) else value) if callable(item)]
    if isinstance(value, FunctionType) and value.__globals__.get("__name__", "").startswith("nbgames.rules."):
        # Our own code, as around `sample_hidden`, would lead on through every library that is loaded.
        return _parts(value.__wrapped__) if hasattr(value, "__wrapped__") else []
    if isinstance(value, property):
        return [value.fget, value.fset]
    return [value.__func__ if isinstance(value, staticmethod | classmethod) else value]


def _namespaces(value: Any) -> Iterator[Mapping[str, Any]]:
    """Where the names in a function, or those after a dot, are looked up."""
    if isinstance(value, FunctionType):
        yield value.__globals__
        for name, cell in zip(value.__code__.co_freevars, value.__closure__ or (), strict=True):
            with suppress(ValueError):  # it has no value yet
                yield {name: cell.cell_contents}
    elif isinstance(value, ModuleType):
        yield vars(value)
    elif isinstance(value, type):
        yield from (vars(owner) for owner in value.__mro__ if owner not in BoardGame.__mro__)


def _names(code: CodeType) -> Iterator[str]:
    yield from (*code.co_names, *code.co_freevars)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
