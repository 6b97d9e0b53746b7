"""Felt Mahjong as a NumPy record, for the compiled code, and the way there and back."""

from typing import Any

import numpy as np

from nbgames.envs.records import game_record, restored
from nbgames.rules.mahjong.board import CODES, KINDS, MAX_TILES, write_text
from nbgames.rules.mahjong.game import MahjongGame

COVERED = len(KINDS) + 1
SLOTS = 7

GAME = game_record(
    *[(name, np.int64) for name in ("on_table", "held", "tray_size")],
    ("tray", np.int8, SLOTS),
    ("shown", np.int8, MAX_TILES),  # by id, as observed
    ("kinds", np.int8, MAX_TILES),
)


def pack_start(game: MahjongGame) -> Any:
    record, tiles = np.zeros(1, GAME), game.tiles
    record["kinds"][0, : len(tiles)] = [CODES[tile.kind] for tile in tiles]
    record["shown"][0, : len(tiles)] = [CODES[tile.kind] if tile.free else COVERED for tile in tiles]
    record["on_table"], record["tray_size"] = len(tiles), game.tray_size
    return record


def unpack(record: Any, new: MahjongGame) -> MahjongGame:
    stacks = [
        tuple(KINDS[record["kinds"][tile] - 1] for tile in range(first, first + height) if record["shown"][tile])
        for first, height in zip(new.first_ids, new.heights, strict=True)
    ]
    state = {
        "end_reason": None if not record["over"] else "tray_full" if record["held"] else "cleared",
        "board": write_text(stacks).splitlines(),
        "tray": [KINDS[code - 1] for code in record["tray"] if code],
    }
    return restored(new, record, state)
