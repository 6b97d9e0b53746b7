"""The garbage of a worker in which one agent after another is loaded and dropped."""

import gc
import sys
from contextlib import ExitStack
from typing import Any

from nbgames.running.stopping import off_the_clock

_OLDEST = 2

_collecting = ExitStack()
_modules_frozen = 0


def collect() -> None:
    """Free the agents that have played. Python counts objects, not bytes, so it would let large arrays pile up.

    From then on, a long collection counts towards no time limit, since it may be for another agent's objects.
    """
    global _modules_frozen
    gc.collect()
    if len(sys.modules) != _modules_frozen:  # what has been imported stays, and need not be looked at each time
        _modules_frozen = len(sys.modules)
        gc.freeze()
    if _excuse not in gc.callbacks:
        gc.callbacks.append(_excuse)


def _excuse(phase: str, facts: dict[str, Any]) -> None:
    if facts["generation"] == _OLDEST:
        _collecting.enter_context(off_the_clock()) if phase == "start" else _collecting.close()
