"""A limit on the work that an answer may do."""

import math

from nbgames.lessons.attempt import OverrunError


class Allowance:
    """Counts one kind of work, and stops the answer with `complaint` once it has done more than `most`."""

    def __init__(self, most: float = math.inf, complaint: str = "") -> None:
        self.used, self._most, self._complaint = 0, most, complaint

    def use(self) -> None:
        self.used += 1
        if self.used > self._most:
            raise OverrunError(self._complaint)
