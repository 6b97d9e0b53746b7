"""What `act` and `advance` report. Events that only one game has stand beside its rules."""

from dataclasses import dataclass

Cell = tuple[int, int]
"""A row and a column, counted from 0 at the top left."""


@dataclass(frozen=True)
class Event:
    """Something that happened in a game."""


@dataclass(frozen=True)
class Locked(Event):
    """A piece came to rest on `cells`."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class RowsCleared(Event):
    """These full `rows` went, numbered as they stood before they did, and scored `points`."""

    rows: tuple[int, ...]
    points: int


@dataclass(frozen=True)
class Fell(Event):
    """Settled blocks or tiles fell. Each of `moves` is a cell and the cell where its content came to rest."""

    moves: tuple[tuple[Cell, Cell], ...]


@dataclass(frozen=True)
class Held(Event):
    """The falling piece, of this `kind`, was put aside, and another has appeared."""

    kind: str


@dataclass(frozen=True)
class GarbageRose(Event):
    """So many grey `rows`, open in the column `hole`, came up from the floor."""

    rows: int
    hole: int


@dataclass(frozen=True)
class LevelUp(Event):
    """The game reached `level`."""

    level: int


@dataclass(frozen=True)
class GameOver(Event):
    """The game ended with this `status` and `reason`."""

    status: str
    reason: str
