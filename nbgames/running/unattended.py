"""While a hand-in's top level runs, nobody watches. What only shows, measures or asks then ends its statement."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_unattended = ContextVar("is_unattended", default=False)


class Unattended(BaseException):
    """It is no `Exception`, so that a loop which asks until it gets a good answer ends too."""


def refuse(what: str) -> None:
    if _is_unattended.get():
        raise Unattended(f"It uses {what}")


@contextmanager
def refusing() -> Iterator[None]:
    token = _is_unattended.set(True)
    try:
        yield
    finally:
        _is_unattended.reset(token)
