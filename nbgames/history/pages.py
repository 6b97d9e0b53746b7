"""An immutable list that is cheap to add to."""

from collections.abc import Iterator
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T")

_PAGE = 256


class PagedList(Generic[T]):
    """A longer or a shorter one shares its full pages with this one, so neither copies the items."""

    __slots__ = ("_full", "_last")

    def __init__(self, full: tuple[tuple[T, ...], ...] = (), last: tuple[T, ...] = ()) -> None:
        self._full, self._last = full, last

    def plus(self, item: T) -> "PagedList[T]":
        last = (*self._last, item)
        return PagedList((*self._full, last)) if len(last) == _PAGE else PagedList(self._full, last)

    def first(self, count: int) -> "PagedList[T]":
        page, line = divmod(count, _PAGE)
        return PagedList(self._full[:page], self._page(page)[:line])

    def __len__(self) -> int:
        return _PAGE * len(self._full) + len(self._last)

    def __iter__(self) -> Iterator[T]:
        return chain(*self._full, self._last)

    def __getitem__(self, index: int) -> T:
        page, line = divmod(range(len(self))[index], _PAGE)
        return self._page(page)[line]

    def _page(self, number: int) -> tuple[T, ...]:
        return self._full[number] if number < len(self._full) else self._last
