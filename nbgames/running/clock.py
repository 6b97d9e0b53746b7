"""The processor time of a thread, also where that clock is coarse."""

import time

TICK = 0.016  # seconds; on Windows the clock moves only so often


def processor_time() -> float:
    return time.thread_time() if hasattr(time, "thread_time") else time.perf_counter()


def processor_share(by_processor: float, by_wall: float) -> float:
    """The processor time of a stretch of code, from what the two clocks say of it.

    A coarse clock gives a short stretch either nothing or a whole tick, so there the wall clock knows better.
    """
    return by_wall if not by_processor and by_wall < TICK else min(by_processor, by_wall)
