"""The sliding puzzle, the maze and Sokoban: their positions, and how well Hint solves them.

`python -m benchmarks.paths FILE ...` measures only collections of Sokoban levels, which blank lines part.
"""

import re
import signal
import sys
import time
from pathlib import Path
from statistics import mean
from typing import Any, NoReturn

from benchmarks.tables import print_table
from nbgames import find_path
from nbgames.agents.general import PATIENCE
from nbgames.classics import Maze, SlidingPuzzle, Sokoban


def depths(start: Any) -> dict[Any, int]:
    """The fewest moves to each position, by breadth-first search as a student writes it."""
    found, queue = {start.key(): 0}, [start]
    for game in queue:
        for child in map(game.after, game.legal_actions()):
            if child.key() not in found:
                found[child.key()] = found[game.key()] + 1
                queue.append(child)
    return found


def eight_puzzle() -> None:
    began = time.process_time()
    positions = len(depths(SlidingPuzzle(1)))
    print(f"\nThe 8-puzzle has {positions:,} positions, found in {time.process_time() - began:.1f} s of CPU.")


def followed(game: Any) -> tuple[int, float]:
    """The moves of a win if the solver is asked anew for each, and its longest answer in seconds."""
    longest = 0.0
    while game.status == "playing":
        began = time.process_time()
        game.act(game.hint_moves()[0])
        longest = max(longest, time.process_time() - began)
    return game.moves_made, longest


def hints() -> None:
    deals: dict[str, list[Any]] = {
        f"SlidingPuzzle(size={size})": [SlidingPuzzle(seed, size=size) for seed in range(count)]
        for size, count in [(3, 100), (4, 30), (5, 5)]
    }
    deals |= {"Sokoban": [*map(Sokoban, range(1, 7))], "Maze": [*map(Maze, range(100))]}
    rows = []
    for name, games in deals.items():
        moves, seconds = zip(*map(followed, games), strict=True)
        rows.append([name, str(len(games)), f"{mean(moves):.0f}", f"{max(seconds):.2f} s"])
    print_table("Following Hint", ["game", "deals", "mean moves", "longest answer"], rows)


def has_detour(maze: Any) -> bool:
    shortest = find_path(
        maze.player, lambda at: [(move, to, 1) for move, to, _ in maze.steps(at)], lambda at: at != maze.exit
    )
    return len(maze.hint_moves()) > len(shortest or [])


def _give_up(*_: Any) -> NoReturn:
    raise TimeoutError


def solving_time(game: Sokoban) -> float | None:
    """In seconds of CPU, or `None` if Hint would give up. Its timer needs Unix."""
    signal.signal(signal.SIGPROF, _give_up)
    signal.setitimer(signal.ITIMER_PROF, PATIENCE)
    began = time.process_time()
    try:
        return time.process_time() - began if game.hint_moves() else None
    except TimeoutError:
        return None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def collection(path: Path) -> list[str]:
    texts = [text for text in re.split(r"\n\s*\n", path.read_text("utf-8")) if re.search(r"(?m)^ *#", text)]
    times = [seconds for text in texts if (seconds := solving_time(Sokoban(level=text))) is not None]
    return [path.name, str(len(texts)), str(sum(seconds < 1 for seconds in times)), str(len(times))]


def main() -> None:
    if files := sys.argv[1:]:
        head = ["file", "levels read", "solved in 1 s", f"solved in {PATIENCE:.0f} s"]
        print_table("Sokoban collections", head, [collection(Path(file)) for file in files])
        return
    eight_puzzle()
    hints()
    print(f"\nIn {mean(has_detour(Maze(seed)) for seed in range(1000)):.0%} of 1,000 mazes Hint's way is no shortest.")


if __name__ == "__main__":
    main()
