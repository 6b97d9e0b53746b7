"""The files that a pupil finds on a site: the bundled notebooks, and the teacher's own."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from nbgames._notebooks import bundled_notebooks, without_solutions
from nbgames.rules.letters.sources import load
from nbgames.site.errors import SiteError
from nbgames.site.folder import RECORD

# The teacher's own progress, the older copies that the command keeps, and the leavings of programs.
_LEFT_OUT = (".*", "arcade-progress.json", "*.ipynb.old*", "__pycache__", "node_modules", "~$*", "Thumbs.db")
_NOT_COURSEWORK = (RECORD, "pyvenv.cfg", "conda-meta", "pyodide-lock.json")  # a folder with one of these is left out
_TEXT = (".csv", ".dic", ".tsv", ".txt")


def own_files(added: Sequence[Path], site: Path, pyodide: Path | None) -> dict[str, Path]:
    """The teacher's files, by their places on the site."""
    files: dict[str, Path] = {}
    for given in added:
        if not given.exists():
            raise SiteError(f"there is no {given} to add")
        if given.resolve() == site:
            raise SiteError(f"{given} cannot be both the site and a folder to add; try --site {site / 'site'}")
        found = dict(_within(given, {site, pyodide and pyodide.resolve()})) if given.is_dir() else {given.name: given}
        if not found or (given.is_file() and given.name.startswith(".")):
            raise SiteError(f"{given} has nothing to add; hidden files are left out")
        for place, path in found.items():
            if not files.setdefault(place, path).samefile(path):
                raise SiteError(f"{files[place]} and {path} would both be {place} on the site; rename one")
            if any(sign in place for sign in "%:#?"):
                raise SiteError(f"JupyterLite cannot open a file with % : # or ? in its name; rename {path}")
    return files


def _within(folder: Path, skipped: set[Path | None]) -> Iterator[tuple[str, Path]]:
    def is_wanted(path: Path) -> bool:
        is_foreign = path.is_dir() and any((path / mark).exists() for mark in _NOT_COURSEWORK)
        return not (is_foreign or path.resolve() in skipped or any(map(Path(path.name).match, _LEFT_OUT)))

    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if is_wanted(Path(parent, name)))
        for path in (Path(parent, name) for name in sorted(names)):
            if path.is_file() and is_wanted(path):
                yield path.relative_to(folder).as_posix(), path


def write_all(target: Path, own: dict[str, Path], with_solutions: bool) -> None:
    """A file of the teacher's takes the place of a bundled one with its name."""
    for place, path in ({notebook.name: notebook for notebook in bundled_notebooks()} | own).items():
        data = path.read_bytes()
        if path.suffix.lower() == ".ipynb":
            _check_notebook(path, data)
            data = data if with_solutions else without_solutions(data)
        elif path.suffix.lower() in _TEXT:
            data = _in_utf8(path, data)
        (target / place).parent.mkdir(parents=True, exist_ok=True)
        (target / place).write_bytes(data)


def _check_notebook(path: Path, data: bytes) -> None:
    try:
        json.loads(data)["cells"]
    except (ValueError, LookupError, TypeError):
        raise SiteError(f"{path} is not a notebook that Jupyter can open; mend it, or leave it out") from None


def _in_utf8(path: Path, data: bytes) -> bytes:
    """JupyterLite reads a site's text files as UTF-8, and so would lose the accents of a list that Excel has saved."""
    if b"\0" not in data and data.decode(errors="replace").encode() == data:
        return data
    doubts: list[str] = []
    try:
        text = str(load(data, None, doubts))
    except ValueError as error:
        raise SiteError(f"{path} is not in UTF-8, which the site needs, and cannot be converted: {error}") from None
    print(f"The site's copy of {path} is converted to UTF-8.", *(f"Check it: {doubt}." for doubt in doubts))
    return text.encode()
