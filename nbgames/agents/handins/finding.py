"""Finding the files that a class has handed in, in folders and in zip files."""

import errno
import io
import os
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple

from nbgames.history.files import read_at_most
from nbgames.rules.arguments import at_most
from nbgames.rules.errors import short_repr

MAX_FILES = 10_000

_LITTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")
_UTF8_NAME = 0x800  # a flag of a zip file's entry


class HandIn(NamedTuple):
    """A file, or a folder or zip file that could not be searched.

    Attributes:
        root: The name of the folder that was given, or of the one that holds all the paths that were.
        place: Its path from there. A zip file is a folder in it.
        is_due: It must be accounted for, whatever its name.
        open: Opens it, or raises what is wrong with it.
        path: Its whole path, which exists unless it is in a zip file.
    """

    root: str
    place: PurePath
    is_due: bool
    open: Callable[[], IO[bytes]]
    path: Path

    @property
    def is_meant_as_replay(self) -> bool:
        return self.is_due or ".json" in self.place.name.lower() or _is_zip(self.place)


def find(files: Any) -> Iterator[HandIn]:
    """Each file once, from a path or many. It can be opened only until the next one is asked for."""
    paths = _read_paths(files)
    if next(islice(_each_once(paths), MAX_FILES, None), None):
        raise ValueError(f"there are over {MAX_FILES:,} files; give a folder that holds only the hand-ins")
    return _each_once(paths)


def _read_paths(files: Any) -> list[Path]:
    if isinstance(files, str | os.PathLike):
        if not Path(files).expanduser().exists():
            raise FileNotFoundError(errno.ENOENT, "There is no such folder or file", os.fspath(files))
        files = [files]
    if not isinstance(files, Iterable):
        raise TypeError(f"files must be a folder or a list of paths, not {short_repr(files)}")
    paths = []
    for given in at_most(MAX_FILES, files, "paths"):
        if not isinstance(given, str | os.PathLike):
            raise TypeError(f"files must be a folder or a list of paths, but it holds {short_repr(given)}")
        paths.append(Path(os.path.abspath(Path(given).expanduser())))  # noqa: PTH100 (a link is a file of its own)
    return paths


def _each_once(paths: list[Path]) -> Iterator[HandIn]:
    root = Path()
    with suppress(ValueError):  # there are none, or they are on several drives
        root = Path(os.path.commonpath([path if _can_be_searched(path) else path.parent for path in paths]))
    seen = set()
    for path in paths:
        is_litter = _is_litter(path.name) and not _can_be_searched(path)  # `Path.glob` finds it too
        for found, is_due, opener in () if is_litter else _at(path, True):
            if found not in seen:
                seen.add(found)
                place = found.relative_to(root) if root in found.parents else PurePath(found.name)
                yield HandIn(root.name, place, is_due, opener, found)


_Found = Iterator[tuple[Path, bool, Callable[[], IO[bytes]]]]


def _at(path: Path, is_given: bool) -> _Found:
    try:
        if path.is_dir():
            for each in sorted(path.iterdir()):
                if not _is_litter(each.name) and not (os.path.islink(each) and os.path.isdir(each)):  # noqa: PTH112, PTH114
                    yield from _at(each, False)
        elif _is_zip(path):
            yield from _in_zip(path, partial(_open, path))
        elif is_given or path.is_file() or not path.exists():  # and so no pipe, which would never end
            yield path, is_given, partial(_open, path)
    except Exception as error:  # or a pupil would be left out without a word
        yield path, True, partial(_fail, error)


def _in_zip(path: Path, opener: Callable[[], IO[bytes]], is_inner: bool = False) -> _Found:
    """A platform's zip file may hold the pupils' own."""
    try:
        with opener() as file, zipfile.ZipFile(io.BytesIO(read_at_most(file)) if is_inner else file) as archive:
            for entry in archive.infolist():
                parts = [part for part in _name_of(entry).replace("\\", "/").split("/") if part != "."]
                if parts[-1] and not any(map(_is_litter, parts)):
                    found, inner = path.joinpath(*parts), partial(archive.open, entry)
                    if _is_zip(found) and not is_inner:
                        yield from _in_zip(found, inner, is_inner=True)
                    else:
                        yield found, False, inner
    except Exception as error:
        yield path, True, partial(_fail, error)


def _name_of(entry: zipfile.ZipInfo) -> str:
    """A Mac writes names in UTF-8, and does not set the flag that says so."""
    with suppress(UnicodeError):
        return entry.filename if entry.flag_bits & _UTF8_NAME else entry.filename.encode("cp437").decode()
    return entry.filename


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _fail(error: Exception) -> IO[bytes]:
    raise error


def _can_be_searched(path: Path) -> bool:
    return os.path.isdir(path) or _is_zip(path)  # noqa: PTH112 (this raises nothing)


def _is_zip(path: PurePath) -> bool:
    return path.suffix.lower() == ".zip"


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _LITTER
