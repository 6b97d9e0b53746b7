"""How well and how fast `agents.best` plays games of one's own."""

import time
from statistics import fmean
from typing import Any

from benchmarks.student_games import LARGE_LEVEL, Minesweeper, Sokoban, Trail
from benchmarks.tables import print_table
from nbgames import GridGame, agents
from tests.own_games import Game2048, LightsOut, Snake


def row(label: str, rules: type[GridGame], games: int, max_moves: int, **options: Any) -> list[str]:
    start = time.process_time()
    result = agents.evaluate(agents.best(rules), rules, range(games), max_moves, progress=False, **options)
    seconds = time.process_time() - start
    wins = sum(outcome.status == "won" for outcome in result.outcomes)
    moves = fmean(outcome.moves for outcome in result.outcomes)
    return [label, f"{wins} of {games}", f"{fmean(result.scores):.1f}", f"{moves:.1f}", f"{seconds / games:.1f}"]


def main() -> None:
    print_table(
        "The general player, by processor time",
        ["game", "wins", "mean score", "mean moves", "seconds a game"],
        [
            row("Sokoban, with a win after 12,948 positions", Sokoban, 1, 100),
            row("Sokoban, with a win beyond 30,000", Sokoban, 1, 100, level=LARGE_LEVEL),
            row("Lights Out", LightsOut, 6, 15),
            row("Minesweeper, 5 x 5 with 4 mines", Minesweeper, 40, 25),
            row("2048, for 60 moves", Game2048, 2, 60),
            row("Snake, for 120 moves", Snake, 2, 120),
            row("A growing list with no win, for 20 moves", Trail, 1, 20),
        ],
    )
