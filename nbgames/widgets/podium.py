"""The HTML that a leaderboard and a tournament share: a heading, and a podium for the first three ranks."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

STYLE = "contest/podium.css"

_NAMES_ON_A_STEP = 3


class Placed(NamedTuple):
    """The `figure` is what it is ranked by."""

    rank: int
    name: str
    figure: str


def section(*parts: str) -> str:
    """The last two classes keep MathJax from reading a name with dollar signs as a formula."""
    return f'<div class="nbg-contest tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def heading(title: str, summary: str) -> str:
    return f'<div class="nbg-round"><b>{escape(title)}</b> <span>{escape(summary)}</span></div>'


def name(text: str) -> str:
    return f'<bdi title="{escape(text)}">{escape(text)}</bdi>'


def steps(ranked: Sequence[Placed]) -> str:
    found = [_step(sharing) for rank in (1, 2, 3) if (sharing := [row for row in ranked if row.rank == rank])]
    return f'<div class="nbg-podium">{"".join(found)}</div>' if found else ""


def _step(sharing: Sequence[Placed]) -> str:
    first, is_crowded = sharing[0], len(sharing) > _NAMES_ON_A_STEP
    shown = sharing[: _NAMES_ON_A_STEP - 1] if is_crowded else sharing
    more = f"<small>and {len(sharing) - len(shown):,} more</small>" if is_crowded else ""
    names = "".join(name(row.name) for row in shown)
    return (
        f'<div class="nbg-place nbg-place-{first.rank}"><div class="nbg-winners">{names}{more}'
        f'</div><div class="nbg-block"><b>{first.rank}</b> <span>{escape(first.figure)}</span></div></div>'
    )
