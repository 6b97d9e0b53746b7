"""What widgets need to know of the Jupyter kernel that they run in, if there is one."""

import asyncio
import sys
import threading
from typing import Any


def current_kernel() -> Any:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return getattr(shell, "kernel", None)


def main_loop(here: asyncio.AbstractEventLoop | None) -> asyncio.AbstractEventLoop | None:
    """This thread's loop; but on a subshell, where a button's callback may run, the loop that runs the cells."""
    is_subshell = type(threading.current_thread()).__module__.startswith("ipykernel.")
    return getattr(current_kernel().io_loop, "asyncio_loop", here) if is_subshell else here


def has_gui_loop() -> bool:
    """Whether `%gui` or `%matplotlib` has given the kernel's idle time to a toolkit such as Qt."""
    return getattr(current_kernel(), "eventloop", None) is not None
