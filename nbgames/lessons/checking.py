"""Trying an exercise's answer, and showing where it fails."""

import copy
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from importlib import import_module
from typing import Any, Literal

from nbgames import pictures
from nbgames.lessons.exercises import LESSONS, Case, Cases, Fault, shown
from nbgames.rules.errors import short_repr
from nbgames.rules.game import Game

_LOOKS = {
    "passed": ("#2e9e5b", "Correct."),
    "failed": ("#d9453d", "Not yet."),
    "unsolved": ("#8a8f98", "Your turn."),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check` found. It is true if the answer passed, and a notebook shows it with its board.

    Attributes:
        status: `"passed"`, `"failed"`, or `"unsolved"` while the function returns nothing.
        message: What was tried, and what went wrong.
        game: The position on which the answer failed, if the exercise is about one.
    """

    status: Literal["passed", "failed", "unsolved"]
    message: str
    game: Game | None = None
    _marks: Any = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        return f"{_LOOKS[self.status][1]} {self.message}" + ("" if self.game is None else f"\n{self.game}")

    def _repr_html_(self) -> str:
        color, heading = _LOOKS[self.status]
        picture = ""
        if self.game is not None:
            source = pictures.data_url(pictures.png(self.game.to_image(self._marks)))
            picture = f'<img alt="The board on which it fails" height="380" style="height: 380px" src="{source}">'
        first, *rest = map(escape, self.message.splitlines())
        lines = "".join(f'<div style="font-family: monospace; white-space: pre-wrap">{line}</div>' for line in rest)
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="border-left: 4px solid {color}; padding: 4px 12px">'
            f"<p><b>{heading}</b> {first}</p>{lines}{picture}</div>"
        )


def all_exercises() -> dict[str, Cases]:
    """Each exercise by the name of its function, in the course's order."""
    modules = (import_module(f"nbgames.lessons.exercises.{lesson}") for lesson in LESSONS)
    return {name: cases for module in modules for name, cases in module.EXERCISES.items()}


def check(answer: Callable[..., Any]) -> Verdict:
    """Try a function on the cases of the exercise that has its name, simplest first, up to the first that it fails.

    An error in the function becomes part of the verdict, so a wrong answer never stops a notebook.
    """
    if not callable(answer):
        raise TypeError(f"check takes the function itself, as in check(column_heights), not {short_repr(answer)}")
    name, exercises = getattr(answer, "__name__", None), all_exercises()
    if name not in exercises:
        raise ValueError(f"no exercise is called {short_repr(name)}; keep the function's name: {', '.join(exercises)}")
    passed = 0
    for case in exercises[name]():
        try:
            got = answer(*copy.deepcopy(case.arguments))
        except Exception as error:
            return _failure(name, case, passed, Fault(_described(error)))
        if got is None and not passed:
            return Verdict("unsolved", f"{name} returns nothing so far. Write its body, then run this cell again.")
        if fault := _judged(case, got):
            return _failure(name, case, passed, fault)
        passed += 1
    return Verdict("passed", f"{name} passed {'its check' if passed == 1 else f'all {passed} cases'}.")


def _judged(case: Case, got: Any) -> Fault | None:
    try:
        return case.judge(got)
    except (TypeError, ValueError) as error:  # an answer of quite another kind than was asked for
        return Fault(f"returned: {shown(got)}\nwhich cannot be used: {error}")


def _described(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename and frame.line]
    return f"raised:   {type(error).__name__}: {error}" + (f"\nat:       {own[-1].line}" if own else "")


def _failure(name: str, case: Case, passed: int, fault: Fault) -> Verdict:
    game, marks = (case.game, case.marks) if fault.game is None else (fault.game, None)
    before = f"passed {passed} {'case' if passed == 1 else 'cases'}, but " if passed else ""
    return Verdict("failed", f"{name} {before}fails {case.about}.\n{fault.text}", game, marks)
