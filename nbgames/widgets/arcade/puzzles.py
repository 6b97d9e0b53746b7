"""The arcade's puzzles: each game's ladder, and its puzzle of the day."""

from collections.abc import Collection
from datetime import date, timedelta
from functools import partial
from itertools import count

from nbgames.puzzles.generating import GRADES, daily_id, generate
from nbgames.widgets.course import Slot

RUNGS = 5  # puzzles of each grade in a ladder


def ladder(name: str) -> list[Slot]:
    ids = [f"{name}-{grade}-{rung}" for grade in range(1, GRADES + 1) for rung in range(1, RUNGS + 1)]
    return [Slot(each, each, partial(generate, each)) for each in ids]


def of_the_day(name: str, day: date) -> Slot:
    return Slot(key := daily_id(name, day), f"{day:%A} {day.day} {day:%B}", partial(generate, key))


def streak(name: str, day: date, solved: Collection[str]) -> int:
    """For how many days in a row this game's puzzle has been solved. A day that is still open breaks none."""
    last = day if daily_id(name, day) in solved else day - timedelta(1)
    return next(days for days in count() if daily_id(name, last - timedelta(days)) not in solved)


def streak_text(days: int) -> str:
    return f"Streak: {days:,} {'day' if days == 1 else 'days'}" if days else "Solve it to start a streak"
