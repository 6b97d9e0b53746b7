"""The time of `key()`, `outcomes()` and the search for tucks."""

import time
from collections.abc import Callable
from statistics import median
from timeit import repeat

from benchmarks.positions import random_positions
from benchmarks.tables import print_table
from nbgames import agents, registry
from nbgames.rules import Game
from nbgames.rules.falling import pose_graph
from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.rules.tetromino.tucks import reach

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


def tuck_times(game: TetrominoGame) -> tuple[float, float]:
    """Listing the placements and the tucks, and a plain search that tries each key in each pose."""

    def listed() -> None:
        reach.cache_clear()
        game.placements(tucks=True)

    return seconds(listed, 3), seconds(lambda: pose_graph(game), 1)


def tuck_row(entry: registry.Entry) -> list[str]:
    games = [game for game in random_positions(entry, POSITIONS) if isinstance(game, TetrominoGame)]
    ours, plain = zip(*map(tuck_times, games), strict=True)
    times = (f"{1e3 * time:.2f} ms" for time in (median(ours), max(ours)))
    return [entry.title, *times, f"1 / {sum(plain) / sum(ours):.1f}"]


def main() -> None:
    print_table(
        f"Search: the median of {POSITIONS} positions, by processor time",
        ["game", "hash(game.key())", "game.outcomes(move)"],
        [search_row(entry) for entry in registry.GAMES.values()],
    )
    print_table(
        f"placements(tucks=True) in {POSITIONS} positions, by processor time",
        ["game", "median", "slowest", "of a plain search over keys"],
        [tuck_row(registry.GAMES[name]) for name in ("blockdrop", "tetris")],
    )
