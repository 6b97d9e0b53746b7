"""How a built-in agent sees one position: the move that it chooses, and a number for every move."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.game import Game

G = TypeVar("G", bound=Game)
T = TypeVar("T")


def cached(method: Callable[[Any], T]) -> "cached_property[T]":
    """A `cached_property` without Python 3.11's lock, by which one slow game would hold up every other thread's."""
    made = cached_property(method)
    vars(made)["lock"] = nullcontext()
    return made


class Judge(ABC, Generic[G]):
    """Making one does just the work that the choice needs. The numbers reuse that work, and add what it left out.

    An agent looks closely at only some of the moves, so another may turn out better than its choice. Such a move gets
    the choice's number, and stands after it.

    Attributes:
        choice: The agent's move.
        later: Moves that may win after the one that is rated, which a search could miss.
        digits: The decimals that its numbers keep, so that rounding noise never tells equal moves apart.
        least_blunder: The smallest loss that a review may call a blunder.
        is_quick: Whether `values` is quick enough to be shown with each move of an autoplay.
    """

    game: G
    choice: Any
    later: Sequence[Action] = ()
    digits: ClassVar[int | None] = 2
    least_blunder: ClassVar[float] = 0
    is_quick: ClassVar[bool] = True

    @abstractmethod
    def rate(self, move: Any, closely: bool) -> float:
        """The number of any move that the game takes. `closely` allows a search that is too slow for all moves."""

    def following(self, game: G) -> "Judge[G]":
        """The judge of a later position, which may reuse what this one has found."""
        return type(self)(game)  # type: ignore[call-arg]

    def moves(self) -> list[Any]:
        """Those that the agent chooses among."""
        return engine(self.game).whole_moves()

    def values(self) -> dict[Action, float]:
        """Each whole move's number, best first."""
        top = self._number(self.choice)
        others = [(move, min(top, self._number(move))) for move in self.moves() if move != self.choice]
        return {self.choice: top, **dict(sorted(others, key=lambda pair: -pair[1]))}

    def loss(self, played: Action, later: Sequence[Action] = ()) -> float:
        """How far a move falls short of the choice. `later` are the moves by which the game was then won, if it was."""
        self.later = later
        if played == self.choice:
            return 0.0
        return self._rounded(max(0.0, self._number(self.choice) - self._number(played, closely=True)))

    def note(self) -> str:
        """Why it makes its choice, if it can say."""
        return ""

    def fault(self, played: Action) -> str:
        """What is wrong with a move that has a `loss`, if it can say."""
        return ""

    def _number(self, move: Action, closely: bool = False) -> float:
        return self._rounded(float(self.rate(move, closely)))

    def _rounded(self, number: float) -> float:
        return (number if self.digits is None else round(number, self.digits)) + 0.0  # which makes 0 of -0


def with_risk(number: float, risk: float, others: Mapping[Any, tuple[float, float]], stake: float) -> float:
    """The number of a move that loses at once with the probability `risk`: a loss is `stake` below the worst move.

    `others` has the number and the risk of each whole move. If they all lose, a loss costs nothing more.
    """
    if not risk:
        return number
    worst = min((other for other, its_risk in others.values() if its_risk < 1), default=None)
    return number if worst is None else (1 - risk) * number + risk * (worst - stake)
