"""Making an agent that uses `random` or `numpy.random` play the same game on any worker."""

import io
import pickle
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nbgames._extras import require
from nbgames.agents.baseline import Agent

# Threads of one process share the global generators, so their games take turns.
_TURNS = threading.RLock()


def _generator(library: str) -> Any:
    """The hidden object whose methods are the functions of `random` or of `numpy.random`."""
    import numpy as np

    draw: Any = {"python": random.random, "numpy": np.random.random}[library]
    return draw.__self__


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed both global generators, and put them back afterwards."""
    import numpy as np

    with _TURNS:
        python_state, numpy_state = random.getstate(), np.random.get_state()
        random.seed(seed)
        np.random.seed(seed)
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)


class Portable:
    """An agent that, in another process, draws from that process's global generators.

    After `from random import choice`, a plain pickle would take along a copy of this process's generator.
    """

    def __init__(self, agent: Agent) -> None:
        self.agent = agent

    def __getstate__(self) -> bytes:
        libraries = {id(_generator(library)): library for library in ("python", "numpy")}

        class Packer(require("cloudpickle", "evaluate with n_jobs").Pickler):  # type: ignore[misc]
            def reducer_override(self, value: Any) -> Any:
                library = libraries.get(id(value))
                return (_generator, (library,)) if library else super().reducer_override(value)

        packed = io.BytesIO()
        Packer(packed).dump(self.agent)
        return packed.getvalue()

    def __setstate__(self, packed: bytes) -> None:
        self.agent = pickle.loads(packed)
