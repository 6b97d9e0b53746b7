"""Where keys and gravity can take a tetromino, whatever the well holds. Each answer is worked out once."""

from functools import cache
from typing import Any

from nbgames.rules.actions import Placement
from nbgames.rules.events import Locked
from nbgames.rules.tetromino.settings import Kicks, Settings
from nbgames.rules.tetromino.well import KINDS, POSES, Piece, Try, piece_class, tries

STEERING = ("rotate", "rotate_ccw", "left", "right")

_SHIFTS: dict[str, Kicks] = {"left": ((-1, 0),), "right": ((1, 0),), "soft_drop": ((0, -1),)}


def key_effect(settings: Settings, kind: str, key: str) -> tuple[int, Kicks]:
    """The quarter turns that a key other than the hard drop makes, and the shifts that it tries in turn."""
    if key in _SHIFTS:
        return 0, _SHIFTS[key]
    return 1 if key == "rotate" else -1, settings.kicks + (settings.more_kicks_for_i if kind == "I" else ())


def key_tries(settings: Settings, piece: Piece, key: str) -> list[Try]:
    """Where a sideways move or a turn takes a piece: to the first of these places that is free."""
    return tries(piece, *key_effect(settings, piece.kind, key))


@cache
def below(piece: Piece) -> Try:
    """One row down. Under the floor it has all bits, which is -1."""
    return (*tries(piece, 0, ((0, -1),)), (piece, -1))[0]


@cache
def steps(rules: Any, piece: Piece, key: str) -> list[tuple[Piece, int, Piece, int]]:
    """Each of a key's tries and then staying put, with the place below it; none if the game lacks the key.

    `rules` is the game's class, which is quick to hash. No house rule changes what a steering key does.
    """
    places = [*key_tries(rules.settings, piece, key), (piece, 0)] if key in rules.controls else []
    return [(*place, *below(place[0])) for place in places]


@cache
def locked(piece: Piece) -> Locked:
    return Locked(piece.cells)


@cache
def spawns(rows: int, columns: int) -> dict[str, Try]:
    """Where each kind appears: in the top two rows, in the middle or just left of it."""
    make = piece_class(rows, columns)
    return {kind: tries(make(kind, 0, (columns - 1) // 2, rows - 2), 0, ((0, 0),))[0] for kind in KINDS}


@cache
def open_placements(kind: str, y: int, rows: int, columns: int) -> dict[Placement, Piece]:
    """The placements of a piece with nothing near it: each distinct pose in each column."""
    offered, make = {}, piece_class(rows, columns)
    shapes = [pose.bits for pose in POSES[kind]]
    for turns, pose in enumerate(POSES[kind]):
        if pose.bits not in shapes[:turns]:
            for column in range(columns - pose.right + pose.left):
                offered[Placement(turns, column)] = make(kind, turns, column - pose.left, y)
    return offered
