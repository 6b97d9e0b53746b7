"""The seeded order of the pieces, and what a player knows of it.

A game keeps the kinds that it has drawn and not yet dealt as one text, here called `drawn`. With the bag rule that is
the rest of one bag and then whole bags. Nothing else draws from the generator, so a longer preview only draws the same
order earlier.
"""

from collections.abc import Iterable
from functools import lru_cache

from nbgames.rules.arguments import too_many
from nbgames.rules.chance import Rng
from nbgames.rules.errors import short_repr
from nbgames.rules.grid import characters
from nbgames.rules.tetromino.settings import Settings
from nbgames.rules.tetromino.well import KINDS, POSES

MAX_PIECES = 100_000
MAX_ENTRIES = 10 * MAX_PIECES  # an entry may be blank, and so add no piece
_BAG_SIZE = len(KINDS)


def read_pieces(pieces: Iterable[str] | None) -> str:
    """Kinds such as "IOT", "i, o, t" or ["I", "O", "T"], as one clean text."""
    if pieces is None:
        return ""
    if not isinstance(pieces, Iterable):
        raise TypeError(f'pieces must be kinds such as "IOT", not {short_repr(pieces)}')
    kinds: list[str] = []
    for entry, given in enumerate(pieces):
        if entry == MAX_ENTRIES and not isinstance(pieces, str):
            raise too_many(MAX_ENTRIES, "entries of pieces, blank ones included,")
        for kind in characters(given.upper()) if isinstance(given, str) else [given]:
            if not isinstance(kind, str) or kind not in POSES:
                raise ValueError(f"pieces[{len(kinds)}]: {short_repr(kind)} is not a piece; use one of {KINDS}")
            if len(kinds) == MAX_PIECES:
                raise too_many(MAX_PIECES, "pieces")
            kinds.append(kind)
    return "".join(kinds)


def refilled(drawn: str, settings: Settings, rng: Rng) -> str:
    """With enough kinds for the preview, and at least one."""
    while not drawn or len(drawn) < settings.preview:
        drawn += "".join(rng.shuffled(KINDS)) if settings.bag else KINDS[rng.below(_BAG_SIZE)]
    return drawn


@lru_cache(maxsize=1024)  # a search asks about the same few
def possible_after(drawn: str, seen: int, has_bag: bool) -> str:
    """The kinds that may follow the first `seen`. A player can count what is left in a bag, but not know its order."""
    return "".join(sorted(drawn[seen : seen + (len(drawn) - seen) % _BAG_SIZE] or KINDS)) if has_bag else KINDS


def redrawn(drawn: str, seen: int, settings: Settings, rng: Rng) -> str:
    """With all but the first `seen` drawn anew."""
    if settings.bag:
        return drawn[:seen] + "".join(rng.shuffled(possible_after(drawn, seen, True)))
    return refilled(drawn[:seen], settings, rng)


def with_kind_at(drawn: str, place: int, kind: str, settings: Settings) -> str:
    """With one of the kinds that are possible in this place."""
    rest = drawn[place:].replace(kind, "", 1) if settings.bag else drawn[place + 1 :]
    return drawn[:place] + kind + rest


def can_be_drawn(drawn: str, settings: Settings) -> bool:
    """Whether a game with these settings can have this text."""
    needed = max(1, settings.preview)
    if not settings.bag:
        return len(drawn) == needed
    bags = [drawn[max(0, end - _BAG_SIZE) : end] for end in range(len(drawn), 0, -_BAG_SIZE)]
    return needed <= len(drawn) <= settings.preview + _BAG_SIZE and all(len(set(bag)) == len(bag) for bag in bags)
