"""Small wells, in which good tetromino agents lose at different times, and what hold and the preview are worth."""

from typing import Any

from benchmarks.strength import FIRST_SEED
from benchmarks.tables import print_table
from nbgames import agents
from nbgames.agents import Agent
from nbgames.agents.intervals import mean_and_margin

GAMES = 30
NO_LIMIT = 10**6
BEST = agents.best("tetris")


def lines(agent: Agent, games: int = GAMES, max_moves: int = NO_LIMIT, **rules: Any) -> list[str]:
    """The mean lines, and the time for a move."""
    result = agents.evaluate(agent, "tetris", range(FIRST_SEED, FIRST_SEED + games), max_moves, **rules)
    mean, margin = mean_and_margin([outcome.lines or 0 for outcome in result.outcomes])
    stopped = f"; {result.unfinished} of {games} stopped after {max_moves:,} moves" if result.unfinished else ""
    return [f"{mean:,.0f} ± {margin:,.0f}{stopped}", f"{result.ms_per_move:.1f}"]


def main() -> None:
    print_table(
        f"Tetris on 10 x 10: mean lines in {GAMES} games, with 95 % intervals",
        ["agent", "lines", "ms a move"],
        [
            *([name, *lines(agents.weighted(name), rows=10)] for name in agents.WEIGHTS),
            ["best", *lines(BEST, 3, 10_000, rows=10)],
        ],
    )
    small = {"rows": 6, "columns": 4}
    print_table(
        f"The best agent in 6 rows and 4 columns: mean lines in {GAMES} games",
        ["preview", "without hold", "ms a move", "with hold", "ms a move"],
        [
            [str(preview), *lines(BEST, preview=preview, **small), *lines(BEST, preview=preview, hold=True, **small)]
            for preview in (0, 1, 2)
        ],
    )
