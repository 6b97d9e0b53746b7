"""Banana Merge as a NumPy record, for the compiled code, and the way there and back."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames.envs.records import game_record, restored
from nbgames.rules.banana.board import CELLS, COLORS, HEIGHT, SHAPES, WIDTH, Bunch
from nbgames.rules.banana.game import QUEUE_LENGTH, BananaGame

SHAPE_NAMES = tuple(SHAPES)
SMASHES = QUEUE_LENGTH * len(CELLS)  # the number of the first smash
SHUFFLE = SMASHES + len(CELLS)
COLOR_BITS = 3  # a cell is its value, and then these bits of its colour; 0 is empty
COLOR_MASK = (1 << COLOR_BITS) - 1

GAME = game_record(
    ("board_full", np.bool_),
    ("free", np.uint8, len(CELLS) + 2 * WIDTH),  # with two more rows, so that no shape reaches past the end
    *[(name, np.int64) for name in ("moves", "hammers", "shuffles")],
    ("queue", np.int64, (QUEUE_LENGTH, 3)),
    ("cells", np.int64, len(CELLS) + WIDTH),  # with an empty row more, so that each cell has one below it
)


def piece_numbers(pieces: Iterable[Iterable[Any]]) -> NDArray[np.int64]:
    """A row of shape, colour and value for each piece, as it is observed."""
    rows = [(SHAPE_NAMES.index(shape), COLORS.index(color) + 1, value) for shape, color, value in pieces]
    return np.array(rows, np.int64).reshape(-1, 3)


def pack(game: BananaGame) -> Any:
    """A position as an array of one record, without its generator."""
    record, board = np.zeros(1, GAME), game.to_array()
    record["cells"][0, : len(CELLS)] = (board[..., 1] << COLOR_BITS | board[..., 0]).ravel()
    record["queue"] = piece_numbers(game.queue)
    record["moves"], record["hammers"], record["shuffles"] = game.moves, game.hammers, game.shuffles
    return record


def unpack(record: Any, given: NDArray[np.int64], new: BananaGame) -> BananaGame:
    def pieces(rows: NDArray[np.int64]) -> list[list[Any]]:
        return [list(Bunch(SHAPE_NAMES[shape], COLORS[color - 1], value)) for shape, color, value in rows.tolist()]

    def word(cell: int) -> str:
        return f"{COLORS[(cell & COLOR_MASK) - 1]}{cell >> COLOR_BITS}" if cell else "."

    state = {
        "end_reason": "board_full" if record["board_full"] else "out_of_moves" if record["over"] else None,
        "board": [" ".join(map(word, row)) for row in record["cells"].reshape(-1, WIDTH)[:HEIGHT].tolist()],
        "queue": pieces(record["queue"]),
        "given": pieces(given),
        **{name: int(record[name]) for name in ("moves", "hammers", "shuffles")},
    }
    return restored(new, record, state)
