"""A leaderboard's rows, shown as a podium with tables under it, or as plain text."""

import math
from collections.abc import Sequence
from html import escape

from nbgames.lessons.ranking import By, Line
from nbgames.widgets import bundle, podium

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
    return podium.section(
        f"<style>{bundle.source(podium.STYLE)}</style>",
        podium.heading(title, _summary(rows, by)),
        podium.steps([podium.Placed(row.rank, row.name, row.figure) for row in rows if row.rank is not None]),
        _ranking(ranked),
        _problems([row for row in rows if row.rank is None]),
        *(f"<p>{escape(note)}</p>" for note in notes),
    )


def _ranking(ranked: Sequence[Line]) -> str:
    lines = [
        f"<tr><td>{row.rank}</td><th>{podium.name(row.name)}</th>"
        f"<td><small>{escape(row.words)}</small></td><td>{escape(row.figure)}</td></tr>"
        for row in ranked
    ]
    size = math.ceil(len(lines) / 3) if len(lines) > _ROWS_IN_ONE_TABLE else _ROWS_IN_ONE_TABLE
    tables = (f"<table>{''.join(lines[first : first + size])}</table>" for first in range(0, len(lines), size))
    return f'<div class="nbg-ranking">{"".join(tables)}</div>' if lines else ""


def _problems(rows: Sequence[Line]) -> str:
    lines = [f"<tr><th>{podium.name(row.name)}</th><td>{escape(row.words)}</td></tr>" for row in rows]
    return f'<table class="nbg-problems"><caption>Not ranked</caption>{"".join(lines)}</table>' if lines else ""
