"""Writing a file so that a failure leaves the old one whole."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

PathLike = str | os.PathLike[str]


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
        draft.replace(target)
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # the draft's name would puzzle
    finally:
        with suppress(OSError):
            draft.unlink()
