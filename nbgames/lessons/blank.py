"""Whether an answer is still to be written. Its code tells that, and its results do not: `None` may be meant."""

import dis
import inspect
from collections.abc import Callable
from types import CodeType
from typing import Any


def _empty() -> None: ...


def _raises_the_class() -> None:
    raise NotImplementedError


def _raises_an_instance() -> None:
    raise NotImplementedError()


def _raises_a_message() -> None:
    raise NotImplementedError("any text")


def _instructions(code: CodeType) -> list[tuple[str, Any]]:
    return [
        (step.opname, "" if step.opname == "LOAD_CONST" and isinstance(step.argval, str) else step.argval)
        for step in dis.get_instructions(code)
        if step.opname != "NOP"
    ]


def is_blank(answer: Callable[..., Any]) -> bool:
    """Whether its body is no more than a docstring, `...`, `pass` or `raise NotImplementedError`."""
    code = getattr(inspect.unwrap(answer), "__code__", None)
    blanks = _empty, _raises_the_class, _raises_an_instance, _raises_a_message
    return isinstance(code, CodeType) and _instructions(code) in [_instructions(each.__code__) for each in blanks]
