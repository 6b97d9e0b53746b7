"""How fast a student's own game is searched and evaluated, beside plain classes and easyAI.

All paths take turns, so that a change in the machine's speed touches them alike. `python -m benchmarks.own_games WORD`
runs only the comparisons that have this word in their label.
"""

import copy
import gc
import sys
import time
from collections import deque
from collections.abc import Callable, Hashable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from statistics import median
from typing import Any, NamedTuple

from benchmarks import peer
from benchmarks.student_games import ConnectFour, PlainConnectFour, Sokoban, TicTacToe, Trail
from benchmarks.tables import print_table
from nbgames import agents

ROUNDS = 5
EASY_AI = "easyAI==2.0.12"
TRAIL_MOVES = 2000

Work = Callable[[], int]
"""Does the whole job, and says how many positions that took."""


class Comparison(NamedTuple):
    label: str
    ours: Work
    against: str
    theirs: Work


def positions(game: Any, depth: int) -> int:
    """Visit every position up to so many moves ahead."""
    return 1 + sum(positions(game.after(move), depth - 1) for move in game.legal_actions()) if depth else 1


def easy_positions(game: Any, depth: int) -> int:
    """The same in the way of easyAI's `Negamax`, which takes a move back where the game can, and else copies."""
    count, takes_back = 1, hasattr(game, "unmake_move")
    if game.is_over() or not depth:
        return count
    for move in game.possible_moves():
        after = game if takes_back else game.copy()
        after.make_move(move)
        after.switch_player()
        count += easy_positions(after, depth - 1)
        if takes_back:
            after.switch_player()
            after.unmake_move(move)
    return count


def breadth_first(start: Any) -> int:
    """Search for a win, and count the distinct positions on the way."""
    seen, frontier = {start.key()}, deque([start])
    while True:
        game = frontier.popleft()
        for move in game.legal_actions():
            after = game.after(move)
            if after.status == "won":
                return len(seen)
            if (key := after.key()) not in seen:
                seen.add(key)
                frontier.append(after)


class DeepCopied:
    """A game's methods on a plain class that is copied by `copy.deepcopy`, as a student's first search would be."""

    apply: Callable[[Any], None]
    actions: Callable[[], list[Any]]
    status = "playing"

    def win(self) -> None:
        self.status = "won"

    def legal_actions(self) -> list[Any]:
        return self.actions()

    def after(self, move: Any) -> Any:
        twin = copy.deepcopy(self)
        twin.apply(move)
        return twin

    def key(self) -> Hashable:
        return tuple(frozenset(value) if isinstance(value, set) else value for value in vars(self).values())


def deep_copied(rules: type) -> Any:
    methods = {name: method for name, method in vars(rules).items() if callable(method)}
    game = type(rules.__name__, (DeepCopied,), methods)()
    game.setup()
    return game


def evaluated_trail() -> int:
    return agents.evaluate(agents.random(0), Trail, [0], max_moves=TRAIL_MOVES, progress=False).outcomes[0].moves


def deep_copied_trail() -> int:
    game = deep_copied(Trail)
    for _ in range(TRAIL_MOVES):
        game = game.after("left")
    return TRAIL_MOVES


def easy_comparisons() -> list[Comparison]:
    sys.path.append(str(peer.FOLDER))
    if not find_spec("easyAI"):
        print(f"For the rows of easyAI, run: pip install --no-deps --target {peer.FOLDER} {EASY_AI}", file=sys.stderr)
        return []
    games = import_module("easyAI.games")
    return [
        Comparison(
            "Connect Four, to depth 5",
            partial(positions, ConnectFour(0), 5),
            "easyAI's, to depth 4",  # it would take seconds a round to go deeper
            partial(easy_positions, games.ConnectFour([None, None]), 4),
        ),
        Comparison(
            "Tic-tac-toe, to depth 5",
            partial(positions, TicTacToe(0), 5),
            "easyAI's, which takes moves back",
            partial(easy_positions, games.TicTacToe([None, None]), 5),
        ),
    ]


def all_comparisons() -> list[Comparison]:
    plain = PlainConnectFour()
    plain.setup()
    return [
        Comparison(
            "Connect Four, to depth 5",
            partial(positions, ConnectFour(0), 5),
            "A plain class with a hand-written copy",
            partial(positions, plain, 5),
        ),
        *easy_comparisons(),
        Comparison(
            "Sokoban, breadth first with `key()`",
            partial(breadth_first, Sokoban(0)),
            "A plain class with `deepcopy`",
            partial(breadth_first, deep_copied(Sokoban)),
        ),
        Comparison(
            f"`evaluate` of a growing list, {TRAIL_MOVES:,} moves",
            evaluated_trail,
            "A plain class with one `deepcopy` a move",
            deep_copied_trail,
        ),
    ]


def rate(work: Work) -> float:
    gc.collect()
    count, start = 0, time.process_time()
    while (seconds := time.process_time() - start) < 0.2:
        count += work()
    return count / seconds


def row(comparison: Comparison) -> list[str]:
    rounds = [(rate(comparison.ours), rate(comparison.theirs)) for _ in range(ROUNDS)]
    ratios = [ours / theirs for ours, theirs in rounds]
    ours, theirs = (f"{float(f'{median(rates):.3g}'):,.0f}" for rates in zip(*rounds, strict=True))
    ratio = f"{median(ratios):.2f} x ({min(ratios):.2f} to {max(ratios):.2f})"
    return [comparison.label, ours, comparison.against, theirs, ratio]


def main() -> None:
    word = " ".join(sys.argv[1:]).lower()
    print_table(
        f"Own games: the median of {ROUNDS} rounds, by processor time",
        ["own game", "positions a second", "against", "its positions a second", "ratio (range)"],
        [row(comparison) for comparison in all_comparisons() if word in comparison.label.lower()],
    )


if __name__ == "__main__":
    main()
