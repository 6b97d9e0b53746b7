"""The way to the compiled code. numba is loaded only when it is needed, which counts towards no agent's time limit."""

from functools import cache
from importlib import import_module
from typing import Any

from nbgames.running import off_the_clock


@cache
@off_the_clock()
def has_numba() -> bool:
    """One that fails to import, as it does beside too new a NumPy, counts as absent."""
    try:
        import_module("numba")
    except Exception:
        return False
    return True


@cache
@off_the_clock()
def kernels(folder: str) -> Any:
    return import_module(f"nbgames.envs.{folder}.kernels")
