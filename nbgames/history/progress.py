"""The file behind `save=`: games in progress, best scores and solved puzzles. docs/formats.md describes it."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from nbgames._extras import IN_BROWSER
from nbgames.history.assists import UNAIDED, Assists, as_field, read_field
from nbgames.history.files import write_whole
from nbgames.rules.errors import FormatError
from nbgames.rules.fields import MAX_JSON_CHARACTERS, Field, check_size
from nbgames.rules.game import from_document

FORMAT = "nbgames-progress"
VERSION = 1
PATIENCE = 2.0  # seconds to wait for another kernel's writing


class Kept(NamedTuple):
    """A game in progress, as the document of `to_json`, and the help that its player has had."""

    game: dict[str, Any]
    assists: Assists


@dataclass
class Progress:
    """All that a file holds, or a change to that.

    Attributes:
        games: By a game's name for free play, and else by the puzzle's key. In a change, `None` removes one.
        best: The best score of each game's free play.
        solved: The puzzles' keys.
        place: Where the arcade was left: its `game` and its `mode`.
    """

    games: dict[str, Kept | None] = field(default_factory=dict)
    best: dict[str, float] = field(default_factory=dict)
    solved: set[str] = field(default_factory=set)
    place: dict[str, str] = field(default_factory=dict)

    def joined(self, later: "Progress") -> "Progress":
        """No best score and no solved puzzle of either is lost."""
        best = self.best | {name: max(score, self.best.get(name, score)) for name, score in later.best.items()}
        return Progress(self.games | later.games, best, self.solved | later.solved, self.place | later.place)


class ProgressFile:
    """A file that other kernels may write too. One that cannot be read is never written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen = b"", Progress()  # an empty file holds nothing that could be lost

    def read(self) -> Progress:
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_JSON_CHARACTERS + 1)
        except FileNotFoundError:
            return self._seen[1]  # if it has been moved away, the next one starts from what it held
        return self._take(data)

    def _take(self, data: bytes) -> Progress:
        if data != self._seen[0]:
            self._seen = data, _parse(data) if data else Progress()
        return self._seen[1]

    def update(self, change: Progress) -> Progress:
        """Join a change to what the file holds now, and return the whole."""
        if IN_BROWSER:
            return self._update_in_place(change)
        from filelock import FileLock

        self.read()  # no lock is left beside what is not ours
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_name(f".{self.path.name}.lock"), timeout=PATIENCE):
            whole = self.read().joined(change)
            if (data := _written(whole)) != self._seen[0] or not self.path.exists():
                write_whole(self.path, data)
                self._seen = data, whole
        return whole

    def _update_in_place(self, change: Progress) -> Progress:
        """In JupyterLite each call on a file is a slow request, during which no key is heard. This makes only two.

        A file there is fetched whole when it is opened, and stored whole when it is closed, so no writing is ever half
        done. A lock would outlive a page that is closed while it writes.
        """
        try:
            file = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o666)
        except FileNotFoundError:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            file = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o666)
        try:
            old = os.read(file, MAX_JSON_CHARACTERS + 1)
            whole = (self._take(old) if old else self._seen[1]).joined(change)
            data = _written(whole).ljust(len(old))  # cutting the file short would store it half written
            os.lseek(file, 0, os.SEEK_SET)
            os.write(file, data)
            self._seen = data, whole
        finally:
            os.close(file)
        return whole


def _written(progress: Progress) -> bytes:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "best": progress.best,
        "solved": sorted(progress.solved),
        "place": progress.place,
        "games": {key: _entry(kept) for key, kept in progress.games.items() if kept is not None},
    }
    text = json.dumps(document, separators=(",", ":"))
    check_size(text, "progress")
    return text.encode()


def _entry(kept: Kept) -> dict[str, Any]:
    return {"game": kept.game, "assisted": kept.assists != UNAIDED, **as_field(kept.assists)}


def _parse(data: bytes) -> Progress:
    if len(data) > MAX_JSON_CHARACTERS:
        raise FormatError(f"the file is larger than the limit of {MAX_JSON_CHARACTERS:,} bytes")
    saved = Field.parse(data, "progress")
    saved.check_format(FORMAT, VERSION)
    games, best, place = saved["games"], saved["best"], saved["place"]
    return Progress(
        {key: _kept(games[key]) for key in games.names()},
        {name: best[name].number() for name in best.names()},
        {key.text() for key in saved["solved"].each()},
        {name: place[name].text() for name in place.names()},
    )


def _kept(saved: Field) -> Kept:
    if "class" not in saved["game"].names():  # a user's class may be defined only later
        from_document(saved["game"])
    return Kept(saved["game"].value, read_field(saved) if saved["assisted"].flag() else UNAIDED)
