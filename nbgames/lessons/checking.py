"""Trying an answer on an exercise's cases, ours or a teacher's own."""

import copy
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from typing import Any
from weakref import WeakKeyDictionary

from nbgames._extras import IN_BROWSER
from nbgames.lessons.attempt import Attempt, OverrunError
from nbgames.lessons.blank import is_blank
from nbgames.lessons.exercises import LESSONS, Case, Cases, Fault, shown
from nbgames.lessons.streams import MAX_PRINTED, Limited, kept_stderr
from nbgames.lessons.verdict import Verdict
from nbgames.rules.errors import short_repr

SECONDS = 30 if IN_BROWSER else 10  # for each case of the lessons' exercises

_passed: WeakKeyDictionary[Any, bool] = WeakKeyDictionary()  # by the latest check of each function


def _from_lessons(table: str) -> dict[str, Any]:
    modules = (import_module(f"nbgames.lessons.exercises.{lesson}") for lesson in LESSONS)
    return {name: entry for module in modules for name, entry in getattr(module, table, {}).items()}


def all_exercises() -> dict[str, Cases]:
    """Each exercise by the name of its function, in the order of the lessons' numbers."""
    return _from_lessons("EXERCISES")


def require_function(answer: Any) -> None:
    if not callable(answer):
        raise TypeError(f"check takes the function itself, as in check(column_heights), not {short_repr(answer)}")


def _entry_of(answer: Any, table: dict[str, Any], what: str) -> Any:
    require_function(answer)
    if (name := getattr(answer, "__name__", None)) not in table:
        raise ValueError(f"no {what} is called {short_repr(name)}; keep the function's name: {', '.join(table)}")
    return table[name]


def check(answer: Callable[..., Any]) -> Verdict:
    """Try a function on the cases of the exercise that has its name, simplest first, up to the first that it fails.

    An error in the function becomes part of the verdict, and so does a loop that never ends. So a wrong answer never
    stops a notebook. Its warnings, and what it writes to stderr, are shown in the verdict and change nothing else.
    """
    verdict = try_cases(answer, _entry_of(answer, all_exercises(), "exercise")(), SECONDS)
    with suppress(TypeError):  # not all that can be called has weak references
        _passed[answer] = bool(verdict)
    return verdict


def working(answer: Callable[..., Any]) -> Callable[..., Any]:
    """`answer` if it passes its `check`, and otherwise the lesson's own, so that the cells after it can run."""
    ours: Callable[..., Any] = _entry_of(answer, _from_lessons("REFERENCES"), "exercise with a stand-in")
    if _passed[answer] if answer in _passed else check(answer):
        return answer
    print(f"Until your {answer.__name__} passes its check, this uses ours.")
    return ours


def try_cases(answer: Callable[..., Any], cases: Iterable[Case], seconds: float) -> Verdict:
    name = getattr(answer, "__name__", "<lambda>").replace("<lambda>", "Your function")
    if is_blank(answer):
        return Verdict("unsolved", f"{name} returns nothing so far. Write its body, then run this cell again.")
    with kept_stderr() as stderr:
        verdict = _up_to_a_fault(name, answer, cases, seconds)
    if warned := stderr.getvalue().strip():
        return replace(verdict, message=f"{verdict.message}\nThese warnings do not count against it:\n{warned}")
    return verdict


def _up_to_a_fault(name: str, answer: Callable[..., Any], cases: Iterable[Case], seconds: float) -> Verdict:
    printed, passed = Limited(sys.stdout, MAX_PRINTED), 0
    for case in cases:
        attempt = Attempt(answer, copy.deepcopy(case.arguments), case.seconds or seconds, printed)
        if attempt.error is not None:
            return _failure(name, case, passed, _described(attempt))
        if fault := _judged(case, attempt.result):
            if attempt.result is None and attempt.has_printed:
                advice = "It prints, but returns nothing. Use return, not print, to hand a result back."
                fault = fault._replace(text=f"{fault.text}\n{advice}")
            return _failure(name, case, passed, fault)
        passed += 1
    return Verdict("passed", f"{name} passed {'its check' if passed == 1 else f'all {passed} cases'}.")


def _judged(case: Case, got: Any) -> Fault | None:
    try:
        return case.judge(got)
    except Exception as error:  # an answer of quite another kind than was asked for
        return Fault(f"returned: {shown(got)}\nwhich cannot be used: {said(error)}")


def said(error: BaseException) -> str:
    return f"{type(error).__name__}: {str(error)[:500]}".removesuffix(": ")


def _described(attempt: Attempt) -> Fault:
    assert attempt.error is not None
    is_stopped = isinstance(attempt.error, OverrunError)
    what = f"stopped:  {attempt.error}" if is_stopped else f"raised:   {said(attempt.error)}"
    where = f"\nat:       {attempt.line}" if attempt.line else ""
    return Fault(what + where + ("" if attempt.has_ended else "\nIt still runs. To end it, restart the kernel."))


def _failure(name: str, case: Case, passed: int, fault: Fault) -> Verdict:
    game, marks = (case.game, case.marks) if fault.game is None else (fault.game, None)
    before = f"passed {passed} {'case' if passed == 1 else 'cases'}, but " if passed else ""
    return Verdict("failed", f"{name} {before}fails {case.about}.\n{fault.text}", game, marks)
