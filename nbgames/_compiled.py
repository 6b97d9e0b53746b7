"""What the code that numba compiles has in common. Importing this loads numba."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit, types
from numba.extending import intrinsic

from nbgames.running import off_the_clock

F = TypeVar("F", bound=Callable[..., Any])

# numba notices a change only in the file of the function that is called. Compiled code also draws on these.
_SOURCES = (
    "_compiled",
    "agents/tetromino/columns",
    "envs/episodes",
    "envs/**/records",
    "envs/*/compiled_rules",
    "rules/*/board",
    "rules/banana/game",
    "rules/tetromino/game",
    "rules/tetromino/well",
)
_STAMP = zlib.crc32(
    b"".join(path.read_bytes() for name in _SOURCES for path in sorted(Path(__file__).parent.glob(f"{name}.py")))
)


def compiled(function: F) -> F:
    """Compile a function on first use, and keep the machine code on disk if there is a folder to write to."""
    function.__qualname__ += f"_{_STAMP:x}"  # the cache's files are named after this
    try:
        kernel = njit(cache=True, nogil=True, error_model="numpy")(function)
    except RuntimeError:
        kernel = njit(nogil=True, error_model="numpy")(function)
    if hasattr(kernel, "compile"):  # it has none under NUMBA_DISABLE_JIT
        kernel.compile = off_the_clock()(kernel.compile)  # the first use may be within an agent's move
    return cast(F, kernel)


def inlined(function: F) -> F:
    """Compile a function into its callers, so that calling it costs nothing."""
    return cast(F, njit(forceinline=True, error_model="numpy", _nrt=False)(function))


def template(function: F) -> F:
    """Paste a function into its callers before they are compiled, so that it can be given other functions."""
    return cast(F, njit(inline="always")(function))


def _count_ones(_: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


def _leading_zeros(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctlz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


count_ones: Callable[[int], int] = intrinsic(_count_ones)
leading_zeros: Callable[[int], int] = intrinsic(_leading_zeros)


@inlined
def bit_length(number: int) -> int:
    return 64 - leading_zeros(number)


@inlined
def next_bits(states: Any, index: int) -> Any:
    """`Rng.bits` for the generator whose state is `states[index]`."""
    z = states[index] + np.uint64(0x9E3779B97F4A7C15)
    states[index] = z
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> np.uint64(31)


@inlined
def next_below(states: Any, index: int, limit: int) -> Any:
    """`Rng.below` for the generator whose state is `states[index]`."""
    return np.int64(next_bits(states, index) >> np.uint64(32)) * limit >> 32
