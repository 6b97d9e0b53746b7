"""A handed-in agent as plain data, which a worker turns into a function."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from traceback import walk_tb
from typing import Any, NoReturn

from nbgames.agents.baseline import Agent
from nbgames.agents.handins.sandbox import Sandbox, StatementError
from nbgames.running.process import summary


class LoadError(Exception):
    """A hand-in gives no agent. Its `place` is such as `"agent.ipynb, cell 3, line 2"`, or only the file."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message)
        self.place = place


@dataclass(frozen=True, repr=False, eq=False)
class AgentFile:
    """An entry of `agents.load`.

    Attributes:
        name: What the entry is called.
        file: The path of its file among `files`.
        function: The name of the agent in that file.
        problem: Why it cannot load, if that is known without running it.
        program: The statements that are to run, as `sandbox.pack` gives them.
        files: By its path, each file of the student's: its content, or where a large one is.
        tag: Marks the paths of its code in a traceback.
    """

    name: str
    file: str
    function: str
    problem: LoadError | None = None
    program: bytes = b""
    files: Mapping[str, bytes | Path] = field(default_factory=dict)
    tag: str = "handin"

    def __repr__(self) -> str:
        if self.problem is None:
            return f"<{self.function} of {self.file}>"
        return f"<{self.problem.place}: {self.problem}>"

    def __call__(self, game: Any) -> NoReturn:
        raise TypeError(
            f"the code of {self.name!r} runs only in workers; give it to agents.tournament or agents.evaluate"
        )

    def load(self, scratch: Path) -> Agent:
        """Run the student's code in this process, in a new subfolder of `scratch`. Any fault is a `LoadError`."""
        if self.problem is not None:
            raise LoadError(str(self.problem), self.problem.place)
        try:
            sandbox = Sandbox(scratch, self.tag, self.file, self.files)
            variables = sandbox.run(self.program)
        except OSError as error:
            raise LoadError(summary(error), self.file) from None
        except StatementError as failure:
            raise self._explained(failure.error) from None
        if self.function not in variables:
            raise LoadError(f"the code ran without defining {self.function}", self.file)
        if not callable(agent := variables[self.function]):
            raise LoadError(f"{self.function} must be a function, not {type(agent).__name__}", self.file)
        if isinstance(agent, type):
            raise LoadError(f"{self.function} is a class; assign an instance of it to that name", self.file)
        return sandbox.agent(agent)

    def _explained(self, error: BaseException) -> LoadError:
        frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and (place := self.place([(error.filename or "", error.lineno or 1)])):
            return LoadError(f"{type(error).__name__}: {error.msg}", place)
        return LoadError(summary(error), self.place(frames) or self.file)

    def place(self, frames: Iterable[tuple[str, int]]) -> str:
        """The innermost line of the student's own, or `""`. The frames are files and lines, outermost first."""
        for file, line in reversed(list(frames)):
            if found := re.search(rf"{self.tag}-[^/\\]+[/\\](.+)", file):
                return f"{_unescaped(found[1])}, line {line}"
        return ""


def _unescaped(path: str) -> str:
    """`faulthandler` writes a letter that is not ASCII as its escape."""
    return re.sub(r"\\(?:x([\da-f]{2})|u([\da-f]{4})|U([\da-f]{8}))", lambda m: chr(int(m[m.lastindex or 0], 16)), path)
