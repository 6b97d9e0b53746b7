"""What `evaluate` and `tournament` share: reading their common arguments, and playing all their games."""

import math
from contextlib import closing
from numbers import Real
from typing import Any

from nbgames.agents.baseline import Agent
from nbgames.agents.progress import progress_bar
from nbgames.agents.running.dispatch import play_all
from nbgames.agents.running.fixtures import Fixture, GameResult
from nbgames.rules.errors import require_int, short_repr
from nbgames.running import safe_printing

DEFAULT_MAX_MOVES = 10_000
MAX_GAMES = 1_000_000
MAX_JOBS = 10_000
MAX_TIMEOUT = 86_400


def play_fixtures(fixtures: list[Fixture], n_jobs: int, title: str, progress: bool = True) -> list[GameResult]:
    """How each went, in their order."""
    by_number = {}
    with (
        progress_bar(len(fixtures), title, progress) as bar,
        safe_printing(),
        closing(play_all(fixtures, n_jobs)) as ending,
    ):
        for number, game in ending:
            by_number[number] = game
            bar.update()
    return [by_number[number] for number in range(len(fixtures))]


def read_agent(agent: Any, what: str) -> Agent:
    if not callable(agent):
        raise TypeError(f"{what} must be a function from a game to an action, not {short_repr(agent)}")
    checked: Agent = agent
    return checked


def read_jobs(n_jobs: Any) -> int:
    if (jobs := require_int(n_jobs, "n_jobs", high=MAX_JOBS)) == 0:
        raise ValueError("n_jobs cannot be 0; use 1 or more, or -1 for all cores")
    return jobs


def read_timeout(seconds: Any) -> float | None:
    if seconds is None or seconds == math.inf:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, Real):
        raise TypeError(f"move_timeout must be a number of seconds, or None, not {short_repr(seconds)}")
    if not 0 < seconds <= MAX_TIMEOUT:  # type: ignore[operator]
        raise ValueError(f"move_timeout must be above 0 and at most {MAX_TIMEOUT:,} seconds, not {short_repr(seconds)}")
    return float(seconds)
