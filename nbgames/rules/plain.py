"""The plain data that a user's class keeps in its attributes: copying it, and its form in JSON.

In JSON a container is a list that starts with its kind, such as `["tuple", 1, 2]`. Mutable ones are numbered as they
begin, so that `["same", 0]` can say that two places hold one list.
"""

import math
import re
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Hashable, Iterable
from copy import deepcopy
from typing import Any

from nbgames.rules.errors import short_repr
from nbgames.rules.fields import Field

MAX_DEPTH = 12
KINDS = "numbers, text, lists, tuples, sets, dicts, deques and NumPy arrays"

_ATOMS = frozenset({type(None), bool, int, float, str})
_EXACT = _ATOMS - {float}  # a float may be NaN, which is not equal to itself
_FROZEN: dict[str, Any] = {"tuple": tuple, "frozenset": frozenset}
_MUTABLE: dict[str, Any] = {kind.__name__: kind for kind in (list, set, deque, dict, Counter, OrderedDict, defaultdict)}
_FACTORIES: dict[str, Any] = {kind.__name__: kind for kind in (int, float, bool, str, list, set, dict, deque)}
_CONTAINERS = (*_FROZEN.values(), *_MUTABLE.values())
_DTYPE = re.compile(r"[<>|][biufU]\d{1,2}|\|O")


def _is_numpy(value: Any, kind: str) -> bool:
    return "numpy" in sys.modules and isinstance(value, getattr(sys.modules["numpy"], kind))


def is_container(value: Any) -> bool:
    return isinstance(value, _CONTAINERS) or _is_numpy(value, "ndarray")


def unwrapped(value: Any) -> Any:
    """A NumPy number or text as Python's own."""
    return value.item() if type(value) not in _ATOMS and _is_numpy(value, "generic") else value


def in_order(items: Iterable[Any]) -> list[Any]:
    """The items as a list. Those of a set are sorted, since a set's own order depends on its past."""
    if not isinstance(items, set | frozenset):
        return list(items)
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=repr)


def copy(state: dict[str, Any]) -> dict[str, Any]:
    """A deep copy of attributes, with its sets in order."""
    twin = deepcopy(state)
    order_sets(twin)
    return twin


def order_sets(state: dict[str, Any]) -> None:
    """Fill each set anew, so that a loop over it goes the same way in a game, in its copy and in its replay."""
    seen, waiting = set(), list(state.values())
    for value in waiting:
        if type(value) in _ATOMS or id(value) in seen:
            continue
        seen.add(id(value))
        if isinstance(value, set):
            items = in_order(value)
            value.clear()
            value.update(items)
        elif isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, list | tuple | deque) and not _ATOMS.issuperset(map(type, value)):
            waiting += value


