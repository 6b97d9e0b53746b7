"""The tetromino games as NumPy records, for the compiled code, and the way there and back."""

from typing import Any

import numpy as np

from nbgames.envs.records import game_record, restored
from nbgames.rules.tetromino.game import TetrominoGame
from nbgames.rules.tetromino.well import HEIGHT, KINDS, POSES, WIDTH, Well

SETTLED, FALLING = 1, 2  # cells in an observation
HEADROOM = 8  # rows above the top that kicks can lift a piece into, with some to spare
ROWS = HEIGHT + HEADROOM
PLACEMENTS = 4 * WIDTH
KEYS = ("rotate", "rotate_ccw", "left", "right", "soft_drop", "hard_drop")  # steering in the order of `routes`
MAX_KICKS = 9

GAME = game_record(
    ("bag", np.int8, len(KINDS)),
    *[(name, np.uint8) for name in ("kind", "bag_at", "bag_end")],
    *[(name, np.int64) for name in ("turns", "x", "y", "lines", "first_level")],
    ("columns", np.int64, WIDTH),  # one bit a cell, from the floor
    ("cells", np.int8, ROWS * WIDTH),  # the colours' codes, from the top of the headroom
    ("drop_from", np.int8, PLACEMENTS),  # the y from which each placement drops, or -1 if it is not offered
)

RULES = np.dtype(
    [
        ("bag", np.bool_),
        ("by_key", np.bool_),
        ("keys", np.int64, len(KEYS)),  # for each action, its place in KEYS
        ("turns_back", np.bool_),
        ("kick_counts", np.int64, len(KINDS)),
        ("kicks", np.int64, (len(KINDS), MAX_KICKS, 2)),
    ],
    align=True,
)

# Each pose of each kind. O has only one, which stands in all four places.
_POSES = [[POSES[kind][turns % len(POSES[kind])] for turns in range(4)] for kind in KINDS]
OFFSETS = np.array([[pose.offsets for pose in poses] for poses in _POSES])
LEFTS, RIGHTS, BOTTOMS, SHAPES = (
    np.array([[getattr(pose, part) for pose in poses] for poses in _POSES])
    for part in ("left", "right", "bottom", "bits")
)
TOPS = OFFSETS[..., 1].max(axis=2)
POSE_COUNTS = np.array([len(POSES[kind]) for kind in KINDS])


def pack_rules(game: TetrominoGame, by_key: bool) -> Any:
    """A game's settings as an array of one record."""
    rules = np.zeros(1, RULES)
    rules["bag"], rules["by_key"] = game.settings.bag, by_key
    rules["keys"][0, : len(game.controls)] = [KEYS.index(key) for key in game.controls]
    rules["turns_back"] = "rotate_ccw" in game.controls
    for number, kind in enumerate(KINDS):
        kicks = game.settings.kicks + (game.settings.more_kicks_for_i if kind == "I" else ())
        rules["kick_counts"][0, number] = len(kicks)
        rules["kicks"][0, number, : len(kicks)] = kicks
    return rules


def pack_start(well: Well, first_level: int) -> Any:
    start = np.zeros(1, GAME)
    codes = np.frombuffer(well.codes, np.int8).reshape(HEIGHT, WIDTH)
    start["columns"] = (1 << np.arange(HEIGHT)) @ (codes > 0)
    start["cells"][0, HEADROOM * WIDTH :] = codes[::-1].ravel()
    start["first_level"] = first_level
    return start


def unpack(record: Any, given: Any, new: TetrominoGame) -> TetrominoGame:
    state = {
        "end_reason": "topped_out" if record["over"] else None,
        "board": Well.of(record["cells"].reshape(ROWS, WIDTH)[HEADROOM:][::-1].tobytes()).text().splitlines(),
        "piece": {"kind": KINDS[record["kind"]], **{name: int(record[name]) for name in ("turns", "x", "y")}},
        "bag": "".join(KINDS[kind] for kind in record["bag"][record["bag_at"] : record["bag_end"]]),
        "given": "".join(KINDS[kind] for kind in given),
        "lines": int(record["lines"]),
    }
    return restored(new, record, state)
