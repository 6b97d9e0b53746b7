"""The games of a tournament, and the table that follows from them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from nbgames.agents.outcomes import Fault
from nbgames.rules.chance import Seed


class Match(NamedTuple):
    """One game of a tournament.

    Attributes:
        seats: The name of the entry that played each of the game's players.
        winner: An entry's name, or `None` after a tie, and if both forfeited.
        moves: The moves of both, and those of the opening.
        faults: A `Fault` for each entry that forfeited. There are two only if neither loaded.
        seed: The game's seed.
        stopped: Whether the limit of moves ended it, which counts as a tie.
    """

    seats: dict[str, str]
    winner: str | None
    moves: int
    faults: tuple[Fault, ...]
    seed: Seed
    stopped: bool = False

    def points(self, name: str) -> float:
        """What one of its two entries gets: 1 for a win, 0.5 for a tie, and else 0."""
        if self.winner is None and not self.faults:
            return 0.5
        return 1.0 if name == self.winner else 0.0


@dataclass(frozen=True)
class Standing:
    """One entry's row in a tournament's table.

    Attributes:
        name: The entry's name.
        rank: Its place, from 1. Equal points share a rank.
        points: 1 for each win, and 0.5 for each tie.
        wins: The games that it won, also by its opponent's forfeit.
        ties: The games that nobody won.
        losses: The games that it lost, also by a forfeit.
        forfeits: How many of those it lost by an error.
    """

    name: str
    rank: int
    points: float
    wins: int
    ties: int
    losses: int
    forfeits: int


def standings(matches: Iterable[Match]) -> list[Standing]:
    """The best first, and those with equal points by name."""
    played: dict[str, list[Match]] = {}
    for match in matches:
        for name in match.seats.values():
            played.setdefault(name, []).append(match)
    rows = sorted(map(_unranked, played, played.values()), key=lambda row: (-row.points, row.name.casefold()))
    ranks: dict[float, int] = {}
    return [replace(row, rank=ranks.setdefault(row.points, place)) for place, row in enumerate(rows, 1)]


def _unranked(name: str, matches: Sequence[Match]) -> Standing:
    points = [match.points(name) for match in matches]
    forfeits = sum(fault.name == name for match in matches for fault in match.faults)
    return Standing(name, 0, sum(points), points.count(1), points.count(0.5), points.count(0), forfeits)
