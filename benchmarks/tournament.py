"""A tournament of 30 agents that think for 1 ms, beside a plain loop over the same games.

`python -m benchmarks tournament` plays 2 games a pair, and `python -m benchmarks.tournament 20` plays 20. The
names of classics may follow that number.
"""

import random
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.tables import print_table
from nbgames import agents, classics

ENTRIES = 30
HAND_IN = """
import random
import time


def agent(game):
    until = time.thread_time() + 0.001
    while time.thread_time() < until:
        pass
    return random.choice(game.legal_actions())
"""


def plain_loop(entries: Mapping[str, Any], rules: Any, games: int) -> int:
    """Returns the number of moves."""
    random.seed(0)
    moves = 0
    for pair in combinations(entries.values(), 2):
        for number in range(games):
            game = rules(number)
            seats = dict(zip(game.players, pair[::-1] if number % 2 else pair, strict=True))
            while game.status == "playing":
                game.act(seats[game.player](game))
            moves += game.moves_made
    return moves


def tournament(entries: Mapping[str, Any], rules: Any, games: int) -> int:
    result = agents.tournament(entries, rules, games, move_timeout=5)
    assert not any(row.forfeits for row in result.rows)
    return sum(match.moves for match in result.matches)


@contextmanager
def peak_memory() -> Iterator[list[int]]:
    """Gives the highest sum of the resident memory of this process and all below it."""
    peak, ended, own = [0], threading.Event(), psutil.Process()

    def watch() -> None:
        while not ended.wait(0.5):
            with suppress(psutil.Error):
                peak[0] = max(peak[0], sum(each.memory_info().rss for each in [own, *own.children(recursive=True)]))

    (watcher := threading.Thread(target=watch)).start()
    try:
        yield peak
    finally:
        ended.set()
        watcher.join()


def processor_seconds() -> float:
    """Of this process, and of the workers that have ended."""
    return float(sum(psutil.Process().cpu_times()[:4]))


def measure(play: Callable[..., int], *arguments: Any) -> tuple[int, float, float, int]:
    with peak_memory() as peak:
        began, processor_began = time.perf_counter(), processor_seconds()
        moves = play(*arguments)
        return moves, time.perf_counter() - began, processor_seconds() - processor_began, peak[0]


def main() -> None:
    games, rows = int(sys.argv[1]) if sys.argv[1:] else 2, []
    exec(HAND_IN, cell := {"__name__": "__main__"})
    functions = {f"team {number}": cell["agent"] for number in range(ENTRIES)}
    with TemporaryDirectory() as folder:
        for name in functions:
            Path(folder, f"{name}.py").write_text(HAND_IN)
        files = agents.load(folder)
        for name in sys.argv[2:] or ("TicTacToe", "ConnectFour"):
            rules = getattr(classics, name)
            runs = {
                "plain loop": measure(plain_loop, functions, rules, games),
                "functions": measure(tournament, functions, rules, games),
                "hand-ins": measure(tournament, files, rules, games),
            }
            _, plain_wall, plain_processor, _ = runs["plain loop"]
            for label, (moves, wall, processor, memory) in runs.items():
                times = (
                    f"{wall:.1f} ({wall / plain_wall:.2f} x)",
                    f"{processor:.1f} ({processor / plain_processor:.2f} x)",
                )
                rows.append([name, label, f"{moves:,}", *times, f"{memory / 1e6:.0f}"])
    title = f"{ENTRIES} entries, {games} games a pair, move_timeout=5, n_jobs=1"
    print_table(title, ["game", "played by", "moves", "seconds", "CPU seconds", "MB in all processes"], rows)


if __name__ == "__main__":
    main()
