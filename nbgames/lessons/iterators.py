"""Iterators in a case or in a result, which can be read only once."""

import copy
from collections.abc import Callable, Iterator
from typing import Any

_CONTAINERS = (list, tuple, set, frozenset, dict)


def replace_iterators(value: Any, replace: Callable[[Any], Any], kind: type = Iterator) -> Any:
    """`value`, or a copy of it with `replace(iterator)` for each iterator of this kind, however deeply it is nested."""
    if not isinstance(value, (*_CONTAINERS, kind)):
        return value
    replaced: dict[int, Any] = {}
    waiting, seen = [value], set()
    while waiting:
        if id(each := waiting.pop()) in seen:
            continue
        seen.add(id(each))
        if isinstance(each, kind):
            replaced[id(each)] = replace(each)
        else:
            parts: Any = each.values() if isinstance(each, dict) else each
            # Asking for each type only once keeps a long list of numbers quick.
            if deeper := {type_ for type_ in set(map(type, parts)) if issubclass(type_, (kind, *_CONTAINERS))}:
                waiting += [part for part in parts if type(part) in deeper]
    return copy.deepcopy(value, replaced) if replaced else value
