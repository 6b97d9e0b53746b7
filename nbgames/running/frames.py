"""Where a user's code was when it failed: from an error, or from what `faulthandler` has left of a process."""

import re
from collections.abc import Sequence
from pathlib import Path
from traceback import walk_tb
from typing import NamedTuple

from nbgames.running.stopping import RUNNER, is_users_file

_ESCAPE = re.compile(r"\\(?:x([\da-f]{2})|u([\da-f]{4})|U([\da-f]{8}))")  # of a letter that is not ASCII


class Frame(NamedTuple):
    """One call. A list of them has the outermost first."""

    file: str
    line: int
    function: str

    @property
    def place(self) -> str:
        """Such as `"agent.py, line 7"`. A cell's file has no name that its author knows, so the function stands in."""
        is_cell = self.file.startswith("<") or Path(self.file).stem.isdigit()
        return f"{self.function if is_cell else Path(self.file).name}, line {self.line}"


def frames_of(error: BaseException) -> list[Frame]:
    return [Frame(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in walk_tb(error.__traceback__)]


def read_dump(dump: str) -> list[Frame]:
    """The calls within the runner, on the thread where that has called a user's code. The main one is listed last."""
    for stack in reversed(_ESCAPE.sub(lambda found: chr(int(found[found.lastindex or 0], 16)), dump).split("\n\n")):
        lines = re.findall(r'File "(.*)", line (\d+) in (.+)', stack)
        frames = [Frame(file, int(line), function) for file, line, function in lines]
        is_cut = "\n  ..." in stack  # only the innermost hundred are listed
        runners = [depth for depth, frame in enumerate(frames) if frame.file.startswith(RUNNER)]
        within = frames if is_cut else frames[: runners[-1] if runners else 0]
        if innermost_of_user(within):
            return within[::-1]
    return []


def innermost_of_user(frames: Sequence[Frame]) -> Frame | None:
    """The last in the user's own files, or else in an installed library."""
    users = [frame for frame in frames if is_users_file(frame.file)]
    own = [frame for frame in users if "-packages" not in frame.file]
    return (own or users)[-1] if users else None
