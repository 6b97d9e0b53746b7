"""In a notebook, `exit()` and `quit()` raise nothing, and shut the kernel down. In code that we run, they raise."""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import partial

_exit_raises = ContextVar("exit_raises", default=False)


class ExitError(RuntimeError):
    """A user's code called `exit()`, `quit()` or `sys.exit()`."""


def as_error(exit_: SystemExit) -> ExitError:
    code = "" if exit_.code is None else repr(exit_.code)
    error = ExitError(f"exit({code}) would end Python itself; use return to leave a function")
    return error.with_traceback(exit_.__traceback__)


def make_exit_raise() -> None:
    """It holds for the current context, and for each copy that is made of it."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "ask_exit") and "ask_exit" not in vars(shell):
        vars(shell)["ask_exit"] = partial(_ask_exit, shell.ask_exit)  # type: ignore[union-attr]
    _exit_raises.set(True)


def _ask_exit(really: Callable[[], None]) -> None:
    if _exit_raises.get():
        sys.exit()
    really()


def is_notebooks_exit(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("IPython.core.autocall"), "ExitAutocall", ()))
