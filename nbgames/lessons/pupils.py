"""Whose each handed-in file is, going by its path."""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import count
from typing import NamedTuple

from nbgames.lessons.handins import HandIn
from nbgames.rules.notes import encodable

_ENDINGS = re.compile(r"(\.(json|txt|zip))+$", re.IGNORECASE)
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")  # a browser's, on a second download
_PLATFORMS = (
    re.compile(r"/([^/]+)_\d+_assignsubmission_"),  # Moodle
    re.compile(r"/([^/_]+)_(?:LATE_|late_)?\d+_\d{3,}_[^/]+(?:$|\.zip/)"),  # Canvas
    re.compile(r"/submitted/([^/]+)/[^/]+/"),  # nbgrader
)


class Name(NamedTuple):
    """What a file's row is called, which no other is, and a `pupil` that is equal for files that may be one's."""

    shown: str
    pupil: str


def names_of(hand_ins: list[HandIn], titles: list[str]) -> list[Name]:
    """The pupil that a school's platform has put into the path, or else the file's name without its ending.

    A download with no name is called after its game, which has one of these `titles`. A folder's name stands in for it.
    """
    nameless = {_letters(f"{title} replay") for title in titles}
    paths = [[as_text(_ENDINGS.sub("", part).strip() or part) for part in each.place.parts] for each in hand_ins]
    levels = _pupils_levels(paths)
    choices = []
    for hand_in, (*folders, stem) in zip(hand_ins, paths, strict=True):
        pupil = _by_platform(hand_in)
        if pupil is None and folders and _letters(_COPY_NUMBER.sub("", stem)) in nameless:
            pupil = folders[levels[len(folders)]]
        longer = f"{pupil}/{stem}" if pupil else "/".join([*folders[-1:], stem])
        choices.append((pupil or stem, longer, as_text(hand_in.place.as_posix())))
    pupils = (_COPY_NUMBER.sub("", each[0]).casefold() for each in choices)
    return list(map(Name, _told_apart(choices), pupils))


def _by_platform(hand_in: HandIn) -> str | None:
    path = as_text(f"/{hand_in.root}/{hand_in.place.as_posix()}")
    return next((found[1] for pattern in _PLATFORMS if (found := pattern.search(path))), None)


def _pupils_levels(paths: list[list[str]]) -> dict[int, int]:
    """By the number of folders in a path, which of them is the pupil's: the first whose name varies most."""
    names: dict[int, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for *folders, _ in paths:
        for level, folder in enumerate(folders):
            names[len(folders)][level].add(folder)
    return {depth: min((-len(seen), level) for level, seen in levels.items())[1] for depth, levels in names.items()}


def _told_apart(choices: list[tuple[str, str, str]]) -> list[str]:
    """For each file, the first of its names that no other file has."""
    names = [each[0] for each in choices]
    for choice in 1, 2:
        counts = Counter(names)
        names = [each[choice] if counts[name] > 1 else name for name, each in zip(names, choices, strict=True)]
    taken: dict[str, None] = {}
    for name in names:  # two may differ only in how a letter is encoded
        numbered = (f"{name} ({number})" if number else name for number in count())
        taken[next(each for each in numbered if each not in taken)] = None
    return list(taken)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, as_text(text).casefold()))


def as_text(name: str) -> str:
    """A Mac writes the dots of an ë apart, and a name on a disk may not be text at all."""
    return unicodedata.normalize("NFC", encodable(name))
