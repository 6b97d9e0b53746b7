"""Where the moves of a user's class have led, so that playing them again can be checked.

The class may have been edited since, or may depend on more than its game. The rules of the five never change.
"""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from nbgames import registry
from nbgames.rules.engine import engine
from nbgames.rules.errors import FormatError, short_repr
from nbgames.rules.fields import Field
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


class OtherEndError(FormatError):
    """A saved replay's class now plays it otherwise. `summary` says how, in a few words."""

    summary = ""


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


def read_end(saved: Field) -> End:
    reason, state = saved["end_reason"], saved["state"]
    return End(
        saved["score"].number(),
        None if reason.value is None else reason.text()[:40],
        saved["moves_made"].integer(),
        {name: state[name].text() for name in state.names()},
    )


def require_end(game: Game, saved: End) -> None:
    """Raise `OtherEndError` unless the game has come to this end. It may have gained or renamed attributes."""
    if (now := end_of(game)) is None:
        return
    changed = changed_names(saved.state, now.state)
    if (now.score, now.end_reason, now.moves_made) != (saved.score, saved.end_reason, saved.moves_made):
        raise other_end(game, saved, f"now it has {now}")
    if changed:
        name = f"self.{changed[0]}" if changed[0].isidentifier() and len(changed[0]) < 80 else short_repr(changed[0])
        raise other_end(game, saved, f"now it has the same, but another {name}")


def other_end(game: Game, saved: End, now: str) -> OtherEndError:
    name, summary = type(game).__name__, f"it was saved with {saved}; {now}"
    error = OtherEndError(
        f"replay.end: {name} plays this replay to another end: {summary}. Either the class has been edited since, or "
        "it depends on the order of a set of text, which is another in each Python process (PYTHONHASHSEED). "
        f"Define {name} as it was, and in new games loop over sorted(the_set). To see how it plays these moves now, "
        'delete the field "end" from the file'
    )
    error.summary = summary
    return error


def changed_names(saved: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    """The saved attributes whose values are not there now, under the same name or under a new one."""
    renamed = [value for name, value in now.items() if name not in saved]
    return sorted(name for name, value in saved.items() if value not in ([now[name]] if name in now else renamed))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:12]
