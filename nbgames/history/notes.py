"""Which of a record's notes belongs to a position."""

from nbgames.history.record import Garbage, Record
from nbgames.rules.notes import Note


def note_at(record: Record, position: int) -> Note | None:
    """The decision that was made in this position. Until the next one, only the words of the last stand."""
    steps = record.steps
    index = min(position, len(steps) - 1)
    while index > 0 and isinstance(steps[index].change, Garbage | None):
        index -= 1
    note = steps[index].note if steps else None
    return Note(note.text) if note and index != position else note
