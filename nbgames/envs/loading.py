"""The way to the compiled code. numba is loaded only when it is needed."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any


@cache
def has_numba() -> bool:
    return find_spec("numba") is not None


@cache
def kernels(folder: str) -> Any:
    return import_module(f"nbgames.envs.{folder}.kernels")
