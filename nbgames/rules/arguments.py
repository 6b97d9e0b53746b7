"""Taking in an argument that may be endless, or may be readable only once."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import islice
from typing import Any, TypeVar

T = TypeVar("T")


def too_many(limit: int, what: str) -> ValueError:
    return ValueError(f"at most {limit:,} {what} can be given; itertools.islice cuts an endless iterator short")


def at_most(limit: int, items: Iterable[T], what: str) -> list[T]:
    """The items as a list. More than `limit` of them raise `ValueError`, and the rest is never read."""
    listed = list(islice(items, limit + 1))
    if len(listed) > limit:
        raise too_many(limit, what)
    return listed


class Remembered:
    """An iterator that can be gone through again. It reads only as far as its reader, whose limit therefore holds."""

    def __init__(self, source: Iterable[Any]) -> None:
        self._source = source
        self._seen: list[Any] = []

    def __iter__(self) -> Iterator[Any]:
        yield from self._seen
        for item in self._source:
            self._seen.append(item)
            yield item
        self._source = ()  # a generator, even a spent one, cannot be pickled

    def __repr__(self) -> str:
        return "<an iterator>"


def kept(value: Any) -> Any:
    """An argument in a form that serves many games, whatever becomes of the object that was given."""
    if isinstance(value, Iterator):
        return Remembered(value)
    if isinstance(value, Remembered):
        return value
    try:
        return deepcopy(value)
    except TypeError:  # it wraps something like a generator, as a progress bar does
        return Remembered(value) if isinstance(value, Iterable) else value
