"""A growing list that the copies of a game can share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T")

_PAGE = 128


@dataclass(frozen=True)
class Log(Generic[T]):
    """Immutable, like a tuple, but a longer one shares its full pages with this one.

    A history keeps thousands of copies of a game. With a tuple in each, its memory would grow with the square of time.
    """

    _pages: tuple[tuple[T, ...], ...] = ()
    _rest: tuple[T, ...] = ()

    def plus(self, items: Iterable[T]) -> "Log[T]":
        rest = (*self._rest, *items)
        full = len(rest) - len(rest) % _PAGE
        return Log(self._pages + tuple(rest[first : first + _PAGE] for first in range(0, full, _PAGE)), rest[full:])

    def __len__(self) -> int:
        return _PAGE * len(self._pages) + len(self._rest)

    def __iter__(self) -> Iterator[T]:
        return chain(*self._pages, self._rest)

    def __getitem__(self, part: slice) -> list[T]:
        places = (divmod(index, _PAGE) for index in range(len(self))[part])
        return [(self._pages[page] if page < len(self._pages) else self._rest)[line] for page, line in places]
