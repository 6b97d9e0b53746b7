"""The files that a pupil finds on a site: the bundled notebooks, and the teacher's own."""

import json
import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from nbgames._notebooks import bundled_notebooks, parsed, read
from nbgames._notebooks.solutions import UnclearSolutionError, without_solutions
from nbgames.history import progress
from nbgames.rules.letters.decoding import decode
from nbgames.site.errors import SiteError
from nbgames.site.folder import RECORD, some

# The older copies that the command keeps, and the leavings of programs, in small letters.
_LEAVINGS = ("*.ipynb.old*", "__macosx", "__pycache__", "desktop.ini", "icon\r", "node_modules", "thumbs.db", "~$*")
_NOT_COURSEWORK = (RECORD, "pyvenv.cfg", "conda-meta", "pyodide-lock.json")  # a folder with one of these is left out
_TEXT = (".csv", ".dic", ".json", ".md", ".tsv", ".txt")


def own_files(added: Sequence[Path], site: Path, pyodide: Path | None) -> dict[str, Path]:
    """The teacher's files, by their places on the site."""
    files: dict[str, Path] = {}
    for given in added:
        if not given.exists():
            raise SiteError(f"there is no {given} to add")
        if given.resolve() == site:
            raise SiteError(f"{given} cannot be both the site and a folder to add; try --site {site / 'site'}")
        if _is_leaving(given):  # a shell's * names these too
            print(f"Left out {given}, which is no coursework.")
            continue
        found = dict(_within(given, {site, pyodide and pyodide.resolve()})) if given.is_dir() else {given.name: given}
        if not found or (given.is_file() and given.name.startswith(".")):
            raise SiteError(f"{given} has nothing to add; hidden files are left out")
        if played := [name for name, path in found.items() if _is_progress(path)]:
            print(f"Left out your own progress, which every pupil would begin with: {some(played)}.")
        for name, path in found.items():
            if name in played:
                continue
            place = unicodedata.normalize("NFC", name)  # a Mac keeps the dots of ö apart, and a keyboard does not
            if not files.setdefault(place, path).samefile(path):
                raise SiteError(f"{files[place]} and {path} would both be {place} on the site; rename one")
            if any(sign in place for sign in "%:#?"):
                raise SiteError(f"JupyterLite cannot open a file with % : # or ? in its name; rename {path}")
    return files


def _is_leaving(path: Path) -> bool:
    return any(fnmatchcase(path.name.lower(), pattern) for pattern in _LEAVINGS)


def _is_progress(path: Path) -> bool:
    if progress.FORMAT.encode() not in (data := read(path)):
        return path.name == "arcade-progress.json"  # even a damaged one would be in the way of each pupil's own
    try:
        return bool(json.loads(data)["format"] == progress.FORMAT)
    except (ValueError, LookupError, TypeError):  # one that was cut short still begins as it was written
        return data.startswith(f'{{"format":"{progress.FORMAT}"'.encode())


def _within(folder: Path, skipped: set[Path | None]) -> Iterator[tuple[str, Path]]:
    def is_wanted(path: Path) -> bool:
        is_foreign = path.is_dir() and any((path / mark).exists() for mark in _NOT_COURSEWORK)
        return not (is_foreign or path.resolve() in skipped or path.name.startswith(".") or _is_leaving(path))

    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if is_wanted(Path(parent, name)))
        for path in (Path(parent, name) for name in sorted(names)):
            if path.is_file() and is_wanted(path):
                yield path.relative_to(folder).as_posix(), path


def write_all(target: Path, own: dict[str, Path], with_solutions: bool) -> None:
    """A file of the teacher's takes the place of a bundled one with its name."""
    for place, path in ({notebook.name: notebook for notebook in bundled_notebooks()} | own).items():
        data, suffix = path.read_bytes(), path.suffix.lower()
        if suffix == ".ipynb" and parsed(data) is None:
            raise SiteError(f"{path} is not a notebook that Jupyter can open; mend it, or leave it out")
        if suffix in _TEXT:
            data = _in_utf8(path, data)
        if suffix in (".ipynb", ".md", ".py"):
            data = _with_names_as_on_the_site(data, own)
        if not with_solutions:
            data = _for_pupils(path, data)
        (target / place).parent.mkdir(parents=True, exist_ok=True)
        (target / place).write_bytes(data)


def _with_names_as_on_the_site(data: bytes, places: Iterable[str]) -> bytes:
    """A name that was pasted from a Mac's Finder must change as its file's has."""
    for name in {name for place in places if not place.isascii() for name in place.split("/")}:
        data = data.replace(os.fsencode(unicodedata.normalize("NFD", name)), os.fsencode(name))
    return data


def _for_pupils(path: Path, data: bytes) -> bytes:
    try:
        return without_solutions(data, path.suffix)
    except UnclearSolutionError as error:
        raise SiteError(f"the site was not built, since {path} could give a solution away: {error}") from None


def _in_utf8(path: Path, data: bytes) -> bytes:
    """JupyterLite reads a site's text files as UTF-8, and so would lose the accents of a list that Excel has saved."""
    if b"\0" not in data and data.decode(errors="replace").encode() == data:
        return data
    try:
        text, encoding = decode(data)
    except ValueError:
        raise SiteError(f"{path} is not plain text, as its name says; save it as UTF-8, or mend its name") from None
    print(f"The site's copy of {path} is converted from {encoding} to UTF-8. Check its accents.")
    return text.encode()
