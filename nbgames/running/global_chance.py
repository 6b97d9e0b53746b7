"""The global generators of `random` and `numpy.random`, from which an agent draws the same numbers on every run."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

LIBRARIES = ("python", "numpy")

_spare_bits: list[Any] = []  # a new generator of NumPy's takes as long as a quick move


@cache  # before an agent's `random.seed = 1` can spoil anything
def generator(library: str) -> Any:
    """The hidden object whose methods are the functions of `random` or of `numpy.random`."""
    return import_module({"python": "random", "numpy": "numpy.random"}[library]).random.__self__


def seed_both(seed: int) -> None:
    for library in LIBRARIES:
        generator(library).seed(seed)


def _state() -> tuple[Any, Any]:
    return generator("python").getstate(), generator("numpy").get_state()


def _set_state(state: tuple[Any, Any]) -> None:
    python_state, numpy_state = state
    generator("python").setstate(python_state)
    if isinstance(numpy_state, tuple):  # NumPy reads a list ten times as fast as its own array
        numpy_state = numpy_state[0], numpy_state[1].tolist(), *numpy_state[2:]
    generator("numpy").set_state(numpy_state)


class GlobalChance:
    """One game's own state of both generators."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._state: tuple[Any, Any] | None = None

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """Within this block the generators go on from where the last one left them. Then they are put back."""
        before = _state()
        try:
            seed_both(self._seed) if self._state is None else _set_state(self._state)
            yield
        finally:
            self._state = _state()
            _set_state(before)


class TurnChance:
    """The same for one of several agents of a game, at a tenth of the cost. It is its own block.

    Use it within a `GlobalChance`, since it does not put all back.
    """

    def __init__(self, seed: int) -> None:
        self._seed, self._python_state = seed, None
        self._bits: Any = None

    def __enter__(self) -> None:
        numpys = import_module("numpy.random")
        self._outer_bits = numpys.get_bit_generator()
        if self._bits is None:
            try:
                self._bits = _spare_bits.pop()
            except IndexError:
                self._bits = numpys.MT19937()
        numpys.set_bit_generator(self._bits)
        seed_both(self._seed) if self._python_state is None else generator("python").setstate(self._python_state)

    def __exit__(self, *_: object) -> None:
        self._python_state = generator("python").getstate()
        import_module("numpy.random").set_bit_generator(self._outer_bits)

    def __del__(self) -> None:
        if self._bits is not None:
            _spare_bits.append(self._bits)
