"""The notes, marks and values in a replay's file."""

import math
import sys
from itertools import groupby
from typing import Any

from nbgames.history.record import Step
from nbgames.history.saved_actions import read_action, written_action
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.fields import Field
from nbgames.rules.game import Game
from nbgames.rules.marks import MAX_MARKS, Mark, read_marks
from nbgames.rules.notes import MAX_NOTE, Note, encodable
from nbgames.rules.values import LISTED, Value, read_values
from nbgames.running import muted


def written_notes(steps: list[Step], start: Game) -> list[Any]:
    """Each run of steps that share a note: its first step, their number, the text, the marks and any values."""
    notes, first, own = [], 0, engine(start).has_plain_moves
    for note, run in groupby(step.note for step in steps):
        count = sum(1 for _ in run)
        if note is not None:
            values = [
                [written_action(action, own), number if math.isfinite(number) else str(number), rank, is_chosen]
                for action, number, rank, is_chosen in (note.values if first or _are_legal(note, start) else ())
            ]
            notes.append([first, count, note.text, note.marks, *([values] if values else [])])
        first += count
    return notes


def _are_legal(note: Note, game: Game) -> bool:
    """A part of a replay may start among a placement's keys, where the other placements are out of reach."""
    try:
        with muted():
            read_values({value.action: value.number for value in note.values}, game)
    except IllegalActionError:
        return False
    return True


def notes_by_step(saved: Field) -> dict[int, Field]:
    if "notes" not in saved.value:
        return {}
    by_step, free, steps = dict[int, Field](), 0, len(saved["steps"].value)
    for entry in saved["notes"].each():
        first = entry.items(4, 5)[0].integer(free, steps - 1)
        free = first + entry.items(4, 5)[1].integer(1, steps - first)
        by_step |= dict.fromkeys(range(first, free), entry)
    return by_step


def read_note(entry: Field, game: Game) -> Note:
    _, _, text, marks, *values = entry.items(4, 5)
    if len(text.text()) > MAX_NOTE:
        text.fail(f"it has {len(text.text()):,} characters; the limit is {MAX_NOTE:,}")
    parts = (mark.items(3, 3) for mark in marks.items(0, MAX_MARKS))
    with marks.blame():
        given = [Mark(place.value, color.text(), label.text()) for place, color, label in parts]
        note = Note(encodable(text.text()), read_marks(given, game))
    return note._replace(values=_values(values[0], game)) if values else note


def _values(saved: Field, game: Game) -> tuple[Value, ...]:
    """A note's ranked list, each of whose moves is legal in `game`."""
    numbers, values = dict[Action, float](), list[Value]()
    for entry in saved.items(0, LISTED + 1):
        move, number, rank, is_chosen = entry.items(4, 4)
        with move.blame():
            action = engine(game).read_action(read_action(move, 0, game))
            if action in numbers:
                move.fail(f"{short_repr(action)} is listed twice")
        numbers[action] = _value_number(number)
        if values and numbers[action] > values[-1].number:
            number.fail("the values must be in order, with the highest first")
        if is_chosen.flag() and any(value.is_chosen for value in values):
            is_chosen.fail("only one move can be the chosen one")
        values.append(Value(action, numbers[action], rank.integer(values[-1].rank if values else 1), is_chosen.flag()))
    with saved.blame(Exception):  # a user's class may raise anything
        read_values(numbers, game)
    return tuple(values)


def _value_number(saved: Field) -> float:
    """JSON has no number for infinity, so that is text."""
    is_finite = type(saved.value) in (int, float) and abs(saved.value) <= sys.float_info.max
    if not is_finite and saved.value not in ("inf", "-inf"):
        saved.fail(f'expected a number, "inf" or "-inf", found {short_repr(saved.value)}')
    return float(saved.value)
