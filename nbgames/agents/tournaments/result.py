"""What `tournament` returns."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, fields
from typing import Any

from nbgames import registry
from nbgames.agents.handins.entry import LeftOut
from nbgames.agents.report import aligned
from nbgames.agents.tournaments.pairings import ByPairing
from nbgames.agents.tournaments.table import Match, Standing, standings
from nbgames.history import Replay
from nbgames.history.files import PathLike
from nbgames.history.shown import Shown
from nbgames.history.spreadsheet import verbatim, write_csv

_COLUMNS = [field.name for field in fields(Standing)]


class Tournament(Shown):
    """The result of `tournament`. `pandas.DataFrame(result.rows)` is its table.

    A cell shows it as a podium and a cross-table, in which a click on a pairing plays its games.

    Attributes:
        title: The game's title.
        games: How many games each pair has played.
        rows: A `Standing` for each entry, with the best first.
        matches: A `Match` for each game. `matches[a, b]` lists those of two entries, named in either order.
        replays: The same for the games' replays. One is made only when it is asked for.
        repeats: A sentence that says how many games repeat an earlier one, or `None` if none does.
        left_out: By the name of a hand-in, the `place` and the `cause` of each statement that was left out of it.
    """

    def __init__(
        self,
        title: str,
        matches: Sequence[Match],
        replays: Sequence[Replay],
        repeats: str | None,
        left_out: Mapping[str, list[LeftOut]] = {},
    ) -> None:
        self.left_out = dict(left_out)
        self.title, self.rows, self.repeats = title, standings(matches), repeats
        self.matches, self.replays = ByPairing(matches, matches, "matches"), ByPairing(replays, matches, "replays")
        self.games = len(self.matches[self.rows[0].name, self.rows[1].name])

    @property
    def notes(self) -> list[str]:
        """What a reader of the table should know, such as that games were repeated or stopped."""
        notes = [self.repeats] if self.repeats else []
        if stopped := [match for match in self.matches if match.stopped]:
            notes.append(
                f"{len(stopped):,} of {len(self.matches):,} games had not ended after {stopped[0].moves:,} moves, "
                "and count as ties."
            )
        if self.games % 2:
            notes.append("With an odd number of games a pair, one of the two has moved first more often.")
        return notes

    def to_csv(self, path: PathLike) -> None:
        """Write the `rows`. A name that a spreadsheet would take for a number or a formula gets an apostrophe."""
        write_csv(path, [_COLUMNS, *((verbatim(row.name), *astuple(row)[1:]) for row in self.rows)])

    def _forfeits(self) -> Iterator[str]:
        for row in self.rows:
            if faults := [fault for match in self.matches for fault in match.faults if fault.name == row.name]:
                place = f" ({faults[0].place})" if faults[0].place else ""
                first = f"{textwrap.shorten(faults[0].message, 200)}{place}"
                played = row.wins + row.ties + row.losses
                yield f"{row.name}: {len(faults):,} of {played:,} games forfeited, the first with {first}"

    def _new_widget(self) -> Any:
        return registry.load(registry.WIDGET_OF_TOURNAMENT)(self)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_widget"}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tournament) and (self.title, self.matches) == (other.title, other.matches)

    def __repr__(self) -> str:
        rows = [[row.name, *(f"{figure:,}".removesuffix(".0") for figure in astuple(row)[1:])] for row in self.rows]
        title = f"{self.title}: {len(self.rows):,} entries, {self.games:,} game{'s' * (self.games != 1)} a pair"
        gaps = [f"{name}: statements left out: {len(each):,}; see left_out" for name, each in self.left_out.items()]
        return "\n".join([title, *aligned([_COLUMNS, *rows]), *self.notes, *self._forfeits(), *gaps])
