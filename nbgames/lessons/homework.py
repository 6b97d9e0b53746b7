"""A teacher's own exercise."""

import copy
import inspect
import math
from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from nbgames.lessons.checking import require_function, said, try_cases
from nbgames.lessons.exercises import Case, Fault, Judge, mismatch, plain, same_members, shown
from nbgames.lessons.verdict import Verdict
from nbgames.rules.arguments import at_most
from nbgames.rules.errors import short_repr
from nbgames.rules.game import Game

MAX_CASES = 10_000


class Exercise:
    """An exercise of your own, which gives the feedback of the lessons' `check`.

    Args:
        cases: Up to 10,000 pairs `(arguments, expected)`, simplest first. `arguments` is a tuple, or else the one
            argument; an answer gets copies. A game among them is shown when the case fails. `expected` is the right
            result, or a function of the result that returns whether it is right. That function's docstring, or the
            message of an `assert` before its `return`, tells the student what was expected.
    """

    def __init__(self, cases: Iterable[tuple[Any, Any]]) -> None:
        pairs = cases.items() if isinstance(cases, Mapping) else cases
        if isinstance(pairs, str) or not isinstance(pairs, Iterable):
            raise TypeError(f"cases must be a list of (arguments, expected) pairs, not {short_repr(cases)}")
        listed = at_most(MAX_CASES, pairs, "cases")
        self._cases = [_read_case(pair, index) for index, pair in enumerate(listed)]
        self._wants_none = all(expected is None for _, expected in listed)
        if not self._cases:
            raise ValueError("an exercise with no case would pass any answer; give at least one")

    def check(self, answer: Callable[..., Any], timeout: float = 5) -> Verdict:
        """Try a function on the cases, up to the first that it fails. Each may take `timeout` seconds."""
        require_function(answer)
        if isinstance(timeout, bool) or not isinstance(timeout, Real) or not timeout > 0:
            raise ValueError(f"timeout must be a number of seconds above 0, not {short_repr(timeout)}")
        verdict = try_cases(answer, self._cases, float(timeout), self._wants_none)
        return copy.deepcopy(verdict)  # its game may be played on

    def __repr__(self) -> str:
        return f"<Exercise with {len(self._cases):,} case{'s' * (len(self._cases) > 1)}>"


def _read_case(pair: Any, index: int) -> Case:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TypeError(
            f"cases[{index}] must be a pair (arguments, expected), such as ((game, 3), 12), not {short_repr(pair)}"
        )
    given, expected = pair
    try:
        # A move or a piece may be a named tuple, and is one argument.
        arguments = copy.deepcopy(given if type(given) is tuple else (given,))
        judge = partial(_ask, expected) if callable(expected) else _expecting(copy.deepcopy(expected))
    except TypeError as error:
        raise TypeError(f"cases[{index}] cannot be copied for each answer: {error}") from None
    game = next((each for each in arguments if isinstance(each, Game)), None)
    others = ", ".join(shown(each) for each in arguments if each is not game or game is None)
    if game is not None:
        return Case(arguments, judge, game, about="on this board" + (f" with {others}" if others else ""))
    return Case(arguments, judge, about=f"on {others}" if others else "with no arguments")


def _expecting(expected: Any) -> Judge:
    if isinstance(expected, Set):
        return same_members(set(map(plain, expected)))
    return lambda got: None if _same(got, expected) else _differs(got, expected)


def _differs(got: Any, expected: Any) -> Fault:
    if isinstance(got, Game) and isinstance(expected, Game):  # their reprs may be the same
        return Fault(f"returned:\n{got}\nexpected:\n{expected}")
    told, ours, theirs = shown(expected), plain(expected), plain(got)
    fault = mismatch(got, told)
    if isinstance(ours, tuple) and isinstance(theirs, tuple) and told.endswith("..."):
        at = next((at for at, pair in enumerate(zip(theirs, ours, strict=False)) if not _same(*pair)), None)
        if at is None:
            return Fault(f"{fault.text}\nIt has {len(theirs):,} items, not {len(ours):,}.")
        return Fault(f"{fault.text}\nItem {at} is {shown(theirs[at])}, not {shown(ours[at])}.")
    return fault


def _same(got: Any, expected: Any) -> bool:
    """Equal, but for the kind of a sequence and the rounding of floats."""
    got, expected = plain(got), plain(expected)
    if isinstance(got, tuple) and isinstance(expected, tuple):
        return len(got) == len(expected) and all(map(_same, got, expected))
    if isinstance(got, Mapping) and isinstance(expected, Mapping):
        return got.keys() == expected.keys() and all(_same(got[key], expected[key]) for key in expected)
    numbers = [each for each in (got, expected) if isinstance(each, int | float)]
    if len(numbers) == 2 and any(isinstance(each, float) for each in numbers):
        room = 2e-7 if isinstance(expected, float) else 1e-12  # the former allows for float32
        return math.isclose(got, expected, rel_tol=room, abs_tol=1e-12) or (math.isnan(got) and math.isnan(expected))
    return bool(got == expected)


def _ask(judge: Callable[[Any], Any], got: Any) -> Fault | None:
    told = (inspect.isfunction(judge) and inspect.getdoc(judge)) or "a result that this case's test accepts"
    try:
        ruling = judge(got)
    except AssertionError as error:
        return mismatch(got, str(error) or told)
    except Exception as error:
        return mismatch(got, f"{told}\nThe test raised {said(error)}")
    if ruling is None:  # a failed match gives this too, so it cannot pass
        return mismatch(got, f"{told}\nThe test returned None; to accept a result, it must return True.")
    return None if (ruling.all() if isinstance(ruling, np.ndarray) else ruling) else mismatch(got, told)
