"""How long the agent takes in the arcade's races, and how slowly a weak player may move and still beat it."""

from statistics import median
from typing import Any

from benchmarks.tables import print_table
from nbgames import Race, agents, registry
from nbgames.widgets.arcade.races import PACES, TRACKS, rival_agent
from nbgames.widgets.results import clock_text

SEEDS = range(7_000_000, 7_000_020)
LONGEST = 600_000  # milliseconds
_SLOPPY = agents.weighted({"landing_height": -1, "holes": -1})
# The others play at random. That clears no table of Felt Mahjong, where every win takes the same number of picks.
WEAK = {"blockdrop": _SLOPPY, "tetris": _SLOPPY, "mahjong": agents.best("mahjong")}


def times_of(name: str, pace: str) -> list[int]:
    """The milliseconds of each race that the agent finishes. It races its twin, with no garbage."""
    (agent, moves_per_second), times = rival_agent(name, pace), []
    options: dict[str, Any] = TRACKS[name].options | {"moves_per_second": moves_per_second, "clock": "manual"}
    for seed in SEEDS:
        with Race(name, {"agent": agent, "twin": agent}, seed, **options) as race:
            race.advance(LONGEST)
            if race.games["agent"].status == "won":
                times.append(race.games["agent"].replay().duration_ms)
    return times


def weak_moves(name: str) -> list[int]:
    """The moves of each game in which a weak player reaches the goal."""
    moves = []
    for seed in SEEDS:
        game, agent = (
            registry.GAMES[name].rules_class()(seed, **TRACKS[name].options),
            WEAK.get(name, agents.random(seed)),
        )
        while game.end_reason is None:
            game.act(agent(game.sample_hidden(game.moves_made)))
        if game.status == "won":
            moves.append(game.moves_made)
    return moves


def main() -> None:
    rows = []
    for name in TRACKS:
        times, moves = [times_of(name, pace) for pace in PACES], weak_moves(name)
        cells = [
            f"{clock_text(int(median(ms)))} ({clock_text(min(ms))} to {clock_text(max(ms))}; {len(ms)})" for ms in times
        ]
        allowed = median(times[0]) / 1000 / median(moves)
        rows.append([registry.GAMES[name].title, *cells, f"{median(moves):g} ({len(moves)})", f"{allowed:.1f}"])
    title = f"The agent's median time (range; races finished of {len(SEEDS)})"
    print_table(title, ["game", *PACES, "a weak player's moves", "seconds a move to beat easy"], rows)
