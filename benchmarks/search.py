"""The time of `key()` and `outcomes()`."""

import time
from collections.abc import Callable
from statistics import median
from timeit import repeat

from benchmarks.positions import random_positions
from benchmarks.tables import print_table
from nbgames import agents, registry
from nbgames.rules import Game

POSITIONS = 50


def seconds(work: Callable[[], object], number: int) -> float:
    return min(repeat(work, timer=time.process_time, number=number, repeat=3)) / number


def key_time(game: Game) -> float:
    return seconds(lambda: hash(game.key()), 1000)


def outcomes_time(game: Game) -> float:
    move = agents.random(0)(game)
    return seconds(lambda: game.outcomes(move), 3)


def search_row(entry: registry.Entry) -> list[str]:
    games = random_positions(entry, POSITIONS)
    outcomes = "" if entry.name == "letters" else f"{1e3 * median(map(outcomes_time, games)):.2f} ms"
    return [entry.title, f"{1e6 * median(map(key_time, games)):.1f} µs", outcomes]


def main() -> None:
    print_table(
        f"Search: the median of {POSITIONS} positions, by processor time",
        ["game", "hash(game.key())", "game.outcomes(move)"],
        [search_row(entry) for entry in registry.GAMES.values()],
    )
