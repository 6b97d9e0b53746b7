"""Copying the attributes of a user's class, quickly, and so that every copy has the same future.

What cannot change is shared. Two names for one object stay so. A set is filled in sorted order, since the order of a
loop over it depends on how it was filled.
"""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import chain
from operator import is_
from types import CellType, FunctionType
from typing import Any

from nbgames.rules.comparing import (
    are_constant,
    captured,
    flat_form,
    frozen_state,
    in_order,
    is_constant,
    is_hashed_by_address,
)
from nbgames.rules.errors import RulesError, short_repr
from nbgames.rules.plain import ATOMS, sort

Memo = dict[Any, Any]
"""The copies so far by their originals' ids, as for `copy.deepcopy`.

Under `None` is the game that is copied, and under `"later"` the objects that have yet to be given their fields.
"""

Recipe = list[tuple[str, Callable[[Any], Any]]]
"""What copies each attribute that is not a constant."""

LONG = 64  # items

_LISTS, _DICTS = frozenset({list}), frozenset({dict})


class _UnfitError(Exception):
    """It says what is wrong with a value, and the caller knows the attribute."""


class Copier:
    """Copies the state of one class's games. It remembers what was constant last time, such as a level's walls."""

    def __init__(self) -> None:
        self._long: dict[str, Any] = {}  # a list or a tuple of constants
        self._sets: dict[str, tuple[list[Any], list[Any]]] = {}  # the members as a loop gives them, and sorted
        self._frozen_sets: dict[str, Hashable] = {}

    def copy(self, state: dict[str, Any], game: object, twin: object) -> dict[str, Any]:
        """A copy of attributes, which refers to `twin` wherever they refer to `game`."""
        if (recipe := self.recipe(state)) is not None:
            return follow(recipe, state)
        fresh = {}
        memo: Memo = {None: game, "later": [], id(game): twin}
        for name, value in state.items():
            try:
                fresh[name] = _whole(value, memo)
            except (_UnfitError, RecursionError) as error:
                reason = (
                    error
                    if isinstance(error, _UnfitError)
                    else "is nested too deeply; let its parts refer to each other by place"
                )
                raise RulesError(f"{type(game).__name__} cannot be copied: self.{name} {reason}") from None
        return fresh

    def recipe(self, state: dict[str, Any]) -> Recipe | None:
        """How to copy this state, or an equal one, with no further look at its values.

        There is none unless it is simple: constants, and lists, grids, dicts and sets of them, each with one name.
        """
        recipe: Recipe = []
        parts: list[Any] = []
        for name, value in state.items():
            if (kind := type(value)) in ATOMS or (kind is tuple and self._are_constant(name, value)):
                continue
            parts.append(value)
            if kind is list and value and type(value[0]) is list and _is_grid(value):
                recipe.append((name, _grid))
                parts += value
            elif kind is list and self._are_constant(name, value):
                recipe.append((name, list.copy))
            elif (kind is set or kind is frozenset) and (members := self._members(name, value)) is not None:
                recipe.append((name, partial(_filled, kind, members)))
            elif kind is dict and are_constant(value) and are_constant(value.values()):
                recipe.append((name, dict.copy))
            elif not is_constant(kind):
                return None
        return recipe if len(parts) < 2 or len(set(map(id, parts))) == len(parts) else None

    def _are_constant(self, name: str, items: Any) -> bool:
        """Of a long sequence, such as a log of moves, only what has been added needs a look."""
        if len(items) < LONG:
            return are_constant(items)
        known = self._long.get(name, ())
        try:
            begins_alike = items[: len(known)] == known
        except ValueError:  # it holds arrays
            return False
        if constant := are_constant(items[len(known) :] if begins_alike else items):
            self._long[name] = items[:]
        return constant

    def key(self, state: Mapping[str, Any], game: object) -> Hashable:
        """The attributes in a hashable form, as `frozen_state` gives them, but sooner."""
        forms: dict[str, Hashable] = {}
        for name, value in state.items():
            kind = type(value)
            if kind is int or kind is str:
                forms[name] = value
            elif kind is set or kind is frozenset:
                if value != (form := self._frozen_sets.get(name)):
                    if not are_constant(value):
                        break
                    form = self._frozen_sets[name] = frozenset(value)
                forms[name] = form
            elif (kind is list or kind is tuple) and (form := flat_form(value)) is not None:
                forms[name] = form
            else:
                break
        else:
            return frozenset(forms.items())
        return frozenset(frozen_state(state, game).items())

    def _members(self, name: str, value: Any) -> list[Any] | None:
        """A set's members in order, if they are all constant."""
        looped, members = self._sets.get(name) or ([], [])
        if len(looped) != len(value) or not all(map(is_, value, looped)):
            if not are_constant(value):
                return None
            members = sort(value)
            self._sets[name] = list(value), members
        return members


def follow(recipe: Recipe, state: dict[str, Any]) -> dict[str, Any]:
    fresh = state.copy()
    for name, copy_value in recipe:
        fresh[name] = copy_value(fresh[name])
    return fresh


def copy_of(value: Any) -> Any:
    """A copy of any one value, or `RulesError`."""
    return Copier().copy({"value": value}, game := object(), game)["value"]


def holds(value: Any, part: object, game: object) -> bool:
    """Whether a copy of this value would have a copy of `part` in it."""
    memo: Memo = {None: game, "later": [], id(game): game}
    with suppress(_UnfitError, RecursionError):  # the next copy refuses it
        _whole(value, memo)
    return id(part) in memo


