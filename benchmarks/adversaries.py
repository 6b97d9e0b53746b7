"""How well and how fast `agents.best` plays games for several players. It takes about ten minutes."""

import time
from collections import Counter
from statistics import fmean
from typing import Any

from benchmarks.tables import print_table
from nbgames import BoardGame, agents
from nbgames.classics import ConnectFour, Hex, TicTacToe
from nbgames.rules.chance import Rng
from tests.board_games import Pairs, Pig


def two_ply(seed: int) -> agents.Agent:
    """It takes a win, avoids a move that allows one, and else plays at random."""
    chance = Rng.from_seed(f"two-ply:{seed}")

    def worth(game: BoardGame, player: str) -> int:
        return min((game.after(reply).result(player) for reply in game.legal_actions()), default=game.result(player))

    def play(game: BoardGame) -> Any:
        return max(chance.shuffled(game.legal_actions()), key=lambda move: worth(game.after(move), game.player))

    return play


def hold_at_20(seed: int) -> agents.Agent:
    """The well-known rule for Pig, which is close to the best play."""
    return lambda game: "hold" if game.pot >= min(20, game.target - game.banked[game.player]) else "roll"


def match(label: str, rules: type[BoardGame], opponent: Any, games: int, **options: Any) -> list[str]:
    """The seats alternate. `opponent` makes an agent from a seed."""
    results, seconds = Counter[int](), []
    for seed in range(games):
        game, other = rules(seed, **options), opponent(seed)
        seat = game.players[seed % 2]
        while game.status == "playing":
            start = time.process_time()
            move = (agents.best(rules) if game.player == seat else other)(game)
            seconds += [time.process_time() - start] if game.player == seat else []
            game.act(move)
        results[game.result(seat)] += 1
    return _row(label, results, seconds)


def every_line() -> list[str]:
    """Tic-tac-toe from both seats, against every move in every position."""
    results, seconds = Counter[int](), []
    games = [(TicTacToe(0), seat) for seat in TicTacToe.players]
    for game, seat in games:  # the list grows while it is read
        if game.status != "playing":
            results[game.result(seat)] += 1
        elif game.player == seat:
            start = time.process_time()
            games.append((game.after(agents.best(TicTacToe)(game)), seat))
            seconds.append(time.process_time() - start)
        else:
            games += [(game.after(move), seat) for move in game.legal_actions()]
    return _row("Tic-tac-toe, against every line of play", results, seconds)


def _row(label: str, results: Counter[int], seconds: list[float]) -> list[str]:
    return [label, *(f"{results[result]}" for result in (1, 0, -1)), f"{fmean(seconds):.2f}", f"{max(seconds):.2f}"]


def main() -> None:
    print_table(
        "The player of games for several, by processor time",
        ["game", "wins", "ties", "losses", "mean seconds a move", "slowest"],
        [
            every_line(),
            match("Connect Four, against random play", ConnectFour, agents.random, 100),
            match("Connect Four, against a two-ply search", ConnectFour, two_ply, 100),
            match("Hex, 7 x 7, against a two-ply search", Hex, two_ply, 10),
            match("Hex, 11 x 11, against random play", Hex, agents.random, 4, size=11),
            match("Pig to 50, against random play", Pig, agents.random, 20, target=50),
            match("Pig to 50, against holding at 20", Pig, hold_at_20, 20, target=50),
            match("Pairs, with hidden cards, against random play", Pairs, agents.random, 20),
        ],
    )
