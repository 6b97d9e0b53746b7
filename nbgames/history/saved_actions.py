"""An action as entries of a list in a replay's file, and back."""

import dataclasses
from typing import Any

from nbgames.rules.actions import Action, Drop, Move, Pick, Placement, Smash, TilePlacement, TileTuck, Tuck
from nbgames.rules.engine import engine
from nbgames.rules.fields import Field
from nbgames.rules.game import Game

# A subclass stands before its base, so that the first match is the right one.
_MOVES: dict[str, type[Move]] = {
    kind.__name__: kind for kind in (TilePlacement, Placement, TileTuck, Tuck, Drop, Smash, Pick)
}


def written_action(action: Action, own: bool) -> list[Any]:
    if own:
        return ["move", action]
    if isinstance(action, str):
        return [action]
    name, kind = next((name, kind) for name, kind in _MOVES.items() if isinstance(action, kind))
    return [name, *(getattr(action, field.name) for field in dataclasses.fields(kind))]


def read_action(entry: Field, skipped: int, game: Game) -> Any:
    """The action that a list holds after so many entries."""
    head = entry.items(skipped + 1, skipped + 5)[skipped]
    if engine(game).has_plain_moves:
        head.one_of(("move",))
        return entry.items(skipped + 2, skipped + 2)[-1].value
    kind = _MOVES.get(head.text())
    size = skipped + 1 + (0 if kind is None else len(dataclasses.fields(kind)))
    parts = entry.items(size, size)[skipped + 1 :]
    return head.text() if kind is None else kind(*(part.value for part in parts))
