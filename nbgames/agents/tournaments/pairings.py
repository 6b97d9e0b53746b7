"""Looking a tournament's games up, by their number or by the names of two entries."""

from collections.abc import Iterator, Sequence
from typing import Any, SupportsIndex, TypeVar, overload

from nbgames.agents.tournaments.table import Match
from nbgames.rules.errors import short_repr

T = TypeVar("T")


class ByPairing(Sequence[T]):
    """One item for each game. With two names, in either order, it gives the list of those entries' games."""

    def __init__(self, items: Sequence[T], matches: Sequence[Match], plural: str) -> None:
        self._items, self._plural = items, plural
        self._numbers: dict[frozenset[str], list[int]] = {}
        for number, match in enumerate(matches):
            self._numbers.setdefault(frozenset(match.seats.values()), []).append(number)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        return iter(self._items)

    @overload
    def __getitem__(self, index: SupportsIndex) -> T: ...

    @overload
    def __getitem__(self, index: slice | tuple[str, str]) -> list[T]: ...

    def __getitem__(self, index: Any) -> T | list[T]:
        if isinstance(index, slice):
            return list(self._items[index])
        if isinstance(index, SupportsIndex):
            return self._items[range(len(self))[index]]
        return [self._items[number] for number in self._numbers_of(index)]

    def _numbers_of(self, pair: object) -> list[int]:
        if not isinstance(pair, tuple) or len(pair) != 2:
            raise TypeError(f"give the names of two entries, as in {self._example()}, not {short_repr(pair)}")
        if numbers := self._numbers.get(frozenset(map(str, pair))):
            return numbers
        names = sorted(frozenset[str]().union(*self._numbers))
        if unknown := [name for name in pair if str(name) not in names]:
            raise KeyError(f"no entry is named {short_repr(unknown[0])}; the names are {short_repr(names)}")
        raise KeyError(f"{short_repr(pair[0])} has not played itself; give two names, as in {self._example()}")

    def _example(self) -> str:
        return f"{self._plural}{sorted(next(iter(self._numbers)))}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByPairing) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{self._plural} of {len(self):,} game{'s' * (len(self) != 1)}; list a pair's with {self._example()}>"
