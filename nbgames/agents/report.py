"""Results as a table, a plot and a CSV file."""

import base64
import dataclasses
import io
import math
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from nbgames import registry
from nbgames._extras import require
from nbgames.agents.outcomes import Scores, against_opponent, different_games, is_fixed, summary
from nbgames.history.spreadsheet import verbatim
from nbgames.rules.chance import Rng

_PURPOSE = "The plot"
_MAX_DOTS = 1000


def _cells(result: Scores, winnable: bool, has_forfeits: bool) -> dict[str, str]:
    row = summary(result)
    cells = {"agent": row.agent, "games": f"{row.games:,}"}
    if has_forfeits:
        cells["forfeits"] = f"{row.forfeits:,}"
    if has_opponent := bool(against_opponent(result)):
        cells |= {"wins": f"{result.wins:,}", "ties": f"{result.ties:,}", "losses": f"{result.losses:,}"}
    digits = 2 if has_opponent else 1
    cells["mean score"] = f"{row.mean:,.{digits}f}"
    cells["95 % interval"] = f"± {row.margin:,.{digits}f}" if math.isfinite(row.margin) else "n/a"
    if not has_opponent:
        cells["lowest"], cells["highest"] = f"{row.lowest:,}", f"{row.highest:,}"
    if winnable or has_opponent:
        low, high = result.win_interval
        interval = "" if is_fixed(result) else f" ({100 * low:.1f} to {100 * high:.1f})"
        cells["won"] = f"{100 * row.win_rate:.1f} %{interval}"
    if row.mean_lines is not None:
        cells["mean lines"] = f"{row.mean_lines:,.1f}"
    cells["mean moves"] = f"{row.mean_moves:,.1f}"
    cells["ms a move"], cells["CPU ms"] = f"{row.wall_ms_per_move:,.2f}", f"{row.ms_per_move:,.2f}"
    return cells


def _has_forfeits(results: Sequence[Scores]) -> bool:
    return any(result.forfeits for result in results)


def _table(results: Sequence[Scores]) -> list[list[str]]:
    endings = registry.find(results[0].game).rules_class().end_reasons
    winnable = "cleared" in endings or any(result.win_rate or result._has_goal for result in results)
    has_forfeits = _has_forfeits(results)
    rows = [_cells(result, winnable, has_forfeits) for result in results]
    return [list(rows[0]), *[list(row.values()) for row in rows]]


def _notes(results: Sequence[Scores]) -> list[str]:
    notes = []
    for result in results:
        games = len(result.outcomes)
        if result.unfinished:
            notes.append(f"{result.agent}: {result.unfinished:,} of {games:,} games stopped at the limit of moves.")
        if failed := [outcome for outcome in result.outcomes if outcome.error]:
            first = f"seed {failed[0].seed!r}: {textwrap.shorten(str(failed[0].error), 200)}"
            notes.append(f"{result.agent}: {len(failed):,} of {games:,} games forfeited, the first with {first}")
        notes += _notes_on_opponent(result)
    if len(results) > 1 and _has_forfeits(results) and not against_opponent(results[0]):
        notes.append("A forfeited game counts as the lowest score of any agent on its seed.")
    return notes


def _notes_on_opponent(result: Scores) -> Iterator[str]:
    outcomes, different = against_opponent(result), different_games(result)
    if failed := [outcome for outcome in outcomes if outcome.opponent_error]:
        first = f"seed {failed[0].seed!r}: {textwrap.shorten(str(failed[0].opponent_error), 200)}"
        share = f"{len(failed):,} of {len(outcomes):,} games"
        yield f"{result.agent}: the opponent forfeited {share}, the first with {first}"
    is_played_out = not all(outcome.error or outcome.opponent_error for outcome in outcomes)
    if is_played_out and (is_fixed(result) or 2 * different < len(outcomes)):
        yield (
            f"{result.agent}: {len(outcomes) - different:,} of {len(outcomes):,} games repeat an earlier one, move for "
            "move. To vary the games, begin each with some random moves, such as opening_moves=4."
        )


def aligned(table: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table whose first column has names, and whose others have figures."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in table]


def text(results: Sequence[Scores]) -> str:
    return "\n".join([registry.find(results[0].game).title, *aligned(_table(results)), *_notes(results)])


def csv_rows(results: Sequence[Scores]) -> list[list[Any]]:
    rows, has_forfeits = [], _has_forfeits(results)
    for result in results:
        for outcome, counted in zip(result.outcomes, result.scores, strict=True):
            row = {"agent": result.agent, "game": result.game, **dataclasses.asdict(outcome)}
            row |= {name: verbatim(row[name]) for name in ("seed", "course") if name in row}
            rows.append(row | {"counted": counted} if has_forfeits else row)
    return [*map(list, rows[:1]), *(list(row.values()) for row in rows)]


def html(results: Sequence[Scores]) -> str:
    head, *rows = _table(results)
    notes = _notes(results)
    try:
        picture = (
            f'<img alt="Each game\'s score, and the means" width="640" src="data:image/png;base64,{_png(results)}">'
        )
    except ImportError as error:
        picture = ""
        notes.append(str(error))
    return (
        # These classes keep MathJax from reading a label with dollar signs as a formula.
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<table><caption>{escape(registry.find(results[0].game).title)}</caption>"
        f"<thead>{_html_row(head, 'th')}</thead><tbody>{''.join(_html_row(row, 'td') for row in rows)}</tbody></table>"
        f"{''.join(f'<p>{escape(note)}</p>' for note in notes)}{picture}</div>"
    )


def _html_row(cells: list[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _size(results: Sequence[Scores]) -> tuple[float, float]:
    return 6.4, 0.9 + 0.45 * len(results)


def _png(results: Sequence[Scores]) -> str:
    # A figure that pyplot does not know is not shown a second time at the end of the cell.
    figure = require("matplotlib.figure", _PURPOSE).Figure(figsize=_size(results), layout="constrained")
    plot(results, figure.subplots())
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the table has the label in full
        figure.savefig(file, format="png", dpi=150, metadata={"Software": None})
    return base64.b64encode(file.getvalue()).decode()


def plot(results: Sequence[Scores], ax: Any) -> Any:
    if ax is None:
        _, ax = require("matplotlib.pyplot", _PURPOSE).subplots(figsize=_size(results), layout="constrained")
    chance = Rng(0)
    for row, result in enumerate(results):
        scores = result.scores[:_MAX_DOTS]
        ax.scatter(scores, [row + chance.below(500) / 1000 - 0.25 for _ in scores], s=12, alpha=0.45, linewidths=0)
        margin = result.margin if math.isfinite(result.margin) else None
        ax.errorbar(result.mean, row, xerr=margin, fmt="D", color="black", markersize=4, capsize=4)
    labels = [result.agent if len(result.agent) <= 24 else result.agent[:23] + "…" for result in results]
    ax.set_yticks(range(len(results)), labels, parse_math=False)
    ax.set_ylim(len(results) - 0.5, -0.5)
    ax.set_xlabel("score: each game, and the mean with its 95 % interval")
    ax.spines[["top", "right"]].set_visible(False)
    return ax
