"""Which sounds a move makes. static/core/tunes.js has their notes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from nbgames.rules.actions import Action
from nbgames.rules.events import Event, GameOver, GarbageRose, Held, LevelUp, Locked, RowsCleared

_TURNS = ("rotate", "rotate_ccw")
_OF_EVENTS: dict[type[Event], str] = {Locked: "lock", Held: "hold", GarbageRose: "garbage"}
_CLOSING = 0.25  # seconds by which a new level or the end follows the sound of what caused it


class Sound(NamedTuple):
    """A tune, the seconds until it starts, and the numbers that shape it."""

    name: str
    after: float = 0.0
    details: Mapping[str, int] = {}


def common_sounds(action: Action | None, events: list[Event]) -> Iterator[Sound]:
    """The sounds of a move in a game that shows its result at once."""
    if isinstance(action, str) and action in _TURNS:
        yield Sound("turn")
    yield from named_sounds(events, _OF_EVENTS)
    if rows := sum(len(event.rows) for event in events if isinstance(event, RowsCleared)):
        yield Sound("rows", 0.04, {"count": rows})
    yield from closing_sounds(events, _CLOSING)


def named_sounds(events: list[Event], names: Mapping[type[Event], str], after: float = 0.0) -> Iterable[Sound]:
    """One sound for each of these kinds of event that has happened, however often."""
    return [Sound(name, after) for kind, name in names.items() if any(isinstance(event, kind) for event in events)]


def closing_sounds(events: list[Event], after: float) -> Iterator[Sound]:
    """The sounds of a new level and of the game's end."""
    yield from named_sounds(events, {LevelUp: "level"}, after)
    for event in events:
        if isinstance(event, GameOver):
            yield Sound("won" if event.status == "won" else "end", after)