def write(state: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The attributes that are plain data as JSON data, and what is wrong with each of the rest."""
    numbers: dict[int, int] = {}
    written, faults = {}, []
    for name in sorted(state):
        before = dict(numbers)
        try:
            written[name] = _written(state[name], numbers, 0)
        except ValueError as error:
            faults.append(f"self.{name} {error}")
            numbers = before
    return written, faults


def _written(value: Any, numbers: dict[int, int], depth: int) -> Any:
    kind = type(value)
    if kind in _ATOMS:
        return ["float", str(value)] if kind is float and not math.isfinite(value) else value
    if id(value) in numbers:
        return ["same", numbers[id(value)]]
    if (head := _head(value)) is None:
        if kind is defaultdict:
            raise ValueError(f"holds a defaultdict whose default is not one of {', '.join(_FACTORIES)}")
        raise ValueError(
            f"holds {short_repr(value)}, of the type {kind.__name__}, but a game's state is made of {KINDS}"
        )
    if depth == MAX_DEPTH:
        raise ValueError(f"is nested more than {MAX_DEPTH} levels deep")
    if head[0] in (*_MUTABLE, "array"):
        numbers[id(value)] = len(numbers)
    return [*head, *(_written(item, numbers, depth + 1) for item in _items(value))]


def comparable(value: Any, depth: int = 0) -> Any:
    """A form of any value that is equal for a copy of it. What a defaultdict has only been asked for does not count."""
    value = unwrapped(value)
    if type(value) in _ATOMS:
        return value if value == value else "nan"
    if depth > MAX_DEPTH:
        return None
    if isinstance(value, dict):
        unset = [factory()] if (factory := getattr(value, "default_factory", None)) else []
        pairs = ((comparable(key, depth + 1), comparable(item, depth + 1)) for key, item in value.items())
        return {repr(key): item for key, item in pairs if item not in map(comparable, unset)}
    if is_container(value):
        return [getattr(value, "shape", None), *(comparable(item, depth + 1) for item in _items(value))]
    return (
        comparable(getattr(value, "__dict__", {}), depth + 1) if repr(value) == object.__repr__(value) else repr(value)
    )


def frozen(value: Any, depth: int = 0) -> Hashable:
    """What `comparable` is, but hashable, and quick for plain data."""
    kind = type(value)
    if kind in _ATOMS:
        return value if value == value else "nan"
    if depth > MAX_DEPTH:
        return None
    if isinstance(value, set | frozenset):
        return frozenset(value)
    if isinstance(value, list | tuple | deque):
        return tuple(value if _EXACT.issuperset(map(type, value)) else [frozen(item, depth + 1) for item in value])
    if isinstance(value, dict):
        pairs = [(key, frozen(item, depth + 1)) for key, item in value.items()]
        if (factory := int if kind is Counter else getattr(value, "default_factory", None)) is not None:
            unset = frozen(factory())
            pairs = [pair for pair in pairs if pair[1] != unset]
        return tuple(pairs) if kind is OrderedDict else frozenset(pairs)
    if _is_numpy(value, "ndarray"):
        return value.shape, frozen(value.ravel().tolist(), depth + 1)
    if _is_numpy(value, "floating"):
        return frozen(float(value))
    return unwrapped(value) if _is_numpy(value, "generic") else repr(comparable(value, depth))


def _head(value: Any) -> list[Any] | None:
    """A container's kind, and what else is needed to make an empty one."""
    kind = type(value)
    if kind is deque:
        return ["deque", value.maxlen]
    if kind is defaultdict:
        factory = value.default_factory
        return ["defaultdict", factory.__name__] if factory in _FACTORIES.values() else None
    if _is_numpy(value, "ndarray") or _is_numpy(value, "generic"):
        name = "array" if _is_numpy(value, "ndarray") else "scalar"
        return [name, value.dtype.str, list(value.shape)] if _DTYPE.fullmatch(value.dtype.str) else None
    return [kind.__name__] if kind in _CONTAINERS or kind is range else None


def _items(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return (part for pair in value.items() for part in pair)
    if isinstance(value, range):
        return value.start, value.stop, value.step
    return in_order(value.ravel().tolist() if hasattr(value, "ravel") else value)


def read(saved: Field) -> dict[str, Any]:
    """The attributes that `write` wrote."""
    made: list[Any] = []
    return {name: _read(saved[name], made) for name in sorted(saved.names())}


def _read(saved: Field, made: list[Any]) -> Any:
    if type(saved.value) is float and not math.isfinite(saved.value):
        saved.fail(f"{saved.value} is not JSON")
    if type(saved.value) in _ATOMS:
        return saved.value
    head, *parts = saved.items(1, sys.maxsize)
    kind = head.one_of([*_MUTABLE, *_FROZEN, "array", "scalar", "range", "float", "same"])
    with saved.blame(OverflowError):
        if kind == "float":
            return float(saved.items(2, 2)[1].one_of(("inf", "-inf", "nan")))
        if kind == "same":
            return made[saved.items(2, 2)[1].integer(0, len(made) - 1)]
        if kind in ("array", "scalar"):
            return _read_array(saved, made) if kind == "array" else _read_array(saved, [])[()]
        if kind not in _MUTABLE:
            items = [_read(part, made) for part in parts]
            return range(*items) if kind == "range" else _FROZEN[kind](items)
        value: Any
        if kind in ("deque", "defaultdict"):
            setting, *parts = parts
            value = (
                deque(maxlen=setting.value) if kind == "deque" else defaultdict(_FACTORIES[setting.one_of(_FACTORIES)])
            )
        else:
            value = _MUTABLE[kind]()
        made.append(value)
        _fill(value, [_read(part, made) for part in parts])
        return value


def _fill(container: Any, items: list[Any]) -> None:
    if isinstance(container, dict):
        for key, item in zip(items[::2], items[1::2], strict=True):
            container[key] = item
    elif isinstance(container, set):
        container.update(items)
    else:
        container.extend(items)


def _read_array(saved: Field, made: list[Any]) -> Any:
    import numpy as np

    _, dtype, shape, *parts = saved.items(3, sys.maxsize)
    if not _DTYPE.fullmatch(dtype.text()):
        dtype.fail(f"expected a type of numbers or text, such as '<i8', found {short_repr(dtype.value)}")
    flat = np.empty(len(parts), dtype.text())
    made.append(array := flat.reshape([length.integer() for length in shape.items(0, 32)]))
    for index, part in enumerate(parts):
        flat[index] = _read(part, made)
    return array
