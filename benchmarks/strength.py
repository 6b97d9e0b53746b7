"""How well the built-in agents play, on seeds that none was tuned on, and the papers' means reproduced."""

from typing import NamedTuple

from benchmarks.tables import print_table
from nbgames import agents, registry
from nbgames.agents import Result
from nbgames.agents.intervals import mean_and_margin

FIRST_SEED = 7_000_000
RANDOM_GAMES = 500
PUBLISHED = {"dellacherie": None, "bcts": 3800, "dt10": 5000, "dt20": 4300}


class Trial(NamedTuple):
    name: str
    games: int
    max_moves: int | None


TRIALS = [
    # 25,050 pieces hold 10,000 lines and a whole well more.
    Trial("blockdrop", 5, 25_050),
    Trial("tetris", 5, 25_050),
    Trial("banana", 200, None),
    Trial("mahjong", 20_000, None),
    Trial("letters", 3, 300),
]


def _summary(result: Result) -> str:
    if result.game == "mahjong":
        low, high = result.win_interval
        return f"wins {100 * result.win_rate:.1f} % ({100 * low:.1f} to {100 * high:.1f})"
    return f"{result.mean:,.0f} ± {result.margin:,.0f}"


def agent_row(trial: Trial) -> list[str]:
    best = agents.evaluate(agents.best(trial.name), trial.name, _seeds(trial.games), trial.max_moves)
    random = agents.evaluate(agents.random(0), trial.name, _seeds(RANDOM_GAMES))
    lines = [outcome.lines for outcome in best.outcomes if outcome.lines is not None]
    slowest = 1000 * max(outcome.slowest for outcome in best.outcomes)
    return [
        registry.find(trial.name).title,
        f"{trial.games:,}",
        f"{min(lines):,}+ lines, {trial.games - best.unfinished} lost" if lines else _summary(best),
        _summary(random),
        f"{best.ms_per_move:.2f} / {slowest:.0f}",
    ]


def research_row(name: str, published: int | None) -> list[str]:
    mean, margin = mean_and_margin(agents.research_lines(name))
    comparison = [f"{published:,}", f"{100 * (mean / published - 1):+.1f} %"] if published else ["", ""]
    return [name, f"{mean:,.0f} ± {margin:,.0f}", *comparison]


def _seeds(games: int) -> range:
    return range(FIRST_SEED, FIRST_SEED + games)


def main() -> None:
    print_table(
        f"Strength: mean scores with 95 % intervals, from seed {FIRST_SEED:,}; random play has {RANDOM_GAMES} games",
        ["game", "games", "best agent", "random agent", "ms a move: mean / slowest"],
        [agent_row(trial) for trial in TRIALS],
    )
    print_table(
        "The papers' rules on 10 x 10: mean lines in 1,000 games",
        ["weights", "`research_lines`", "published", "difference"],
        [research_row(name, published) for name, published in PUBLISHED.items()],
    )
