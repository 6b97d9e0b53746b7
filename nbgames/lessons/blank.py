"""Whether an answer is still to be written. Its code tells that, and its results do not: `None` may be meant."""

import ast
import dis
import inspect
import textwrap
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


def _is_optimised_away(code: CodeType) -> bool:
    """Whether its source says more: `return None`, or `False` with no `return`, compiles as `pass` does."""
    try:
        source = ast.parse(textwrap.dedent(inspect.getsource(code)))
    except (OSError, SyntaxError):  # as for a function made by `exec`
        return False
    bodies = (node.body for node in source.body if isinstance(node, ast.FunctionDef))
    return not all(_says_nothing(statement) for body in bodies for statement in body)


def _says_nothing(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
        return statement.value.value is ... or isinstance(statement.value.value, str)
    return isinstance(statement, ast.Pass | ast.Raise)


def is_blank(answer: Callable[..., Any]) -> bool:
    """Whether its body is no more than a docstring, `...`, `pass` or `raise NotImplementedError`."""
    code = getattr(inspect.unwrap(answer), "__code__", None)
    if not isinstance(code, CodeType) or code.co_name == "<lambda>":
        return False
    blanks = _empty, _raises_the_class, _raises_an_instance, _raises_a_message
    return _instructions(code) in [_instructions(each.__code__) for each in blanks] and not _is_optimised_away(code)
