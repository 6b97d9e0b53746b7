"""The plain data that a user's class keeps in its attributes, and its form in JSON.

In JSON a container is a list that starts with its kind, such as `["tuple", 1, 2]`. Mutable ones are numbered as they
begin, so that `["same", 0]` can say that two places hold one list.
"""

import math
import re
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable, Mapping
from typing import Any

from nbgames.rules.errors import short_repr
from nbgames.rules.fields import Field

MAX_DEPTH = 12
KINDS = "numbers, text, lists, tuples, sets, dicts, deques and NumPy arrays"

ATOMS = frozenset({type(None), bool, int, float, str})
_FROZEN: dict[str, Any] = {"tuple": tuple, "frozenset": frozenset}
_MUTABLE: dict[str, Any] = {kind.__name__: kind for kind in (list, set, deque, dict, Counter, OrderedDict, defaultdict)}
_FACTORIES: dict[str, Any] = {kind.__name__: kind for kind in (int, float, bool, str, list, set, dict, deque)}
_CONTAINERS = (*_FROZEN.values(), *_MUTABLE.values())
_ADDRESS = re.compile(r" at 0x\w+")
_DTYPE = re.compile(r"[<>|][biufU]\d{1,2}|\|O")


def is_numpy(value: Any, kind: str) -> bool:
    return "numpy" in sys.modules and isinstance(value, getattr(sys.modules["numpy"], kind))


def is_container(value: Any) -> bool:
    return isinstance(value, _CONTAINERS) or is_numpy(value, "ndarray")


def unwrapped(value: Any) -> Any:
    """A NumPy number or text as Python's own."""
    return value.item() if type(value) not in ATOMS and is_numpy(value, "generic") else value


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("", text)


def sort(items: Iterable[Any]) -> list[Any]:
    """By size, or by their text if they cannot be compared. What a seed deals depends on this order."""
    try:
        return sorted(items)
    except TypeError:
        return sorted(items, key=lambda item: without_addresses(repr(item)))


def write(state: Mapping[str, Any], random: object = None) -> tuple[dict[str, Any], list[str]]:
    """The attributes that are plain data as JSON data, and what is wrong with each of the rest.

    `random` is the game's own `self.random`, which an attribute may hold.
    """
    numbers: dict[int, int] = {}
    written, faults = {}, []
    for name in sorted(state):
        before = dict(numbers)
        try:
            written[name] = _written(state[name], numbers, 0, random)
        except ValueError as error:
            faults.append(f"self.{name} {error}")
            numbers = before
    return written, faults


def _written(value: Any, numbers: dict[int, int], depth: int, random: object) -> Any:
    kind = type(value)
    if kind in ATOMS:
        return ["float", str(value)] if kind is float and not math.isfinite(value) else value
    if kind is type(random) and value == random:
        return ["random"]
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
    return [*head, *(_written(item, numbers, depth + 1, random) for item in items_of(value))]


def _head(value: Any) -> list[Any] | None:
    """A container's kind, and what else is needed to make an empty one."""
    kind = type(value)
    if kind is deque:
        return ["deque", value.maxlen]
    if kind is defaultdict:
        factory = value.default_factory
        return ["defaultdict", factory.__name__] if factory in _FACTORIES.values() else None
    # A subclass of the array, such as a masked one or a matrix, is more than its values.
    if (is_numpy(value, "ndarray") and kind.__name__ == "ndarray") or is_numpy(value, "generic"):
        name = "array" if is_numpy(value, "ndarray") else "scalar"
        return [name, value.dtype.str, list(value.shape)] if _DTYPE.fullmatch(value.dtype.str) else None
    return [kind.__name__] if kind in _CONTAINERS or kind is range else None


def items_of(value: Any) -> Iterable[Any]:
    if isinstance(value, dict):
        return (part for pair in value.items() for part in pair)
    if isinstance(value, range):
        return value.start, value.stop, value.step
    if isinstance(value, set | frozenset):
        return sort(value)
    items: Iterable[Any] = value.ravel().tolist() if hasattr(value, "ravel") else value
    return items


def read(saved: Field, random: object = None) -> dict[str, Any]:
    """The attributes that `write` wrote."""
    made: list[Any] = []
    return {name: _read(saved[name], made, random) for name in sorted(saved.names())}


def _read(saved: Field, made: list[Any], random: object) -> Any:
    if type(saved.value) is float and not math.isfinite(saved.value):
        saved.fail(f"{saved.value} is not JSON")
    if type(saved.value) in ATOMS:
        return saved.value
    if saved.value == ["random"] and random is not None:
        return random
    head, *parts = saved.items(1, sys.maxsize)
    kind = head.one_of([*_MUTABLE, *_FROZEN, "array", "scalar", "range", "float", "same"])
    with saved.blame(OverflowError):
        if kind == "float":
            return float(saved.items(2, 2)[1].one_of(("inf", "-inf", "nan")))
        if kind == "same":
            return made[saved.items(2, 2)[1].integer(0, len(made) - 1)]
        if kind in ("array", "scalar"):
            return _read_array(saved, made, random) if kind == "array" else _read_array(saved, [], random)[()]
        if kind not in _MUTABLE:
            items = [_read(part, made, random) for part in parts]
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
        _fill(value, [_read(part, made, random) for part in parts])
        return value


def _fill(container: Any, items: list[Any]) -> None:
    if isinstance(container, dict):
        for key, item in zip(items[::2], items[1::2], strict=True):
            container[key] = item
    elif isinstance(container, set):
        container.update(items)
    else:
        container.extend(items)


def _read_array(saved: Field, made: list[Any], random: object) -> Any:
    import numpy as np

    _, dtype, shape, *parts = saved.items(3, sys.maxsize)
    if not _DTYPE.fullmatch(dtype.text()):
        dtype.fail(f"expected a type of numbers or text, such as '<i8', found {short_repr(dtype.value)}")
    flat = np.empty(len(parts), dtype.text())
    made.append(array := flat.reshape([length.integer() for length in shape.items(0, 32)]))
    for index, part in enumerate(parts):
        flat[index] = _read(part, made, random)
    return array
