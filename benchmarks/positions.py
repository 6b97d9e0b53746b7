"""Positions to measure on: those of random play, and the fullest."""

from nbgames import agents, registry
from nbgames.rules import Game


def random_positions(entry: registry.Entry, count: int) -> list[Game]:
    """For each seed, a position from evenly among those of a game of random play."""
    positions = []
    for seed in range(count):
        game, agent, seen = entry.rules_class()(seed), agents.random(seed), []
        while game.status == "playing":
            seen.append(game.copy())
            game.act(agent(game))
        positions.append(seen[len(seen) * seed // count])
    return positions


def fullest(name: str) -> Game:
    """A game that goes on although its board is full but for the piece's room, with large numbers where it has any."""
    new = registry.find(name).rules_class()
    if name == "banana":
        rows = [[f"{'abcdefg'[(row + column) % 7]}128" for column in range(7)] for row in range(10)]
        rows[0][:3] = "..."
        game: Game = new(0, board=rows, pieces=[("bar", "a", 12), *[("hook", "b", 32)] * 2], working_boosters=True)
    elif name == "mahjong":  # a whole deal, with six tiles in the tray
        game = new(0)
        for pick in game.legal_actions()[:6]:
            game.act(pick)
    elif name == "letters":  # one tile in five is violet
        seed = next(seed for seed in range(1000) if new(seed).piece.position.shape == "T")
        game = new(seed, board=["QX*ZJVKW*QXZ"] * 13)  # one more row, and it could not turn
    else:
        game = new(0, board=["#.#.#.#.#."] * 18, pieces="T")
    game.score = 100_000
    return game
