"""A handed-in agent as plain data, whose code only a worker runs."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from nbgames.agents.baseline import Agent
from nbgames.agents.handins.sandbox import Sandbox
from nbgames.running.portable import unpacked
from nbgames.running.process import summary

FOLDER = "nbgames-hand-in-"  # and a number: where a student's files are during a run


class LoadError(Exception):
    """A hand-in gives no agent. Its `place` is such as `"agent.ipynb, cell 3, line 2"`, or only the file."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message)
        self.place = place


class Statement(NamedTuple):
    """One statement of a hand-in's top level.

    Attributes:
        place: Its file, cell and line.
        code: As `marshal` writes it, or `None` for a magic. Its `co_filename` is the file and the cell.
        assigns: The names that it assigns.
    """

    place: str
    code: bytes | None
    assigns: frozenset[str] = frozenset()


class LeftOut(NamedTuple):
    """A statement of a hand-in that did not run, or not to its end: its file, cell and line, and why."""

    place: str
    cause: str


@dataclass(frozen=True, repr=False, eq=False)
class AgentFile:
    """An entry of `agents.load`. For a run, its statements are run once, which gives the last two attributes.

    Attributes:
        name: What the entry is called.
        file: The path of its file among `files`.
        function: The name of the agent in that file.
        problem: Why it gives no agent, if that is known.
        files: By its path, each file of the student's: its content, or where it is.
        sandbox: What the agent needs around it in a move.
        agent: The agent, packed.
    """

    name: str
    file: str
    function: str
    problem: LoadError | None = None
    statements: tuple[Statement, ...] = ()
    files: Mapping[str, bytes | Path] = field(default_factory=dict)
    sandbox: Sandbox | None = None
    agent: bytes = b""

    def __repr__(self) -> str:
        if self.problem is None:
            return f"<{self.function} of {self.file}>"
        return f"<{self.problem.place}: {self.problem}>"

    def __call__(self, game: Any) -> NoReturn:
        raise TypeError(
            f"the code of {self.name!r} runs only in workers; give it to agents.tournament or agents.evaluate"
        )

    def load(self) -> Agent:
        """A fresh copy of the agent, for a worker."""
        if self.problem is not None or self.sandbox is None:
            raise LoadError(str(self.problem), getattr(self.problem, "place", self.file))
        sandbox = self.sandbox.fresh()
        try:
            with sandbox:
                return sandbox.around(unpacked(self.agent))
        except Exception as error:
            raise LoadError(f"{self.function} cannot be copied for a game: {summary(error)}", self.file) from None

    def place(self, frames: Iterable[tuple[str, int]]) -> str:
        """The innermost line of the student's own, or `""`. The frames are files and lines, outermost first."""
        for file, line in reversed(list(frames)):
            if found := re.search(rf"{FOLDER}\d+[/\\](.+)", file):
                return f"{found[1]}, line {line}"
        return ""
