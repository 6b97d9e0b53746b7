"""A record as JSON text, and back. Reading plays every step, so a text that is accepted is a possible game."""

import dataclasses
import json
from typing import Any

from nbgames.history.record import NewBoard, Record, Step
from nbgames.rules.actions import Action, Drop, Move, Pick, Placement, Smash, TilePlacement
from nbgames.rules.errors import FormatError, brief
from nbgames.rules.fields import Field, check_size
from nbgames.rules.game import Game, from_document

FORMAT = "nbgames-replay"
VERSION = 1

MAX_STEPS = 500_000
MAX_HOURS = 100
_MS_AN_HOUR = 3_600_000

# A subclass stands before its base, so that the first match is the right one.
_MOVES: dict[str, type[Move]] = {kind.__name__: kind for kind in (TilePlacement, Placement, Drop, Smash, Pick)}


def write(record: Record) -> str:
    """The record as JSON, or a `FormatError` if that would be too long to read back."""
    steps = [[step.ms, *_written(step.change)] for step in record.steps]
    _check_limits(Field(steps, "replay.steps"))
    document = {"format": FORMAT, "version": VERSION, "start": record.position(0)._document(), "steps": steps}
    text = json.dumps(document, separators=(",", ":"))
    check_size(text, "replay")
    return text


def _written(change: Action | NewBoard | Game | None) -> list[Any]:
    if change is None:
        return []
    if isinstance(change, str):
        return [change]
    if isinstance(change, NewBoard):
        return ["board", change.text]
    if isinstance(change, Game):
        return ["load", change._document()]
    name, kind = next((name, kind) for name, kind in _MOVES.items() if isinstance(change, kind))
    return [name, *(getattr(change, field.name) for field in dataclasses.fields(kind))]


def read(text: str | bytes) -> Record:
    """The record that `write` wrote, or a `FormatError` that says where the fault is."""
    saved = Field.parse(text, "replay")
    saved.check_format(FORMAT, VERSION)
    _check_limits(saved["steps"])
    game = from_document(saved["start"])
    record = Record.starting_at(game)
    for entry in saved["steps"].each():
        with entry.blame():
            step = _step(entry, game.name)
            game = step.apply(game)
        record.add(step, game)
    return record


def _check_limits(steps: Field) -> None:
    """Refuse too many steps, or too much time, before any of it is played."""
    if type(steps.value) is not list:
        steps.fail(f"expected a list, found {brief(steps.value)}")
    if len(steps.value) > MAX_STEPS:
        steps.fail(f"there are {len(steps.value):,} steps; the limit is {MAX_STEPS:,}")
    left = MAX_HOURS * _MS_AN_HOUR
    for index, step in enumerate(steps.value):
        if type(step) is not list or not step or type(step[0]) is not int or step[0] < 0:
            reason = f"expected a list that starts with whole milliseconds, found {brief(step)}"
        elif (left := left - step[0]) < 0:
            reason = f"the game's time passes the limit of {MAX_HOURS} hours"
        else:
            continue
        raise FormatError(f"{steps.path}[{index}]: {reason}")


def _step(entry: Field, game_name: str) -> Step:
    ms, *change = entry.value
    if not change:
        return Step(ms)
    name = entry.items(2, 5)[1].text()
    if name in _MOVES:
        size = 2 + len(dataclasses.fields(_MOVES[name]))
        return Step(ms, _MOVES[name](*(part.value for part in entry.items(size, size)[2:])))
    if name == "board":
        return Step(ms, NewBoard(entry.items(3, 3)[2].text()))
    if name == "load":
        loaded = entry.items(3, 3)[2]
        loaded["game"].one_of([game_name])
        return Step(ms, from_document(loaded))
    entry.items(2, 2)
    return Step(ms, name)
