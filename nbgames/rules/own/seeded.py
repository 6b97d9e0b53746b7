"""An author's `self.random`. It has its own algorithms, since those of `random` may change with Python's version."""

from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, TypeVar

from nbgames.rules.chance import Rng
from nbgames.rules.comparing import in_order
from nbgames.rules.errors import require_int, short_repr

T = TypeVar("T")


class SeededRandom:
    """The usual functions of `random`, on a game's generator. A set will do wherever a list does."""

    def __init__(self, game: Any) -> None:
        self._game = game  # and not its generator, so that one which is kept in an attribute follows each copy

    @property
    def _rng(self) -> Rng:
        chance: Rng = self._game._engine_rng.to_draw_from()  # the game's copies share the old one
        self._game._engine_rng = chance
        return chance

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SeededRandom) and other._game is self._game

    def __repr__(self) -> str:
        return "<self.random>"

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(
            f"self.random has no {name}; it has random, randrange, randint, choice, shuffle and sample"
        )

    def random(self) -> float:
        return (self._rng.bits() >> 11) / 2**53

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        return self.choice(range(start) if stop is None else range(start, stop, step))

    def randint(self, low: int, high: int) -> int:
        return self.randrange(low, high + 1)

    def choice(self, items: Iterable[T]) -> T:
        listed = _listed(items)
        if not listed:
            raise IndexError(f"there is nothing to choose from in {short_repr(listed)}")
        return listed[self._rng.index(len(listed))]

    def shuffle(self, items: Any) -> None:
        if not hasattr(items, "__setitem__") or isinstance(items, dict):
            raise TypeError(f"shuffle changes a list in place, and cannot change {short_repr(items)}")
        for index, item in enumerate(self._rng.shuffled(items.copy())):
            items[index] = item

    def sample(self, items: Iterable[T], k: int) -> list[T]:
        listed = _listed(items)
        moved: dict[int, int] = {}  # a shuffle of the first places only, so that a long range costs nothing
        for place in range(require_int(k, "the size of a sample", 0, len(listed))):
            other = self.randrange(place, len(listed))
            moved[place], moved[other] = moved.get(other, other), moved.get(place, place)
        return [listed[moved[place]] for place in range(k)]


def _listed(items: Iterable[T]) -> Sequence[T]:
    return items if isinstance(items, Sequence) else in_order(items)
