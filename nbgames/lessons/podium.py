"""A leaderboard's rows, shown as a podium with tables under it, or as plain text."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

from nbgames.widgets import bundle

_NAMES_ON_A_STEP = 3
_ROWS_IN_ONE_TABLE = 5  # more stand in three tables side by side, so that a class fits on a projector


@dataclass(frozen=True)
class Row:
    """One file. It has either a `rank` or a `problem`, and a `score` if it could be played again."""

    name: str
    score: float | None
    rank: int | None
    problem: str | None


def _figure(score: float | None) -> str:
    return "" if score is None else f"{round(score, 6):,}"


def _summary(rows: Sequence[Row]) -> str:
    ranked = sum(row.rank is not None for row in rows)
    return f"{ranked:,} of {len(rows):,} ranked" if rows else "no replay was found"


def text(title: str, rows: Sequence[Row], remarks: Mapping[str, str], notes: Sequence[str]) -> str:
    table = [(f"{row.rank or '-'}", row.name, _figure(row.score), row.problem or remarks[row.name]) for row in rows]
    ranks, names, scores = (max((len(cells[column]) for cells in table), default=0) for column in range(3))
    lines = [f"{rank:>{ranks}}  {name:<{names}}  {score:>{scores}}  {words}" for rank, name, score, words in table]
    return "\n".join([f"{title}: {_summary(rows)}", *map(str.rstrip, lines), *notes])


def html(title: str, rows: Sequence[Row], remarks: Mapping[str, str], notes: Sequence[str]) -> str:
    ranked = [row for row in rows if row.rank is not None]
    return (
        # The last two classes keep MathJax from reading a name with dollar signs as a formula.
        '<div class="nbg-contest tex2jax_ignore mathjax_ignore">'
        f"<style>{bundle.source('contest/podium.css')}</style>"
        f'<div class="nbg-round"><b>{escape(title)}</b> <span>{_summary(rows)}</span></div>'
        f"{_podium(ranked)}{_ranking(ranked, remarks)}{_problems([row for row in rows if row.rank is None])}"
        f"{''.join(f'<p>{escape(note)}</p>' for note in notes)}</div>"
    )


def _name(row: Row) -> str:
    return f'<bdi title="{escape(row.name)}">{escape(row.name)}</bdi>'


def _podium(ranked: Sequence[Row]) -> str:
    steps = [_step(sharing) for rank in (1, 2, 3) if (sharing := [row for row in ranked if row.rank == rank])]
    return f'<div class="nbg-podium">{"".join(steps)}</div>' if steps else ""


def _step(sharing: Sequence[Row]) -> str:
    first, is_crowded = sharing[0], len(sharing) > _NAMES_ON_A_STEP
    shown = sharing[: _NAMES_ON_A_STEP - 1] if is_crowded else sharing
    more = f"<small>and {len(sharing) - len(shown):,} more</small>" if is_crowded else ""
    return (
        f'<div class="nbg-place nbg-place-{first.rank}"><div class="nbg-winners">{"".join(map(_name, shown))}{more}'
        f'</div><div class="nbg-block"><b>{first.rank}</b> <span>{_figure(first.score)}</span></div></div>'
    )


def _ranking(ranked: Sequence[Row], remarks: Mapping[str, str]) -> str:
    lines = [
        f"<tr><td>{row.rank}</td><th>{_name(row)}</th>"
        f"<td><small>{escape(remarks[row.name])}</small></td><td>{_figure(row.score)}</td></tr>"
        for row in ranked
    ]
    size = math.ceil(len(lines) / 3) if len(lines) > _ROWS_IN_ONE_TABLE else _ROWS_IN_ONE_TABLE
    tables = (f"<table>{''.join(lines[first : first + size])}</table>" for first in range(0, len(lines), size))
    return f'<div class="nbg-ranking">{"".join(tables)}</div>' if lines else ""


def _problems(rows: Sequence[Row]) -> str:
    lines = [f"<tr><th>{_name(row)}</th><td>{escape(row.problem or '')}</td></tr>" for row in rows]
    return f'<table class="nbg-problems"><caption>Not ranked</caption>{"".join(lines)}</table>' if lines else ""
