"""A game that is played level by level."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nbgames.session.session import Session


@dataclass(frozen=True)
class Levels:
    """The seeds from 1 to `count` deal a game's levels. `start` begins the level of a number."""

    session: Session[Any]
    count: int
    start: Callable[[int], None]

    @property
    def number(self) -> int | None:
        """`None` if a script has dealt from another seed."""
        seed = self.session.game.seed
        return seed if seed in range(1, self.count + 1) else None

    def caption(self) -> str:
        return "" if self.number is None else f"Level {self.number} of {self.count}"

    def go_on(self) -> None:
        """After the last level comes the first."""
        self.start((self.number or 0) % self.count + 1)
