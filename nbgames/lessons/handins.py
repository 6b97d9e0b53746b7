"""Finding the files that a class has handed in, and whose each one is."""

import errno
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from nbgames.rules.arguments import at_most
from nbgames.rules.errors import short_repr
from nbgames.rules.notes import encodable

MAX_FILES = 10_000

_LITTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")
_ENDINGS = re.compile(r"(\.(json|txt))+$", re.IGNORECASE)
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")  # a browser's, on a second download
_MOODLE = re.compile(r"_\d+_assignsubmission_file_?$")


class HandIn(NamedTuple):
    """A file. Its `place` is the path from the folder that was given, and `is_named` says that it was given itself."""

    path: Path
    place: Path
    is_named: bool

    @property
    def is_meant_as_replay(self) -> bool:
        return self.is_named or ".json" in self.path.name.lower()


def find(files: Any) -> list[HandIn]:
    """Each file once, from a path or many. Folders are searched with their subfolders."""
    if isinstance(files, str | os.PathLike):
        if not Path(files).expanduser().exists():
            raise FileNotFoundError(errno.ENOENT, "There is no such folder or file", os.fspath(files))
        files = [files]
    if not isinstance(files, Iterable):
        raise TypeError(f"files must be a folder or a list of paths, not {short_repr(files)}")
    found = (hand_in for given in at_most(MAX_FILES, files, "paths") for hand_in in _at(given))
    by_path: dict[str, HandIn] = {}
    for hand_in in found:
        by_path.setdefault(os.path.abspath(hand_in.path), hand_in)  # noqa: PTH100 (a link is a file of its own)
        if len(by_path) > MAX_FILES:
            raise ValueError(f"there are over {MAX_FILES:,} files; give a folder that holds only the replays")
    return list(by_path.values())


def _at(given: Any) -> Iterator[HandIn]:
    if not isinstance(given, str | os.PathLike):
        raise TypeError(f"files must be a folder or a list of paths, but it holds {short_repr(given)}")
    path = Path(given).expanduser()
    if not path.is_dir():
        if not _is_litter(path.name):  # `Path.glob` finds it too
            yield HandIn(path, Path(path.parent.name, path.name), True)
        return
    for folder, folders, names in os.walk(path, onerror=_fail):
        folders[:] = sorted(name for name in folders if not _is_litter(name))
        files = (Path(folder, name) for name in sorted(names) if not _is_litter(name))
        yield from (HandIn(file, file.relative_to(path), False) for file in files if file.is_file())


def _fail(error: OSError) -> None:
    raise error  # or a pupil would be left out without a word


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _LITTER


def names_of(hand_ins: list[HandIn], titles: list[str]) -> list[str]:
    """The files' names without their endings. Where two are alike, folders and then endings tell them apart.

    A download with no name is called after its game, which has one of these `titles`.
    """
    nameless = {_letters(f"{title} replay") for title in titles}
    choices = [[as_text(name) for name in _choices(hand_in, nameless)] for hand_in in hand_ins]
    names = [each[0] for each in choices]
    for choice in range(1, len(choices[0]) if choices else 0):
        counts = Counter(names)
        names = [each[choice] if counts[name] > 1 else name for name, each in zip(names, choices, strict=True)]
    taken: dict[str, None] = {}
    for name in names:  # two may differ only in how a letter is encoded
        numbered = (f"{name} ({number})" if number else name for number in count())
        taken[next(each for each in numbered if each not in taken)] = None
    return list(taken)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, as_text(text).casefold()))


def _choices(hand_in: HandIn, nameless: set[str]) -> tuple[str, ...]:
    """Names for a file, from the shortest to its whole path."""
    place = hand_in.place
    stem, folder = _ENDINGS.sub("", place.name).strip(), _MOODLE.sub("", place.parent.name)
    is_pupils_folder = bool(folder) and (not hand_in.is_named or folder != place.parent.name)
    shortest = folder if is_pupils_folder and _letters(without_copy_number(stem)) in nameless else stem
    return shortest, f"{folder}/{stem}" if folder else stem, place.as_posix(), hand_in.path.as_posix()


def as_text(name: str) -> str:
    """A Mac writes the dots of an ë apart, and a name from an old zip file may not be text at all."""
    return unicodedata.normalize("NFC", encodable(name))


def without_copy_number(name: str) -> str:
    return _COPY_NUMBER.sub("", name)
