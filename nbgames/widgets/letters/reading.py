"""What the panel of Falling Letters says of a teacher's word list."""

from typing import Any

from nbgames.rules.letters.notes import Notes
from nbgames.rules.letters.wordlists import Dictionary

_LONGEST_EXAMPLE = 30


class Reading:
    """It keeps a list's notes when a saved game of the same words goes on, since that has none."""

    def __init__(self) -> None:
        self._dictionary, self._notes = Dictionary(), Notes()

    def panel(self, dictionary: Dictionary, is_hidden: bool) -> dict[str, Any] | None:
        """A summary, the first thing to check, and all details. These quote the list, so they hide with its words."""
        if dictionary.built_in:
            return None
        if dictionary is not self._dictionary:
            if dictionary.notes != Notes() or dictionary != self._dictionary:
                self._notes = dictionary.notes
            self._dictionary = dictionary
        notes, count = self._notes, len(dictionary)
        summary = f"{count:,} word{'s' * (count != 1)} read" + (f" as {notes.encoding}" if notes.encoding else "")
        missing = sum(len(notes.left_out[reason]) + notes.more[reason] for reason in notes.faults)
        first = f"{missing:,} left out" if missing > 0 else ""
        details = []
        if not is_hidden:
            reasons = dict.fromkeys([*notes.faults, *notes.left_out])
            details = [[notes.examples(reason, _shortened), _sentence(reason)] for reason in reasons]
            first = f"{first or 'Left out'}: {details[0][0]}" if details else ""
            details += [["", _sentence(doubt)] for doubt in notes.doubts]
            first = _sentence(notes.doubts[0]) if notes.doubts and not missing else first
        return {"summary": summary, "first": first, "is_missing": missing > 0, "details": details}


def _shortened(entry: str) -> str:
    return entry if len(entry) <= _LONGEST_EXAMPLE else entry[: _LONGEST_EXAMPLE - 1].rstrip() + "…"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
