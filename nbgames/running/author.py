"""Calling into a game whose methods a user has written, and which may therefore loop for ever, exit or print."""

import inspect
import os
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import CodeType, FrameType
from typing import TypeVar

from nbgames.running.inline import TooSlow, run

T = TypeVar("T")

SECONDS = 5.0  # for one call of one method

_OURS = f"{Path(__file__).parents[1]}{os.sep}"
_RULES = f"{_OURS}rules{os.sep}"
_WITHOUT_A_DEFAULT = ("tick", "draw")


def limited(rules: type, work: Callable[[], T], output: Callable[[str], object] | None = None) -> T:
    """Call `work`, in which no one call of a user's method of `rules` may take over `SECONDS`.

    The work as a whole has no limit, so a long search or a long wait is left alone. `output` gets what is
    printed. A built-in game has no such method, and pays nothing.
    """
    if not (methods := _methods(rules)):
        return work()
    try:
        return run(work, seconds=SECONDS, timed=partial(_is_authors, methods), output=output)
    except TooSlow as error:
        codes = (frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__))
        if name := next((methods[code] for code in codes if code in methods), None):
            error.args = (f"{name} was stopped after {SECONDS:g} s. Is there a loop in it that never ends?",)
        raise


def muted(rules: type, work: Callable[[], T]) -> T:
    """As `limited`, for work that is no move of the live game. What the methods print is dropped."""
    return limited(rules, work, output=len)


def is_in_method(rules: type) -> bool:
    """Whether this thread is within a user's method of `rules` just now."""
    methods = _methods(rules)
    return bool(methods) and any(_is_authors(methods, frame) for frame, _ in traceback.walk_stack(sys._getframe()))


def _is_authors(methods: dict[CodeType, str], frame: FrameType) -> bool:
    """Whether it is one of the methods, or other code that the rules run, such as a generator that `actions` gave."""
    if frame.f_code in methods:
        return True
    caller = frame.f_back
    by_rules = caller is not None and caller.f_code.co_filename.startswith(_RULES)
    return by_rules and not frame.f_code.co_filename.startswith(_OURS)


def _methods(rules: type) -> dict[CodeType, str]:
    """The names of a user's methods that the library calls, by their code.

    Any other method counts only as part of these, since an agent may think in one for as long as it likes.
    Nothing is cached, because a notebook can replace a method at any time.
    """
    if rules.__module__.startswith("nbgames."):
        return {}
    found, ours = {}, [cls for cls in rules.__mro__ if cls.__module__.startswith("nbgames.")]
    for cls in set(rules.__mro__) - {*ours, object}:
        for name, member in vars(cls).items():
            function = member.fget if isinstance(member, property) else member
            if inspect.isfunction(function) and (hasattr(ours[0], name) or name in _WITHOUT_A_DEFAULT):
                code = getattr(inspect.unwrap(function), "__code__", function.__code__)
                found[code] = f"{rules.__name__}.{name}"
    return found
