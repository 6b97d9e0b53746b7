"""The way to the compiled code."""

from functools import cache
from typing import Any

from nbgames._extras import require


@cache
def kernels() -> Any:
    """The compiled loops. numba is loaded only when they are needed."""
    require("numba", "Stepping tetromino games by placement, or many at once,")
    from nbgames.envs.tetromino import kernels

    return kernels
