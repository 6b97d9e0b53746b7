"""Reading a file up to a limit, and writing one so that a failure leaves the old one whole."""

import os
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from nbgames.rules.errors import FormatError
from nbgames.rules.fields import MAX_JSON_CHARACTERS

PathLike = str | os.PathLike[str]

_WAITS = (0.02, 0.1, 0.4)  # seconds


def read_at_most(file: IO[bytes]) -> bytes:
    """What a file of JSON holds, or a `FormatError` if that is too much."""
    if len(data := file.read(MAX_JSON_CHARACTERS + 1)) > MAX_JSON_CHARACTERS:
        raise FormatError(f"the file is larger than the limit of {MAX_JSON_CHARACTERS:,} bytes")
    return data


def require_suffix(path: PathLike, *suffixes: str) -> str:
    """How the name ends. Other programs go by that, so a picture is never written under another format's name."""
    if (suffix := Path(path).suffix.lower()) not in suffixes:
        raise ValueError(f"the file's name must end with {' or '.join(suffixes)}, and {os.fspath(path)!r} does not")
    return suffix


def write_whole(path: PathLike, data: bytes) -> None:
    """Write beside the file, and then take its place in one move."""
    target = Path(path).expanduser().resolve()  # through a link, not over it
    draft = target.parent / f".nbgames-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # there is no old file, or the disk keeps no permissions
            shutil.copymode(target, draft)
        _replace(draft, target)
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # the draft's name would puzzle
    finally:
        with suppress(OSError):
            draft.unlink()


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses this for as long as another program, such as OneDrive, reads the file."""
    for wait in _WAITS:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(wait)
    draft.replace(target)
