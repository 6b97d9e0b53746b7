"""A leaderboard's rows, shown as a podium with tables under it, or as plain text."""

import math
from collections.abc import Sequence
from html import escape

from nbgames.lessons.ranking import By, Line
from nbgames.widgets import bundle

_NAMES_ON_A_STEP = 3
_ROWS_IN_ONE_TABLE = 5  # more stand in three tables side by side, so that a class fits on a projector


def _summary(rows: Sequence[Line], by: By) -> str:
    ranked = sum(row.rank is not None for row in rows)
    return (
        f"{ranked:,} of {len(rows):,} ranked{'' if by == 'score' else f' by {by}'}" if rows else "no replay was found"
    )


def text(title: str, rows: Sequence[Line], by: By, notes: Sequence[str]) -> str:
    table = [(f"{row.rank or '-'}", row.name, row.figure, row.words) for row in rows]
    ranks, names, figures = (max((len(cells[column]) for cells in table), default=0) for column in range(3))
    lines = [f"{rank:>{ranks}}  {name:<{names}}  {figure:>{figures}}  {words}" for rank, name, figure, words in table]
    return "\n".join([f"{title}: {_summary(rows, by)}", *map(str.rstrip, lines), *notes])


def html(title: str, rows: Sequence[Line], by: By, notes: Sequence[str]) -> str:
    ranked = [row for row in rows if row.rank is not None]
    return (
        # The last two classes keep MathJax from reading a name with dollar signs as a formula.
        '<div class="nbg-contest tex2jax_ignore mathjax_ignore">'
        f"<style>{bundle.source('contest/podium.css')}</style>"
        f'<div class="nbg-round"><b>{escape(title)}</b> <span>{_summary(rows, by)}</span></div>'
        f"{_podium(ranked)}{_ranking(ranked)}{_problems([row for row in rows if row.rank is None])}"
        f"{''.join(f'<p>{escape(note)}</p>' for note in notes)}</div>"
    )


def _name(row: Line) -> str:
    return f'<bdi title="{escape(row.name)}">{escape(row.name)}</bdi>'


def _podium(ranked: Sequence[Line]) -> str:
    steps = [_step(sharing) for rank in (1, 2, 3) if (sharing := [row for row in ranked if row.rank == rank])]
    return f'<div class="nbg-podium">{"".join(steps)}</div>' if steps else ""


def _step(sharing: Sequence[Line]) -> str:
    first, is_crowded = sharing[0], len(sharing) > _NAMES_ON_A_STEP
    shown = sharing[: _NAMES_ON_A_STEP - 1] if is_crowded else sharing
    more = f"<small>and {len(sharing) - len(shown):,} more</small>" if is_crowded else ""
    return (
        f'<div class="nbg-place nbg-place-{first.rank}"><div class="nbg-winners">{"".join(map(_name, shown))}{more}'
        f'</div><div class="nbg-block"><b>{first.rank}</b> <span>{escape(first.figure)}</span></div></div>'
    )


def _ranking(ranked: Sequence[Line]) -> str:
    lines = [
        f"<tr><td>{row.rank}</td><th>{_name(row)}</th>"
        f"<td><small>{escape(row.words)}</small></td><td>{escape(row.figure)}</td></tr>"
        for row in ranked
    ]
    size = math.ceil(len(lines) / 3) if len(lines) > _ROWS_IN_ONE_TABLE else _ROWS_IN_ONE_TABLE
    tables = (f"<table>{''.join(lines[first : first + size])}</table>" for first in range(0, len(lines), size))
    return f'<div class="nbg-ranking">{"".join(tables)}</div>' if lines else ""


def _problems(rows: Sequence[Line]) -> str:
    lines = [f"<tr><th>{_name(row)}</th><td>{escape(row.words)}</td></tr>" for row in rows]
    return f'<table class="nbg-problems"><caption>Not ranked</caption>{"".join(lines)}</table>' if lines else ""
