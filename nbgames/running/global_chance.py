"""The global generators of `random` and `numpy.random`, from which an agent draws the same numbers on every run."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

LIBRARIES = ("python", "numpy")


def generator(library: str) -> Any:
    """The hidden object whose methods are the functions of `random` or of `numpy.random`."""
    import numpy as np

    draw: Any = {"python": random.random, "numpy": np.random.random}[library]
    return draw.__self__


class GlobalChance:
    """One game's own state of both generators."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._state: tuple[Any, Any] | None = None

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Within this block the generators go on from where the last one left them. Then they are put back."""
        import numpy as np

        python_state, numpy_state = random.getstate(), np.random.get_state()
        try:
            if self._state is None:
                random.seed(self._seed)
                np.random.seed(self._seed)
            else:
                random.setstate(self._state[0])
                np.random.set_state(self._state[1])
            yield
        finally:
            self._state = random.getstate(), np.random.get_state()
            random.setstate(python_state)
            np.random.set_state(numpy_state)


class TurnChance:
    """The same for one of several agents of a game, at a tenth of the cost.

    NumPy forgets the spare of a pair of normal numbers at each change, so use it within a `GlobalChance`.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._state: tuple[Any, Any] | None = None

    @contextmanager
    def in_place(self) -> Iterator[None]:
        import numpy as np

        numpys: Any = np.random  # its stubs lack these two functions
        python_state, numpy_bits = random.getstate(), numpys.get_bit_generator()
        try:
            if self._state is None:
                random.seed(self._seed)
                numpys.set_bit_generator(np.random.MT19937(self._seed))
            else:
                random.setstate(self._state[0])
                numpys.set_bit_generator(self._state[1])
            yield
        finally:
            self._state = random.getstate(), numpys.get_bit_generator()
            random.setstate(python_state)
            numpys.set_bit_generator(numpy_bits)
