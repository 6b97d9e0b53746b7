"""How hard each grade of puzzle is for a simple player, and how often the search behind Hint finds a win."""

import random
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from benchmarks.tables import print_table
from nbgames import agents, puzzles, registry
from nbgames.rules import Game

PUZZLES, SEARCHED = 200, 30
SEEDS = range(7_000_000, 7_000_000 + PUZZLES)  # no grade was tuned on these
GRADES = range(1, 6)


def holes_and_height(before: Any, after: Any, move: Any) -> Any:
    columns = ("".join(column).lstrip(".") for column in zip(*after.board.splitlines(), strict=True))
    return -sum(column.count(".") for column in columns), sum(row for row, _ in before.target(move))


def alike_in_sight(before: Any, after: Any, move: Any) -> Any:
    kind = before.stacks[before.stack_of(move)][-1]
    held, free = before.tray.count(kind), Counter(stack[-1] for stack in before.stacks if stack)
    return min(3, held + free[kind]), held


WORTH: dict[str, Callable[[Any, Any, Any], Any]] = {
    "blockdrop": holes_and_height,
    "tetris": holes_and_height,
    "banana": lambda before, after, move: after.score,
    "mahjong": alike_in_sight,
    "letters": lambda before, after, move: -len(after.well.cells()),
}


def simple_player(seed: int) -> agents.Agent:
    """Looks one move ahead: it wins if it can, avoids a loss, and else goes by `WORTH`. Ties fall at random."""
    dice = random.Random(seed)

    def play(game: Any) -> Any:
        def worth(move: Any) -> Any:
            (after := game.copy()).act(move)
            return after.status == "won", after.status != "lost", WORTH[game.name](game, after, move), dice.random()

        return max(game.placements() if hasattr(game, "placements") else game.legal_actions(), key=worth)

    return play


def wins(agent: agents.Agent, game: Game) -> bool:
    while game.status == "playing":
        game.act(agent(game.sample_hidden(0)))
    return game.status == "won"


def main() -> None:
    simple, best = [], []
    for name, entry in registry.GAMES.items():
        made, slowest = {}, 0.0
        for grade in GRADES:
            for seed in SEEDS:
                began = time.perf_counter()
                made[grade, seed] = puzzles.generate(name, grade, seed)
                slowest = max(slowest, time.perf_counter() - began)
        shares = [sum(wins(simple_player(seed), made[grade, seed].game) for seed in SEEDS) for grade in GRADES]
        simple.append([entry.title, *(f"{100 * won / PUZZLES:.0f} %" for won in shares), f"{1000 * slowest:.0f} ms"])
        found = [sum(wins(agents.best(name), made[grade, seed].game) for seed in SEEDS[:SEARCHED]) for grade in GRADES]
        best.append([entry.title, *map(str, found)])
    head = ["game", *(f"grade {grade}" for grade in GRADES)]
    print_table(f"Puzzles won by the simple player, of {PUZZLES} a grade", [*head, "slowest to make"], simple)
    print_table(f"Puzzles won by the built-in agent, of {SEARCHED} a grade", head, best)
