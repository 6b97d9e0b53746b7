"""What makes a game that is played as a puzzle different."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nbgames.rules.actions import Action


class PuzzleMode(NamedTuple):
    """A session is handed this when it is made.

    Attributes:
        solution: The moves that win from the start, for Hint to follow. It is empty if none are known.
        timeless: The clock never runs by itself, since the player needs time to think.
        go_on: Brings up the next puzzle, and is called outside the game's lock. It is `None` if no puzzle follows.
    """

    solution: Sequence[Action] = ()
    timeless: bool = False
    go_on: Callable[[], object] | None = None
