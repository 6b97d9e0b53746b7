"""What a worker writes down as it plays, from which a game that it took down with it is judged."""

import pickle
from contextlib import suppress
from pathlib import Path
from typing import IO, Literal, NamedTuple

from nbgames.agents.running.fixtures import Player
from nbgames.agents.running.referee import TimedTurn
from nbgames.rules.turns import Turn
from nbgames.running.alarm import Alarm, leave_note


class Stage(NamedTuple):
    """Whose code is about to run: a player's, to load or to choose a move, or else the game's.

    Attributes:
        job: The game's place among those that the worker was given at once.
        with_threads: The players whose agents have left a thread running.
    """

    job: int
    doing: Literal["starting", "loading", "choosing", "rules"]
    player: Player = None
    with_threads: tuple[Player, ...] = ()


def write_stage(stage: Stage) -> None:
    leave_note(pickle.dumps(tuple(stage)))  # a plain tuple takes a tenth of the time


def read_stage(alarm: Alarm) -> Stage:
    try:
        return Stage(*pickle.loads(alarm.note))
    except Exception:  # there is none yet, or it is being written
        return Stage(0, "starting")


def begin_game(journal: IO[bytes]) -> None:
    journal.write(pickle.dumps(()))


def write_turn(journal: IO[bytes], timed: TimedTurn) -> None:
    journal.write(pickle.dumps((tuple(timed.turn), *timed[1:])))


def read_turns(path: Path) -> list[TimedTurn]:
    """Those of the last game."""
    turns: list[TimedTurn] = []
    with suppress(EOFError, pickle.UnpicklingError), path.open("rb") as file:
        while True:
            if entry := pickle.load(file):
                turns.append(TimedTurn(Turn(*entry[0]), *entry[1:]))
            else:
                turns.clear()
    return turns
