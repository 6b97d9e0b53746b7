"""One student's folder and modules, kept apart from the others' in a worker. It stops no attack."""

import inspect
import os
import sys
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from nbgames.agents.baseline import Agent
from nbgames.running.portable import is_own_module


def can_be_own(module: str) -> bool:
    """A hand-in that is called `random.py` does not stand in for Python's own."""
    return module not in sys.stdlib_module_names and module not in ("nbgames", "numpy", "__main__")


class Sandbox:
    """Within its block, the working folder, the import path, the limit of recursion and the user's own modules are
    the student's. It can be pickled until it is first entered.

    Args:
        names: Those of the student's modules, for which no others of the same name may be taken.
    """

    def __init__(self, folder: str, path: Sequence[str], names: Sequence[str], depth: int) -> None:
        self._folder, self._path, self._names, self._depth = folder, list(path), names, depth
        self._modules: dict[str, ModuleType | None] = {}
        self._known: set[str] = set()

    def fresh(self) -> "Sandbox":
        """One with the settings that the student's code has left in this, and no module."""
        return Sandbox(self._folder, self._path, self._names, self._depth)

    def __enter__(self) -> None:
        if not self._known:
            self._path += [entry for entry in sys.path if entry not in self._path]  # on a cluster, it is another
            hidden = sys.modules.keys() & self._names
            self._modules = {name: None for name in sys.modules if hidden and name.partition(".")[0] in hidden}
        self._swap()
        if len(self._known) != len(sys.modules):
            self._known = set(sys.modules)

    def __exit__(self, *_: object) -> None:
        if len(self._known) != len(sys.modules):
            new = sys.modules.keys() - self._known - self._modules.keys()
            self._modules |= {
                name: None for name in new if name.partition(".")[0] in self._names or is_own_module(name)
            }
            self._known = set(sys.modules)
            for entry in sys.path:
                if not Path(entry).is_absolute():  # such as "lib", of which each student has their own
                    sys.path_importer_cache.pop(entry, None)
        self._swap()

    def _swap(self) -> None:
        """Exchange what this process has for what is kept here."""
        for name, module in self._modules.items():
            self._modules[name] = sys.modules.pop(name, None)
            if module is not None:
                sys.modules[name] = module
        with suppress(OSError):  # it is on another machine
            folder, self._folder = self._folder, os.getcwd()  # noqa: PTH109 (this is in each move)
            os.chdir(folder)
        sys.path, self._path = self._path, sys.path
        depth, self._depth = self._depth, sys.getrecursionlimit()
        sys.setrecursionlimit(depth)

    def around(self, agent: Any) -> Agent:
        """An agent whose code runs within this."""

        async def awaited(answer: Awaitable[Any]) -> Any:
            with self:
                return await answer

        def play(game: Any) -> Any:
            with self:
                answer = agent(game)
            return awaited(answer) if inspect.isawaitable(answer) else answer

        def for_game(number: int) -> Agent:
            with self:
                return self.around(agent.for_game(number))

        if hasattr(agent, "for_game"):
            vars(play)["for_game"] = for_game
        return play
