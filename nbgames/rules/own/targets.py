"""The moves that an author's `draw` gives to shapes. Each such move is a place of its own, which can carry a mark."""

from collections.abc import Mapping
from typing import Any

from nbgames.rules.errors import short_repr
from nbgames.rules.grid import read_cell_place
from nbgames.rules.own import playing
from nbgames.rules.own.drawing import Target
from nbgames.rules.own.moves import is_cell, is_choice, is_drag, read_move
from nbgames.rules.own.playing import Grid

_last: tuple[Any, frozenset[Any]] = None, frozenset()  # a heat map asks about one position for each of its moves


def by_move(view: Mapping[str, Any]) -> dict[Any, list[Target]]:
    """The shapes of each move that has any, legal or not, in the order in which they were drawn."""
    found: dict[Any, list[Target]] = {}
    for target in view.get("targets", ()):
        found.setdefault(target.move, []).append(target)
    return found


def has_shape(game: Grid, move: Any) -> bool:
    global _last
    if not hasattr(type(game), "draw"):
        return False
    shown = playing.to_look_at(game)
    position, (known, moves) = (type(shown), shown.__engine__(shown).comparable()), _last
    if position != known:
        moves = frozenset(by_move(playing.view(shown)))
        _last = position, moves
    return move in moves


def places_of(game: Grid, move: Any) -> list[Any]:
    """Where a move is played: on its shape, or else on the cells that it names."""
    size = game.rows, game.columns
    if is_cell(move, *size) or has_shape(game, move):
        return [move]
    if is_drag(move, *size):
        return list(move)
    return [move[:2]] if is_choice(move, *size) else []


def read_place(game: Grid, place: Any) -> Any:
    """A cell, or a move that has a shape, in its plain form."""
    try:
        return read_cell_place(place, game.rows, game.columns)
    except ValueError as error:
        try:
            move = read_move(place, lists=True)
        except TypeError:
            raise error from None
        if not has_shape(game, move):
            raise
        return move


def unplayable(name: str, drawn: set[Any], legal: set[Any]) -> str | None:
    """What to say if no click on any shape could ever have played. One alone may just be a rare move."""
    if not drawn or not legal or drawn & legal:
        return None
    return (
        f"{name}.draw() gives a shape move={short_repr(min(drawn, key=repr))}, but no shape's move was ever legal; "
        f"write it just as actions() does, such as {short_repr(min(legal, key=repr))}"
    )
