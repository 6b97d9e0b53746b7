"""How often a player has had each kind of help. The counts are values: they are replaced, and never altered."""

from collections.abc import Mapping
from typing import Any, Literal

from nbgames.rules.fields import Field

Assist = Literal["undo", "hint", "autoplay", "script", "edit", "download"]
Assists = Mapping[str, int] | None
"""The counts without zeros, or `None` where they were not recorded. What is unknown once stays so."""

UNAIDED: Assists = {}
AFTER_DOWNLOAD: Assists = {"download": 1}
"""It counts once in a game, however many moves follow."""


def counted(assists: Assists, kind: Assist | None, times: int = 1) -> Assists:
    if assists is None or kind is None or not times:
        return assists
    return {**assists, kind: assists.get(kind, 0) + times}


def highest(first: Assists, second: Assists) -> Assists:
    if first is None or second is None:
        return None
    return {kind: max(first.get(kind, 0), second.get(kind, 0)) for kind in {**first, **second}}


def as_field(assists: Assists) -> dict[str, Any]:
    """The field of a file. Older readers pass over it, so it needs no version."""
    return {} if assists is None else {"assists": dict(assists)}


def read_field(saved: Field) -> Assists:
    """A kind that only a later release knows is kept, since it is help too."""
    if saved.value.get("assists") is None:
        return None
    counts = saved["assists"]
    return {kind: count for kind in counts.names() if (count := counts[kind].integer())}
