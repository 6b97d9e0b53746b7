"""A leaderboard's rows: their order by score, time or moves, and what is said of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, get_args

from nbgames.rules.errors import short_repr

By = Literal["score", "time", "moves"]


@dataclass(frozen=True)
class Row:
    """One file. It has either a `rank` or a `problem`. The rest is `None` if it could not be played again."""

    name: str
    score: float | None
    rank: int | None
    problem: str | None
    status: str | None = None
    moves: int | None = None
    ms: int | None = None


class Line(NamedTuple):
    """A row as it is shown. The `figure` is what it is ranked by, and `words` are its problem or the other facts."""

    rank: int | None
    name: str
    figure: str
    words: str


def read_by(by: Any) -> By:
    choices: tuple[By, ...] = get_args(By)
    if not isinstance(by, str) or by not in choices:
        raise ValueError(f'by must be "score", "time" or "moves", not {short_repr(by)}')
    return by


def ranked(rows: Sequence[Row], by: By) -> list[Row]:
    """The best first, and last those with a problem. Equal results share a rank."""
    rows = sorted(rows, key=lambda row: row.name.casefold())
    sound = sorted((row for row in rows if row.problem is None), key=lambda row: _result(row, by))
    ranks: dict[tuple[bool, float], int] = {}
    placed = [replace(row, rank=ranks.setdefault(_result(row, by), place)) for place, row in enumerate(sound, 1)]
    return placed + [row for row in rows if row.problem is not None]


def _result(row: Row, by: By) -> tuple[bool, float]:
    """The lower, the better. Who has not won goes by score, since losing quickly is no feat."""
    if by == "score" or row.status != "won":
        return True, -(row.score or 0)
    return False, (row.ms if by == "time" else row.moves) or 0


def line_of(row: Row, by: By, has_clock: bool, move_word: str) -> Line:
    """A game with a clock always shows its time, which gives away a clock that was never running."""
    if row.score is None:
        return Line(None, row.name, "", row.problem or "")
    score, ms = f"{round(row.score, 6):,}", row.ms or 0
    moves = f"{row.moves:,} {move_word}{'' if row.moves == 1 else 's'}"
    time = f"{ms // 60_000}:{ms // 1000 % 60:02}" if has_clock or ms else ""
    status = "unfinished" if row.status == "playing" else row.status
    if by == "score":  # most games end in a loss, so that goes without saying
        figure, facts = score, [time, None if status == "lost" else status]
    elif status != "won":
        figure, facts = f"score {score}", [status]
    elif by == "time":
        figure, facts = f"{time}.{ms % 1000:03}" if time else "", [moves]
    else:
        figure, facts = moves, [time]
    return Line(row.rank, row.name, figure, row.problem or ", ".join(filter(None, facts)))
