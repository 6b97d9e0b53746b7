"""Seeking in a long replay, the size of an hour's history, and the mahjong solver."""

import random
import time
import tracemalloc
from collections import deque
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks.tables import print_table
from nbgames import agents, registry
from nbgames.history import History
from nbgames.rules import Game, MahjongGame

MOVES, SEEKS, DEALS = 10_000, 200, 5000
KEYS_A_SECOND = 4


def milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return 1000 * (time.process_time() - began)


def played(new: Callable[[int], Game], moves: int, choose: agents.Agent, wait: int = 0) -> History:
    """One long history, in which a new game is loaded whenever the last is over."""
    history = History(new(0))
    for move in range(moves):
        history.advance(wait)
        if history.game.status != "playing":
            history.load(new(move))
        history.act(choose(history.game))
    return history


def replay_row(entry: registry.Entry) -> list[str]:
    dice, new = random.Random(0), entry.rules_class()
    with played(new, MOVES, agents.random(0)).replay() as replay:
        seek = partial(setattr, replay.widget, "position")
        seeks = [milliseconds(partial(seek, dice.randrange(len(replay)))) for _ in range(SEEKS)]
        through = milliseconds(lambda: list(replay))
    tracemalloc.start()
    hour = played(new, 3600 * KEYS_A_SECOND, lambda game: dice.choice(game.legal_actions()), 1000 // KEYS_A_SECOND)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    sizes = (f"{size / 1e6:.1f} MB" for size in (held, len(hour.replay().to_json())))
    return [entry.title, f"{max(seeks):.1f} ms", f"1 / {through / max(seeks):.0f}", *sizes]


def moves_row(entry: registry.Entry) -> list[str]:
    dice, replay = random.Random(0), played(entry.rules_class(), MOVES, agents.random(0)).replay()
    first = milliseconds(lambda: replay.moves.index_at(len(replay) // 2))
    one = [milliseconds(partial(replay.moves.__getitem__, dice.randrange(MOVES))) for _ in range(SEEKS)]
    moves, positions = milliseconds(lambda: deque(replay.moves, 0)), milliseconds(lambda: deque(replay, 0))
    return [
        entry.title,
        f"{first:.2f} ms",
        f"{median(one):.2f} ms",
        f"{moves / 1000:.1f} s",
        f"{moves / positions:.1f}",
    ]


def main() -> None:
    head = ["game", "slowest seek", "of playing it through", "an hour in memory", "an hour as a file"]
    print_table(f"Replays of {MOVES:,} moves", head, [replay_row(entry) for entry in registry.GAMES.values()])
    head = ["game", "finding a position's move", "one move", "all moves", "times a loop over the positions"]
    print_table("Their whole moves", head, [moves_row(entry) for entry in registry.GAMES.values()])
    solves = [partial(agents.solve, MahjongGame(seed)) for seed in range(DEALS)]
    times = [min(milliseconds(solve) for _ in range(3)) for solve in solves]  # among so many, some are interrupted
    print(f"\nsolve on {DEALS:,} standard deals: median {median(times):.2f} ms, slowest {max(times):.2f} ms")
