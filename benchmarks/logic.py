"""Sudoku's deals and hints, and Minesweeper's samples and win rates."""

import random
from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time
from typing import Any

from nbgames import agents
from nbgames.classics import Minesweeper, Sudoku

GAMES = 200  # on the smallest board, and fewer on the others
BOARDS = (9, 9, 10), (16, 16, 40), (16, 30, 99)


def seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def summary(times: list[float]) -> str:
    return f"median {1000 * median(times):.1f} ms, worst {1000 * max(times):.0f} ms, of {len(times)}"


def hints_after_careless_play(game: Sudoku, dice: random.Random) -> list[float]:
    times = []
    for _ in range(10):
        for _ in range(4):
            game.act(dice.choice(game.legal_actions()))
        times.append(seconds(game.hint_moves))
    return times


def samples_through_a_game(game: Minesweeper, dice: random.Random | None) -> list[float]:
    """With `dice`, safe cells are opened all over the board, which ties far more numbers together than play does."""
    times = []
    while game.status == "playing":
        if game.moves_made % 10 == 1:
            times.append(seconds(partial(game.sample_hidden, 0)))
        game.act(dice.choice(sorted(game.covered - game.mines)) if dice else game.hint_moves()[0])
    return times


def main() -> None:
    dice = random.Random(0)
    print("Sudoku, a deal:", summary([seconds(partial(Sudoku, seed)) for seed in range(20)]))
    for name, puzzle in ("dealt", None), ("empty", "." * 81):
        times = [time for seed in range(10) for time in hints_after_careless_play(Sudoku(seed, puzzle=puzzle), dice)]
        print(f"Sudoku, a hint after careless play, {name}:", summary(times))
    for rows, columns, mines in BOARDS:
        name = f"Minesweeper {rows} x {columns}"
        options: dict[str, Any] = {"rows": rows, "columns": columns, "mines": mines}
        for how, chooser in ("by hints", None), ("scattered", dice):
            times = [
                time for seed in range(5) for time in samples_through_a_game(Minesweeper(seed, **options), chooser)
            ]
            print(f"{name}, a sample, played {how}:", summary(times), flush=True)
        seeds = range(GAMES * 10 // mines)
        result = agents.evaluate(agents.best(Minesweeper), Minesweeper, seeds, progress=False, **options)
        print(f"{name}, agents.best wins {result.win_rate:.0%} of {len(seeds)}", flush=True)


if __name__ == "__main__":
    main()
