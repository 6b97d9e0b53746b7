"""What a worker writes down as it plays, from which a game that it took down with it is judged."""

import pickle
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from nbgames.agents.running.fixtures import Player
from nbgames.agents.running.referee import TimedTurn


class Stage(NamedTuple):
    """Whose code is about to run: a player's, to load or to choose a move, or else the game's.

    Attributes:
        with_threads: The players whose agents have left a thread running.
    """

    doing: Literal["starting", "loading", "choosing", "rules"]
    player: Player = None
    with_threads: tuple[Player, ...] = ()


def read_journal(path: Path) -> tuple[list[TimedTurn], Stage]:
    """The turns, and the last stage."""
    turns, stage = [], Stage("starting")
    with suppress(FileNotFoundError, EOFError, pickle.UnpicklingError), path.open("rb") as file:
        while True:
            if isinstance(entry := pickle.load(file), Stage):
                stage = entry
            else:
                turns.append(entry)
    return turns, stage
