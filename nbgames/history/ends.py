"""Where the moves of a user's class have led, so that playing them again can be checked.

The class may have been edited since, or may depend on more than its game. The rules of the five never change.
"""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from nbgames import registry
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.plain import unwrapped


class End(NamedTuple):
    """A position's figures, and a digest of each of its attributes. How it is drawn is no part of this."""

    score: float
    end_reason: str | None
    moves_made: int
    state: Mapping[str, str]

    def __str__(self) -> str:
        moves = f"{self.moves_made:,} move{'' if self.moves_made == 1 else 's'}"
        return f"score {self.score:,} after {moves} ({self.end_reason or 'unfinished'})"


def end_of(game: Game) -> End | None:
    """`None` for one of the five games itself."""
    entry = registry.find(type(game))
    if entry is registry.GAMES.get(entry.base):
        return None
    # What a subclass of one of the five adds may be shared by all its copies, so its board stands for it.
    state = (
        {"board": _digest(engine(game).board_text())} if entry.base in registry.GAMES else engine(game).fingerprint()
    )
    return End(unwrapped(game.score), game.end_reason, game.moves_made, state)


def digest_of(game: Game) -> str | None:
    """All of `end_of` in a few characters, to keep for each step."""
    if (end := end_of(game)) is None:
        return None
    return _digest(repr((end.score, end.end_reason, end.moves_made, sorted(end.state.items()))))


def changed_names(saved: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    """The saved attributes whose values are not there now, under the same name or under a new one."""
    renamed = [value for name, value in now.items() if name not in saved]
    return sorted(name for name, value in saved.items() if value not in ([now[name]] if name in now else renamed))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:12]
