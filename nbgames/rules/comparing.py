"""Comparing the values that a user's class keeps, whatever their types: objects go by their fields."""

from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from itertools import chain
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from nbgames.rules.errors import RulesError
from nbgames.rules.plain import ATOMS, is_numpy, sort, without_addresses

DEEPEST = 20  # objects within objects; further ones wait their turn, since cells may link to all their neighbours

_EXACT = ATOMS - {float}  # a float may be NaN, which is not equal to itself
_TUPLES = frozenset({tuple})
_SEQUENCES = frozenset({list, tuple})


def _is_constant(kind: type) -> bool:
    """Whether a value of this type never changes, and holds nothing that could."""
    is_number = kind.__module__ == "numpy" and any(
        base.__name__ in ("number", "bool", "bool_") for base in kind.__mro__
    )
    return kind in ATOMS or kind is object or is_number or issubclass(kind, Enum | type | bytes | range | complex)


is_constant: Callable[[Any], bool] = lru_cache(maxsize=256)(_is_constant)


def are_constant(values: Collection[Any]) -> bool:
    """The same of all these values, which may be tuples of such."""
    while not ATOMS.issuperset(map(type, values)):
        if _TUPLES.issuperset(map(type, values)):
            values = list(chain.from_iterable(values))
            continue
        kinds = set(map(type, values))
        tuples = {kind for kind in kinds if kind is tuple or (issubclass(kind, tuple) and hasattr(kind, "_fields"))}
        if not all(map(is_constant, kinds - tuples)):
            return False
        values = list(chain.from_iterable(value for value in values if type(value) in tuples))
    return True


def is_hashed_by_address(value: Any) -> bool:
    kind: Any = type(value)
    return kind.__hash__ is object.__hash__


def captured(function: FunctionType, game: object) -> list[Any] | None:
    """What a function has captured, if it was made for this game. Any other function is a constant."""
    values = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # the variable has no value yet
            values.append(cell.cell_contents)
    engine = getattr(game, "__engine__", None)
    return values if any(value is game for value in values) or (engine and engine(game).has_made(function)) else None


def frozen_state(state: Mapping[str, Any], game: object = None, ordered: bool = False) -> dict[str, Hashable]:
    """Each attribute in a hashable form, which is equal for a copy of it. If `ordered`, a dict's order counts."""
    freezer, forms = _Freezer(game, ordered), {}
    for name in sorted(state):
        try:
            forms[name] = freezer.whole(state[name])
        except RecursionError:
            raise RulesError(f"self.{name} is nested too deeply to be compared; keep its parts in a list") from None
    return forms


def frozen(value: Any) -> Hashable:
    return _Freezer(None, False).whole(value)


def flat_form(items: Any) -> Hashable:
    """The frozen form of a row or a grid of whole numbers and text; `None` for any other sequence."""
    if _EXACT.issuperset(map(type, items)):
        return tuple(items)
    if _SEQUENCES.issuperset(map(type, items)) and _EXACT.issuperset(map(type, chain.from_iterable(items))):
        return tuple(map(tuple, items))
    return None


class _Freezer:
    """What a defaultdict has only been asked for does not count."""

    __slots__ = ("_depth", "_game", "_later", "_met", "_ordered")

    def __init__(self, game: object, ordered: bool) -> None:
        self._game, self._ordered, self._depth = game, ordered, 0
        self._later: list[object] = []
        self._met: dict[int, tuple[int, object]] = {}  # the object is kept, or another could be given its id

    def whole(self, value: Any) -> Hashable:
        forms = [self.freeze(value)]
        while self._later:
            forms.append(self._fields(self._later.pop()))
        return forms[0] if len(forms) == 1 else tuple(forms)

    def freeze(self, value: Any) -> Hashable:
        kind = type(value)
        if kind in ATOMS:
            return value if value == value else ("nan",)
        if kind in _SEQUENCES or kind is deque:
            return self._sequence(value)
        if kind is set or kind is frozenset:
            return frozenset(value if are_constant(value) else map(self.freeze, value))
        if isinstance(value, dict) and not getattr(value, "__dict__", None):
            return self._mapping(value)
        if is_numpy(value, "ndarray"):
            return value.shape, self._sequence(value.ravel().tolist())
        if is_numpy(value, "generic"):
            return self.freeze(float(value) if is_numpy(value, "floating") else value.item())
        if isinstance(value, Enum):
            return kind.__name__, value.name, self.freeze(value.value)
        if isinstance(value, type | ModuleType):
            return "named", value.__name__
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            return self._sequence(value)
        if is_constant(kind) or (kind is BuiltinFunctionType and isinstance(value.__self__, ModuleType)):
            constant: Hashable = value
            return constant
        return ("the game",) if value is self._game else self._object(value)

    def _sequence(self, items: Any) -> Hashable:
        return tuple(map(self.freeze, items)) if (form := flat_form(items)) is None else form

    def _mapping(self, value: dict[Any, Any]) -> Hashable:
        pairs = list(zip(self._sequence(value), self._sequence(value.values()), strict=True))  # type: ignore[call-overload]
        if (factory := int if isinstance(value, Counter) else getattr(value, "default_factory", None)) is not None:
            unset = self.freeze(factory()) if _is_harmless(factory) else object()
            pairs = [pair for pair in pairs if pair[1] != unset]
        return tuple(pairs) if self._ordered or isinstance(value, OrderedDict) else frozenset(pairs)

    def _object(self, value: Any) -> Hashable:
        if id(value) in self._met:
            return "the same as", self._met[id(value)][0]
        self._met[id(value)] = len(self._met), value
        if self._depth == DEEPEST:
            self._later.append(value)
            return "the same as", self._met[id(value)][0]
        self._depth += 1
        form = self._fields(value)
        self._depth -= 1
        if isinstance(value, Hashable) and not is_hashed_by_address(value):  # two equal values are as good as one
            del self._met[id(value)]
        return form

    def _fields(self, value: Any) -> Hashable:
        if type(value) is FunctionType:
            values = captured(value, self._game)
            return value if values is None else (value.__qualname__, value.__code__, self._sequence(values))
        try:
            recipe = value.__reduce_ex__(4)
        except TypeError:  # such as a file or a widget, which a subclass of one of the five shares with its copies
            return _Identity(value)
        if isinstance(recipe, str):
            return "named", recipe
        parts = [*recipe[1:3], *(None if items is None else list(items) for items in recipe[3:5])]
        return type(value).__name__, self._sequence(parts)


def _is_harmless(factory: Any) -> bool:
    """Whether calling a defaultdict's factory cannot draw from a game's chance."""
    return isinstance(factory, type) or (type(factory) is FunctionType and not factory.__closure__)


class _Identity:
    def __init__(self, value: object) -> None:
        self._value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Identity) and other._value is self._value

    def __hash__(self) -> int:
        return id(self._value)


def stable_text(form: Hashable) -> str:
    """A frozen form as text, which is the same in every process."""
    if type(form) is frozenset:
        return "{" + ", ".join(sorted(map(stable_text, form))) + "}"
    if isinstance(form, tuple):
        return "(" + ", ".join(map(stable_text, form)) + ")"
    if isinstance(form, CodeType):
        return form.co_name
    return repr(form) if type(form) in ATOMS else without_addresses(repr(form))


def in_order(items: Iterable[Any]) -> list[Any]:
    """The items as a list. Those of a set are sorted, since a set's own order depends on its past."""
    if not isinstance(items, set | frozenset):
        return list(items)
    # Sets and objects may sort only in part, so their fields decide the ties.
    return sort(items if are_constant(items) else sorted(items, key=lambda item: stable_text(frozen(item))))
