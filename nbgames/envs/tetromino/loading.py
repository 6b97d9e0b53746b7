"""The way to the compiled code."""

from functools import cache
from importlib.util import find_spec
from typing import Any

from nbgames._extras import require


@cache
def has_numba() -> bool:
    return find_spec("numba") is not None


@cache
def kernels() -> Any:
    """The compiled loops. numba is loaded only when they are needed."""
    require("numba", 'Stepping many tetromino games at once, unless with vectorization_mode="sync",')
    from nbgames.envs.tetromino import kernels

    return kernels
