"""What a teacher should know of how a word list was read."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from nbgames.rules.errors import short_repr

# Why something was left out. These two are so usual that only the game mentions them, and no warning does.
HEADING, MEANING = "a heading is not a word", "a meaning is not a word"
_EXAMPLES = 8


@dataclass
class Notes:
    """`left_out` has the first few entries by their reason, `more` counts the others, and `doubts` are the guesses."""

    encoding: str | None = None  # if it is not Unicode
    left_out: dict[str, list[str]] = field(default_factory=dict)
    more: Counter[str] = field(default_factory=Counter)
    doubts: list[str] = field(default_factory=list)

    def leave_out(self, reason: str, entries: Iterable[str]) -> None:
        for entry in filter(None, (" ".join(entry.split()) for entry in entries)):
            if entry in (shown := self.left_out.setdefault(reason, [])):
                continue
            if len(shown) < _EXAMPLES:
                shown.append(entry)
            else:
                self.more[reason] += 1

    def examples(self, reason: str, show: Callable[[str], str] = short_repr) -> str:
        more = self.more[reason]
        return ", ".join(map(show, self.left_out[reason])) + (f" and {more:,} more" if more > 0 else "")

    @property
    def faults(self) -> list[str]:
        """The reasons for leaving out what may have been meant as a word."""
        return [reason for reason in self.left_out if reason not in (HEADING, MEANING)]

    def warning(self) -> str:
        """The text for a program that shows no game. It is empty if all went as usual."""
        faults = [f"left out of the word list, as {reason}: {self.examples(reason)}" for reason in self.faults]
        return "\n".join(self.doubts + faults)
