"""Seeds, and the random generator behind every deal.

The generator is SplitMix64. Its whole state is one integer, so a copy is cheap, a seed deals the same
game on every Python version, and compiled code can match it. Its output must never change.
"""

import hashlib
import pickle
import random
import secrets
from collections.abc import Iterable, Sequence
from typing import SupportsIndex, TypeVar

from nbgames.rules.errors import require_int, short_repr

T = TypeVar("T")
Seed = int | str
SeedLike = SupportsIndex | str | None

MASK = 2**64 - 1
_STRIDE = 0x9E3779B97F4A7C15
MAX_SEED_LENGTH = 1000


def read_seed(seed: SeedLike) -> Seed:
    """A seed as a plain int or str. For `None`, a fresh one that is short enough to write down."""
    if type(seed) is int and 0 <= seed <= MASK:  # a search asks for many of these
        return seed
    if seed is None:
        return secrets.randbelow(10**12)
    if isinstance(seed, str):
        if len(seed) > MAX_SEED_LENGTH:
            raise ValueError(f"a seed may have at most {MAX_SEED_LENGTH:,} characters, not {len(seed):,}")
        return str(seed)
    try:
        number = require_int(seed, "seed")
    except TypeError:
        raise TypeError(f"a seed is a whole number or text, not {short_repr(seed)}") from None
    if number.bit_length() > 64 and abs(number) >= 10**MAX_SEED_LENGTH:
        raise ValueError(f"a seed may have at most {MAX_SEED_LENGTH:,} digits")
    return number


def global_chance() -> tuple[object, ...]:
    """The state of `random` and of `numpy.random`, to notice that a user's rules have drawn from them."""
    import numpy as np

    return random.getstate(), pickle.dumps(np.random.get_state())


class Rng:
    """A stream of random choices."""

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state

    @classmethod
    def from_seed(cls, seed: Seed) -> "Rng":
        """A seed that fits in 64 bits is the state itself; any other is hashed."""
        if isinstance(seed, int) and 0 <= seed <= MASK:
            return cls(seed)
        text = f"int:{seed}" if isinstance(seed, int) else f"text:{seed}"
        digest = hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()
        return cls(int.from_bytes(digest[:8], "big"))

    @classmethod
    def for_sample(cls, seed: Seed) -> "Rng":
        """The prefix keeps `sample_hidden(game.seed)` from dealing the true game again."""
        return cls.from_seed(f"hidden:{seed!r}")

    def bits(self) -> int:
        """The next 64 random bits."""
        self.state = z = (self.state + _STRIDE) & MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
        return z ^ z >> 31

    def to_draw_from(self) -> "Rng":
        """One that goes on as this would, and leaves this as it is."""
        return Rng(self.state)

    def after(self, draws: int) -> "Rng":
        """The stream as it will be after so many draws."""
        return Rng((self.state + draws * _STRIDE) & MASK)

    def below(self, limit: int) -> int:
        """One of 0 to `limit` - 1, for a limit under 2**32."""
        return (self.bits() >> 32) * limit >> 32

    def index(self, length: int) -> int:
        """The same for any length. The two give other numbers, and seeds depend on both."""
        return self.bits() * length >> 64

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, items: Sequence[T], weights: Sequence[int]) -> T:
        """One of `items`, with chances in proportion to their whole-number weights."""
        ticket = self.below(sum(weights))
        index = 0
        while ticket >= weights[index]:
            ticket -= weights[index]
            index += 1
        return items[index]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order (Fisher-Yates, from the back)."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
