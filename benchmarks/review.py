"""How long a review takes, and whether it finds blunders that were planted in the built-in agents' games."""

import random
import time
from collections.abc import Callable, Iterable
from typing import Any

from benchmarks.student_games import SMALL_LEVEL, Sokoban, TicTacToe
from benchmarks.tables import print_table
from nbgames import Replay, agents, puzzles, registry
from nbgames.agents import general
from nbgames.history.player import PlayerHistory
from nbgames.rules import MahjongGame
from nbgames.rules.engine import engine
from nbgames.rules.game import Game
from nbgames.rules.turns import Turn
from tests.own_games import Game2048, LightsOut, Snake

MOVES = 200
SEEDS = range(20)


def played(game: Game, moves: int, errs: Callable[[int], bool], err: Callable[[Game], Any]) -> Replay:
    """The built-in agent's game, but for the moves whose numbers `errs` picks, which `err` makes."""
    history, agent = PlayerHistory(game, {}), agents.best(type(game))
    while history.game.status == "playing" and history.game.moves_made < moves:
        now = history.game.copy()
        Turn((err if errs(now.moves_made + 1) else agent)(now)).record(history)
    return history.replay()


def careless(game: Game, moves: int, share: float) -> Replay:
    """A game in which this share of the moves is random."""
    chance = random.Random(game.seed)
    return played(game, moves, lambda _: chance.random() < share, lambda now: chance.choice(engine(now).whole_moves()))


def seconds(replays: Iterable[Replay], values: Any = agents.values) -> float:
    general._shortest_lines.clear()  # playing the game has left the general player's lines there
    start = time.process_time()
    for replay in replays:
        agents.review(replay, values, progress=False)
    return time.process_time() - start


def speed_row(name: str) -> list[str]:
    row = [registry.find(name).title]
    for share in 0, 0.3:
        replays: list[Replay] = []
        while (left := MOVES - sum(len(replay.moves) for replay in replays)) > 0:
            replays.append(careless(registry.find(name).rules_class()(len(replays)), left, share))
        row.append(f"{seconds(replays):.2f}")
    return [*row, f"{seconds(replays, lambda game: agents.values(game)):.2f}"]


def planted_row(name: str) -> list[str]:
    """Two more moves are the second best, so that the blunder has something to stand out from."""
    found = 0
    for seed in SEEDS:
        chance = random.Random(seed)
        number = chance.randrange(3, 20)

        def err(game: Game, number: int = number) -> Any:
            ranked = list(agents.values(game))
            return ranked[-1] if game.moves_made + 1 == number else ranked[min(1, len(ranked) - 1)]

        slips = {number, *chance.sample(range(1, 25), 2)}
        blunders = agents.review(
            played(registry.find(name).rules_class()(seed), 24, slips.__contains__, err), progress=False
        ).blunders
        found += [row.number for row in blunders[:1]] == [number]
    solved = [puzzles.generate(name, 1 + seed % 5, seed) for seed in SEEDS]
    clean = sum(not agents.review(Replay(each.game, each.solution or []), progress=False).blunders for each in solved)
    return [registry.find(name).title, f"{found} of {len(SEEDS)}", f"{clean} of {len(SEEDS)}"]


def mahjong_row() -> list[str]:
    """How far the rough chances are from the exact ones, in percentage points. It needs numba."""
    import numpy as np
    from numba import typed, types

    from benchmarks.mahjong_ceiling import PENDING, SORTS, TRAY, chance_to_win

    known, numbers = typed.Dict.empty(types.int64, types.float64), {tuple(sort): n for n, sort in enumerate(SORTS)}

    def exact(game: Any, pick: Any) -> float:
        after, stack = game.after(pick), game.stack_of(pick)
        if after.end_reason is not None:
            return float(after.status == "won")
        sorts = {kind: [after.tray.count(kind), 0, 0, 0] for kind in after.tray + [tile.kind for tile in after.tiles]}
        for tile in after.tiles:
            sorts[tile.kind][tile.layer + 1] += tile.free and tile.stack != stack
        position = np.bincount([numbers[tuple(sort)] for sort in sorts.values()], minlength=TRAY + 1).astype(np.int8)
        position[TRAY] = len(after.tray)
        if after.stacks[stack]:
            position[PENDING + len(after.stacks[stack]) - 1] += 1
        return float(chance_to_win(position, known))

    games = [move.before for seed in SEEDS for move in careless(MahjongGame(100 + seed), 45, 0.25).moves]
    errors = [abs(value - 100 * exact(game, pick)) for game in games for pick, value in agents.values(game).items()]
    return [f"{len(errors):,}", f"{np.mean(errors):.1f}", f"{np.percentile(errors, 99):.1f}"]


def own_row(label: str, game: Game, moves: int) -> list[str]:
    replay = careless(game, moves, 0.3)
    return [label, str(len(replay.moves)), f"{seconds([replay]):.1f}"]


def main() -> None:
    print_table(
        f"Seconds of processor time to review {MOVES} moves",
        ["game", "the agent's own", "30 % random", "the same, by a function that calls agents.values"],
        [speed_row(name) for name in registry.GAMES],
    )
    print_table(
        "What a review finds",
        ["game", "a planted blunder is the worst", "a puzzle's solution has no blunder"],
        [planted_row(name) for name in registry.GAMES],
    )
    print_table("Felt Mahjong's rough chances", ["picks", "mean error", "99th percentile"], [mahjong_row()])
    print_table(
        "Reviews of own games with 30 % random moves",
        ["game", "moves", "seconds"],
        [
            own_row("Tic-tac-toe", TicTacToe(0), 9),
            own_row("A small Sokoban", Sokoban(1, level=SMALL_LEVEL), 40),
            own_row("Sokoban, with a win after 12,948 positions", Sokoban(1), 40),
            own_row("Lights Out", LightsOut(1), 10),
            own_row("2048", Game2048(0), 100),
            own_row("Snake", Snake(0), 100),
        ],
    )
