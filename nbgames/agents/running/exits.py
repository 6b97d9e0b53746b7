"""In a notebook, `exit()` and `quit()` raise nothing, and shut the kernel down. In an agent they are `sys.exit()`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial

_in_agent = ContextVar("in_agent", default=False)


@contextmanager
def exit_raises() -> Iterator[None]:
    """It holds within this block, and in each copy that is made of its context."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "ask_exit") and "ask_exit" not in vars(shell):
        vars(shell)["ask_exit"] = partial(_ask_exit, shell.ask_exit)  # type: ignore[union-attr]
    token = _in_agent.set(True)
    try:
        yield
    finally:
        _in_agent.reset(token)


def _ask_exit(really: Callable[[], None]) -> None:
    if _in_agent.get():
        sys.exit()
    really()


def is_notebooks_exit(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("IPython.core.autocall"), "ExitAutocall", ()))
