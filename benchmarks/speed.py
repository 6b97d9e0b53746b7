"""Steps a second of the environments and of `research_lines`, on one core, beside what each is set against.

All paths take turns, a short slice each, so that a change in the machine's speed touches them alike.
"""

import gc
import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from numba import njit

from benchmarks import peer
from benchmarks.plain_research import plain_lines
from benchmarks.tables import print_table
from nbgames import agents
from nbgames.envs.letters.features import played_out

ROUNDS = 7
BATCH = 1024
PLACEMENTS: dict[str, Any] = {"actions": "placements"}
FEATURES: dict[str, Any] = {"actions": "placements", "features": True}

Work = Callable[[], int]
"""Does a little, and says how many steps that was."""


class Path(NamedTuple):
    label: str
    work: Work
    against: "Path | None" = None
    seconds: float = 0.25  # of each turn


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


@njit  # type: ignore[untyped-decorator]
def any_legal(masks: Any) -> Any:
    """A random legal action for each game that has one. In NumPy, drawing these would take longer than the step."""
    actions = np.zeros(len(masks), np.int64)
    for game in range(len(masks)):
        for action in range(masks.shape[1]):
            if masks[game, action]:
                actions[game] = np.random.randint(masks.shape[1])
                while not masks[game, actions[game]]:
                    actions[game] = np.random.randint(masks.shape[1])
                break
    return actions


def stepping_together(envs: Any, masked: bool = False) -> Work:
    """The same for a vector environment. Drawing the actions is part of the time."""
    rng = np.random.default_rng(0)
    _, info = envs.reset(seed=0)

    def work() -> int:
        nonlocal info
        if masked:
            actions = any_legal(info["action_mask"])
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
    return [plain, Path("`research_lines` (lines)", lambda: sum(agents.research_lines(weights, 10, 1, 0)), plain)]


def all_paths() -> list[Path]:
    def one(game: str, masked: bool = False, **options: Any) -> Work:
        return stepping(gymnasium.make(f"nbgames.envs:nbgames/{game}-v0", **options), masked)

    def many(game: str, masked: bool = False, **options: Any) -> Work:
        return stepping_together(gymnasium.make_vec(f"nbgames.envs:nbgames/{game}-v0", BATCH, **options), masked)

    keys = Path(f"{peer.NAME}, by key", stepping(peer.by_key()))
    grouped = Path(f"{peer.NAME}, by placement with features", stepping(peer.by_placement(), masked=True))
    paths = [
        keys,
        Path("Tetris, by key", one("Tetris"), keys),
        Path("BlockDrop, by key", one("BlockDrop"), keys),
        Path(f"Tetris x {BATCH}, by key", many("Tetris"), keys),
        Path(f"BlockDrop x {BATCH}, by key", many("BlockDrop"), keys),
        grouped,
        Path("Tetris, by placement with features", one("Tetris", True, **FEATURES), grouped),
        Path("BlockDrop, by placement with features", one("BlockDrop", True, **FEATURES), grouped),
        Path(f"Tetris x {BATCH}, by placement with features", many("Tetris", True, **FEATURES), grouped),
        *research_paths(),
    ]
    for game in "BananaMerge", "FeltMahjong":
        plain = Path(f"{game} x {BATCH} in a SyncVectorEnv", many(game, True, vectorization_mode="sync"))
        paths += [
            plain,
            Path(f"{game} x {BATCH}", many(game, True), plain),
            Path(f"{game} x {BATCH}, as planes", many(game, True, observations="planes")),
            Path(f"{game} x {BATCH}, with features", many(game, True, features=True)),
            Path(game, one(game, True)),
            Path(f"{game}, with features", one(game, True, features=True)),
        ]
    slow: Any = gymnasium.make("nbgames.envs:nbgames/FallingLetters-v0", **FEATURES)
    slow._features = played_out
    baseline = Path("FallingLetters, with each placement played out", stepping(slow, masked=True), seconds=3)
    return [
        *paths,
        Path("FallingLetters, by key", one("FallingLetters")),
        Path("FallingLetters, by placement", one("FallingLetters", True, **PLACEMENTS)),
        baseline,
        Path("FallingLetters, by placement with features", one("FallingLetters", True, **FEATURES), baseline),
    ]


def rate(work: Work, at_least: float) -> float:
    steps, start = 0, time.process_time()
    while (seconds := time.process_time() - start) < at_least:
        steps += work()
    return steps / seconds


def main() -> None:
    peer.install()
    paths = all_paths()
    for path in paths:
        path.work()  # compiles what needs it
    # Compiling leaves so many objects that one full collection would fill the slice of whichever path it fell in.
    gc.collect()
    gc.freeze()
    rounds = [{path.label: rate(path.work, path.seconds) for path in paths} for _ in range(ROUNDS)]
    rows = []
    for path in paths:
        speed, ratio = median(rates[path.label] for rates in rounds), ""
        if path.against:
            ratios = [rates[path.label] / rates[path.against.label] for rates in rounds]
            ratio = f"{median(ratios):,.0f} x ({min(ratios):,.0f} to {max(ratios):,.0f})"
        rows.append([path.label, f"{float(f'{speed:.3g}'):,.0f}", ratio])
    print_table(
        f"Speed: the median of {ROUNDS} rounds, by processor time",
        ["path", "steps a second", "against its baseline (range)"],
        rows,
    )
