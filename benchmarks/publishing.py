"""How large a published page of 200 moves is, and how long it takes to write."""

import random
import time
from collections.abc import Callable
from typing import Any

from benchmarks.tables import print_table
from nbgames import GridGame, Replay, agents, registry
from nbgames.history import History
from nbgames.pictures import places
from nbgames.rules.engine import engine
from nbgames.rules.game import Game

MOVES = 200


class Noise(GridGame):
    """The largest grid, of which a quarter changes with each move."""

    rows = columns = 50

    def setup(self, **options: Any) -> None:
        self.grid = [self.random.randrange(6) for _ in range(2500)]

    def actions(self) -> list[Any]:
        return ["on"]

    def apply(self, action: str) -> None:
        for _ in range(700):
            self.grid[self.random.randrange(2500)] = self.random.randrange(6)

    def cell(self, row: int, column: int) -> int | None:
        return self.grid[50 * row + column] or None


def played(rules: type[Game], agent: Callable[[Any], Any], explains: bool) -> Replay:
    """A game that ends early is followed by a new deal. If it `explains`, each move has a heat map of all places."""
    history, dice = History(rules(0)), random.Random(0)
    for number in range(MOVES):
        if history.game.status != "playing":
            history.load(rules(number))
        game, move = history.game, agent(history.game.copy())
        if explains:
            marks = {place: round(dice.random(), 2) for place in places(game)}
            values = {each: dice.random() for each in engine(game).whole_moves()}
            move = agents.Decision(move, f"Move {number + 1} keeps the most choices open.", marks, values)
        history.act(move)
    return history.replay()


def main() -> None:
    games = {entry.title: (entry.rules_class(), agents.best(name)) for name, entry in registry.GAMES.items()}
    games["An own game of 50 x 50"] = (Noise, lambda game: "on")
    rows = []
    for title, (rules, agent) in games.items():
        row = [title]
        for explains in (False, True):
            replay = played(rules, agent, explains)
            began = time.process_time()
            size = len(replay.to_html().encode())
            row += [f"{size / 1e6:.2f}", f"{time.process_time() - began:.1f}"]
        rows.append(row)
    print_table(f"A page of {MOVES} moves", ["game", "MB", "CPU s", "MB with notes, marks and values", "CPU s"], rows)
