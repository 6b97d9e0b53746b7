"""Steps a second of the environments and of `research_lines`, on one core, beside what each is set against.

All paths take turns, a short slice each, so that a change in the machine's speed touches them alike.
"""

import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

import gymnasium
import numpy as np

import nbgames.envs  # noqa: F401
from benchmarks import peer
from benchmarks.plain_research import plain_lines
from benchmarks.tables import print_table
from nbgames import agents

ROUNDS = 7
SLICE_SECONDS = 0.25
BATCH = 1024
PLACEMENTS: dict[str, Any] = {"actions": "placements"}
FEATURES: dict[str, Any] = {"actions": "placements", "features": True}

Work = Callable[[], int]
"""Does a little, and says how many steps that was."""


class Path(NamedTuple):
    label: str
    work: Work
    against: "Path | None" = None
    goal: int | None = None


def stepping(env: Any, masked: bool = False) -> Work:
    """Random play with resets included: any key, or with `masked` any legal action."""
    rng = np.random.default_rng(0)
    _, info = env.reset(seed=0)
    count = 20 if masked else 500

    def work() -> int:
        nonlocal info
        for action in rng.integers(2**30 if masked else env.action_space.n, size=count).tolist():
            if masked:
                legal = info["action_mask"].nonzero()[0]
                action = int(legal[action % len(legal)])
            _, _, terminated, truncated, info = env.step(action)
            if terminated or truncated:
                _, info = env.reset()
        return count

    return work


def stepping_together(envs: Any, masked: bool = False) -> Work:
    """The same for a vector environment. Drawing the actions is part of the time."""
    rng = np.random.default_rng(0)
    _, info = envs.reset(seed=0)

    def work() -> int:
        nonlocal info
        if masked:
            actions = (info["action_mask"] * rng.random(info["action_mask"].shape, np.float32)).argmax(axis=1)
        else:
            actions = rng.integers(envs.single_action_space.n, size=envs.num_envs)
        *_, info = envs.step(actions)
        return len(actions)

    return work


def research_paths() -> list[Path]:
    weights = agents.WEIGHTS["bcts"]
    if plain_lines(weights, 10, 1, 0) != agents.research_lines(weights, 10, 1, 0):
        raise SystemExit("The plain search and research_lines played different games, so they cannot be compared.")
    plain = Path("the same search in plain Python (lines)", lambda: sum(plain_lines(weights, 10, 1, 0)))
    return [plain, Path("`research_lines` (lines)", lambda: sum(agents.research_lines(weights, 10, 1, 0)), plain, 10)]


def all_paths() -> list[Path]:
    def one(game: str, masked: bool = False, **options: Any) -> Work:
        return stepping(gymnasium.make(f"nbgames/{game}-v0", **options), masked)

    def many(game: str, count: int, masked: bool = False, **options: Any) -> Work:
        return stepping_together(gymnasium.make_vec(f"nbgames/{game}-v0", count, **options), masked)

    keys = Path(f"{peer.NAME}, by key", stepping(peer.by_key()))
    grouped = Path(f"{peer.NAME}, by placement with features", stepping(peer.by_placement(), masked=True))
    return [
        keys,
        Path("Tetris, by key", one("Tetris"), keys, 20),
        Path("BlockDrop, by key", one("BlockDrop"), keys),
        Path(f"Tetris x {BATCH}, by key", many("Tetris", BATCH), keys, 1600),
        Path(f"BlockDrop x {BATCH}, by key", many("BlockDrop", BATCH), keys, 1600),
        grouped,
        Path("Tetris, by placement with features", one("Tetris", True, **FEATURES), grouped, 30),
        Path("BlockDrop, by placement with features", one("BlockDrop", True, **FEATURES), grouped),
        Path(f"Tetris x {BATCH}, by placement with features", many("Tetris", BATCH, True, **FEATURES), grouped),
        *research_paths(),
        Path("BananaMerge", one("BananaMerge", True)),
        Path("BananaMerge x 64", many("BananaMerge", 64, True)),
        Path("FeltMahjong", one("FeltMahjong", True)),
        Path("FeltMahjong x 64", many("FeltMahjong", 64, True)),
        Path("FallingLetters, by key", one("FallingLetters")),
        Path("FallingLetters x 64, by key", many("FallingLetters", 64)),
        Path("FallingLetters, by placement", one("FallingLetters", True, **PLACEMENTS)),
        Path("FallingLetters, by placement with features", one("FallingLetters", True, **FEATURES)),
    ]


def rate(work: Work) -> float:
    steps, start = 0, time.process_time()
    while (seconds := time.process_time() - start) < SLICE_SECONDS:
        steps += work()
    return steps / seconds


def main() -> None:
    peer.install()
    paths = all_paths()
    for path in paths:
        path.work()  # compiles what needs it
    rounds = [{path.label: rate(path.work) for path in paths} for _ in range(ROUNDS)]
    rows = []
    for path in paths:
        speed, ratio, goal = median(rates[path.label] for rates in rounds), "", ""
        if path.against:
            ratios = [rates[path.label] / rates[path.against.label] for rates in rounds]
            ratio = f"{median(ratios):,.0f} x ({min(ratios):,.0f} to {max(ratios):,.0f})"
            if path.goal:
                goal = f"{path.goal:,} x: {'met' if median(ratios) >= path.goal else 'MISSED'}"
        rows.append([path.label, f"{float(f'{speed:.3g}'):,.0f}", ratio, goal])
    print_table(
        f"Speed: the median of {ROUNDS} rounds, by processor time",
        ["path", "steps a second", "against its baseline (range)", "goal"],
        rows,
    )
