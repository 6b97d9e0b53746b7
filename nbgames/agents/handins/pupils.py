"""Whose each handed-in file is, going by its path."""

import re
import unicodedata
from collections import Counter, defaultdict
from itertools import count
from typing import NamedTuple

from nbgames.agents.handins.finding import HandIn
from nbgames.rules.notes import encodable

_ENDINGS = re.compile(r"(\.(json|txt|zip|py|ipynb))+$", re.IGNORECASE)
_COPY = re.compile(r"( -)?( copy)?( ?\(\d+\)|[ -]\d+)?$", re.IGNORECASE)  # as a browser, Windows or a Mac names one
_PLATFORMS = (
    re.compile(r"/([^/]+)_\d+_assignsubmission_"),  # Moodle
    re.compile(r"/([^/_]+)_(?:LATE_|late_)?\d{3,}_\d{3,}_[^/]+(?:$|\.zip/)"),  # Canvas
    re.compile(r"/(?:submitted|autograded)/([^/]+)/[^/]+/"),  # nbgrader
)
_OWNERS = (  # the same three, with the number that tells namesakes apart
    re.compile(r"(.*?/[^/]+_\d+_assignsubmission_)(?:[a-z]+(?:_?(?:\.zip)?/|_))?(.+)"),
    re.compile(r"(.*?/[^/_]+_(?:LATE_|late_)?\d{3,})_\d{3,}_([^/]+|[^/]+\.zip/.+)"),
    re.compile(r"(.*?/(?:submitted|autograded)/[^/]+)/([^/]+/.+)"),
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
    told = [_by_platform(each) for each in hand_ins]
    levels = _pupils_levels([path for path, pupil in zip(paths, told, strict=True) if pupil is None])
    pupils, choices = [], []
    for hand_in, pupil, (*folders, stem) in zip(hand_ins, told, paths, strict=True):
        name = pupil
        if pupil is None and folders:
            level, is_one_each = levels[len(folders)]
            if _letters(_COPY.sub("", stem)) in nameless:
                name = pupil = folders[level]
            elif is_one_each:  # they may yet be classes, so the file's name stays too
                name, pupil = f"{folders[level]}/{stem}", folders[level]
        longer = f"{pupil}/{stem}" if pupil else "/".join([*folders[-1:], stem])
        choices.append((name or stem, longer, as_text(hand_in.place.as_posix())))
        pupils.append((pupil or stem).casefold())
    return list(map(Name, _told_apart(choices), _originals(pupils)))


def _originals(names: list[str]) -> list[str]:
    """A copy's name gives way to its original's. Without that, `pupil 1` and `pupil 2` are taken as they are."""
    known = set(names)
    return [bare if (bare := _COPY.sub("", name)) in known or name.endswith(")") else name for name in names]


def _by_platform(hand_in: HandIn) -> str | None:
    path = as_text(f"/{hand_in.root}/{hand_in.place.as_posix()}")
    return next((found[1] for pattern in _PLATFORMS if (found := pattern.search(path))), None)


def owner_of(hand_in: HandIn) -> tuple[str, str]:
    """What a platform has put before the paths of all of one pupil's files, or `""`; and the path without that."""
    path = as_text(f"/{hand_in.root}/{hand_in.place.as_posix()}")
    for pattern in _OWNERS:
        if found := pattern.fullmatch(path):
            return found[1], found[2]
    return "", as_text(hand_in.place.as_posix())


def _pupils_levels(paths: list[list[str]]) -> dict[int, tuple[int, bool]]:
    """By the number of folders in a path, which of them may be a pupil's: the first whose name varies most.

    With it comes whether there are several such, with no more than two files to each on average.
    """
    by_depth = defaultdict(list)
    for *folders, _ in paths:
        by_depth[len(folders)].append(folders)
    levels = {}
    for depth, alike in by_depth.items():
        if counts := [len(set(names)) for names in zip(*alike, strict=True)]:
            levels[depth] = counts.index(most := max(counts)), most > 1 and 2 * most >= len(paths)
    return levels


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


def listed(names: list[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