def _whole(value: Any, memo: Memo) -> Any:
    twin = _copy(value, memo)
    while memo["later"]:
        owner, state = memo["later"].pop()
        _set_state(owner, _copy(state, memo))
    return twin


def _copy(value: Any, memo: Memo) -> Any:
    if (kind := type(value)) in ATOMS:
        return value
    if id(value) in memo:
        return memo[id(value)]
    return _COPIERS.get(kind, _object)(value, memo)


def _list(value: list[Any], memo: Memo) -> list[Any]:
    if are_constant(value):
        twin = memo[id(value)] = value.copy()
    elif _is_grid(value) or _are_records(value):
        twin = memo[id(value)] = list(map(memo.setdefault, map(id, value), map(type(value[0]).copy, value)))
    else:
        twin = memo[id(value)] = []
        twin += [_copy(item, memo) for item in value]
    return twin


def _is_grid(rows: list[Any]) -> bool:
    return _LISTS.issuperset(map(type, rows)) and ATOMS.issuperset(map(type, chain.from_iterable(rows)))


def _are_records(items: list[Any]) -> bool:
    return _DICTS.issuperset(map(type, items)) and are_constant(list(chain(*items, *map(dict.values, items))))


def _grid(rows: list[list[Any]]) -> list[list[Any]]:
    return list(map(list.copy, rows))


def _filled(kind: type, members: list[Any], _: object) -> Any:
    return kind(members)


def _tuple(value: tuple[Any, ...], memo: Memo) -> tuple[Any, ...]:
    return value if are_constant(value) else tuple([_copy(item, memo) for item in value])


def _set(value: Any, memo: Memo) -> Any:
    if are_constant(value):
        members = sort(value)
    else:
        _refuse_order_by_address(value)
        members = [_copy(member, memo) for member in in_order(value)]
    return memo.setdefault(id(value), type(value)(members))


def _refuse_order_by_address(members: Any) -> None:
    for member in members:
        if isinstance(member, tuple | frozenset):
            _refuse_order_by_address(member)
        elif is_hashed_by_address(member) and not is_constant(type(member)):
            raise _UnfitError(
                f"holds a set of {type(member).__name__} objects, which Python orders by their addresses, so that one "
                "seed would give several games; keep them in a list"
            )


def _dict(value: Any, memo: Memo) -> Any:
    twin = memo[id(value)] = value.copy()
    if type(value) is defaultdict:
        twin.default_factory = _copy(value.default_factory, memo)
    if not (are_constant(value) and are_constant(value.values())):
        twin.clear()
        for key, item in value.items():
            twin[_copy(key, memo)] = _copy(item, memo)
    return twin


def _deque(value: deque[Any], memo: Memo) -> deque[Any]:
    twin = memo[id(value)] = deque[Any](maxlen=value.maxlen)
    twin += value if are_constant(value) else [_copy(item, memo) for item in value]
    return twin


def _function(value: FunctionType, memo: Memo) -> FunctionType:
    """One that was made for the game, such as `lambda: self.gain()`, must act on the copy."""
    if not captured(value, memo[None]):
        return value
    closure = value.__closure__ or ()
    new = [cell for cell in closure if id(cell) not in memo]
    cells = tuple(memo.setdefault(id(cell), CellType()) for cell in closure)
    twin = memo[id(value)] = FunctionType(value.__code__, value.__globals__, value.__name__, None, cells)
    twin.__qualname__ = value.__qualname__
    twin.__defaults__, twin.__kwdefaults__ = _copy(value.__defaults__, memo), _copy(value.__kwdefaults__, memo)
    for cell in new:
        with suppress(ValueError):  # the variable has no value yet
            memo[id(cell)].cell_contents = _copy(cell.cell_contents, memo)
    return twin


def _object(value: Any, memo: Memo) -> Any:
    """By the protocol of `copy.deepcopy`, which would itself leave the sets and functions within as they are."""
    if is_constant(type(value)):
        return value
    if hasattr(type(value), "__deepcopy__"):
        return deepcopy(value, memo)
    try:
        recipe = value.__reduce_ex__(4)
    except TypeError:
        raise _UnfitError(
            f"holds {short_repr(value)}, of the type {type(value).__name__}; keep plain data there, such as a list"
        ) from None
    if isinstance(recipe, str):
        return value
    memo[id(recipe)] = recipe  # its parts must live, or others could be given their ids
    make, arguments, *rest = recipe
    state, items, pairs = (*rest, None, None, None)[:3]
    twin = memo[id(value)] = make(*_copy(arguments, memo))
    if state is not None and (is_hashed_by_address(value) or not isinstance(value, Hashable)):
        memo["later"].append((twin, state))  # or cells that link to their neighbours would nest without limit
    elif state is not None:
        _set_state(twin, _copy(state, memo))
    for item in items or ():
        twin.append(_copy(item, memo))
    for key, item in pairs or ():
        twin[_copy(key, memo)] = _copy(item, memo)
    return twin


def _set_state(twin: Any, state: Any) -> None:
    if hasattr(type(twin), "__setstate__"):
        twin.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    if attributes:
        vars(twin).update(attributes)
    for name, value in slots.items():
        object.__setattr__(twin, name, value)


_COPIERS: dict[type, Callable[[Any, Memo], Any]] = {
    list: _list,
    tuple: _tuple,
    set: _set,
    frozenset: _set,
    deque: _deque,
    FunctionType: _function,
    **dict.fromkeys((dict, defaultdict, Counter, OrderedDict), _dict),
}
