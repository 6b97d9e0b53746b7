"""The folder of a site, which may hold an older build and files of the teacher's. None of theirs is ever changed."""

import hashlib
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from nbgames.history.files import write_whole
from nbgames.site.errors import SiteError

RECORD = ".nbgames-site.json"


def _fingerprint(path: Path) -> str:
    """Git on Windows changes the ends of lines, which is no edit."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _listing(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def some(names: list[str]) -> str:
    return ", ".join(names[:8]) + (f" and {len(names) - 8:,} more" if len(names) > 8 else "")


class SiteFolder:
    """Its record has a fingerprint of each file that a build wrote, or `None` while that is being written.

    Attributes:
        with_solutions: False if it has ever been built without them.
    """

    def __init__(self, path: Path) -> None:
        if blocker := next((each for each in (path, *path.parents) if each.is_file()), None):
            raise SiteError(f"{blocker} is a file; give a folder for the site")
        self.path, self.with_solutions = path, True
        self._written: dict[str, str | None] = {}
        with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
            record = json.loads((path / RECORD).read_bytes())
            self._written, self.with_solutions = dict(record["files"]), record["solutions"]

    def _is_ours(self, place: str) -> bool:
        path = self.path / place
        is_plain_file = path.is_file() and path.resolve() == path
        return place in self._written and is_plain_file and self._written[place] in (None, _fingerprint(path))

    def _is_in_the_way(self, place: str, fingerprint: str) -> bool:
        path = self.path / place
        if not os.path.lexists(path):
            return any(os.path.lexists(parent) and not parent.is_dir() for parent in path.parents)
        return not self._is_ours(place) and not (path.is_file() and _fingerprint(path) == fingerprint)

    def take(self, built: Path) -> list[str]:
        """Put a new build in place of the old, and return the old one's files that it no longer has."""
        new = {place: _fingerprint(built / place) for place in _listing(built)}
        if theirs := [place for place, fingerprint in new.items() if self._is_in_the_way(place, fingerprint)]:
            raise SiteError(
                f"the site would replace what you have put or edited in {self.path}: {some(theirs)}. Nothing was "
                "changed. Give another folder, or move those out; --add puts your own notebooks on a site"
            )
        gone = [place for place in self._written if place not in new and self._is_ours(place)]
        self.path.mkdir(parents=True, exist_ok=True)
        self._write_record(dict.fromkeys([*new, *gone]))  # so that a build which is cut short can be run again
        for place in gone:
            (self.path / place).unlink()
            with suppress(OSError):  # the first folder that is not empty
                os.removedirs((self.path / place).parent)
        for place in new:
            (self.path / place).parent.mkdir(parents=True, exist_ok=True)
            if not (self.path / place).is_symlink():
                shutil.copyfile(built / place, self.path / place)
        self._write_record(dict(new))
        return gone

    def _write_record(self, files: dict[str, str | None]) -> None:
        self._written = files
        write_whole(
            self.path / RECORD, json.dumps({"solutions": self.with_solutions, "files": files}, indent=1).encode()
        )

    def others(self) -> list[str]:
        """The files that no build wrote, but for hidden ones such as git's."""
        places = _listing(self.path)
        return [place for place in places if place not in self._written and not place.startswith(".")]
