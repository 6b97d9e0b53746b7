"""Making an entry of each agent that a class has handed in."""

import ast
import hashlib
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from nbgames.agents.handins import finding, pupils, source
from nbgames.agents.handins.effects import Effects, imported
from nbgames.agents.handins.entry import AgentFile, LoadError
from nbgames.agents.handins.sandbox import can_be_own, is_notebook, pack
from nbgames.agents.handins.selection import select
from nbgames.history.files import PathLike, read_at_most
from nbgames.rules.errors import FormatError, short_repr

_CODE = re.compile(r"\.(py|ipynb)(\.txt|\.json)?$", re.IGNORECASE)  # a browser may add an ending
_TESTS = re.compile(r"(^|/)(test_|tests?\.|tests/|conftest\.)|_test\.")
_RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")  # Canvas calls a second helper.py helper-1.py
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".pptx", ".html", ".mp4")
_CARRIED = 2**20  # bytes up to which a file of data travels with the entry


def load(folder: PathLike | Iterable[PathLike], function: str = "agent") -> dict[str, AgentFile]:
    """The agents in a class's `.py` files and notebooks, by name, for `tournament` and `evaluate`.

    Their code runs only in workers, and a file that does not load forfeits. A file runs from top to bottom, but for
    the statements that show, test or install something and cannot change the agent. The names come from the paths, as
    those of `lessons.leaderboard` do.

    Args:
        folder: A folder or a zip file, which is searched with its subfolders, or paths.
        function: The name that each file gives its agent.
    """
    if not isinstance(function, str) or not function.isidentifier():
        raise ValueError(
            f'function must be the name of the agent in each file, such as "agent", not {short_repr(function)}'
        )
    groups: dict[str, _Group] = {}
    for hand_in in finding.find(folder):
        if "site-packages" not in hand_in.place.parts:
            owner, path = pupils.owner_of(hand_in)
            groups.setdefault(owner, _Group(is_one_students=bool(owner))).add(path, hand_in)
    chosen = [(group, path) for group in groups.values() for path in group.entries(function)]
    if not chosen:
        raise ValueError(f"there is no .py or .ipynb file in {short_repr(folder)}")
    names = pupils.names_of([group.hand_ins[path] for group, path in chosen], [])
    made = [group.entry(name.shown, path, function) for name, (group, path) in zip(names, chosen, strict=True)]
    made.sort(key=lambda each: each[0].name.casefold())
    if doubts := [f"{entry.name} ({places[0]})" for entry, places in made if places]:
        warnings.warn(
            "these hand-ins have a test that is left out, though it may change what the agent keeps between moves. "
            f"That is harmless for a cache, but the agent lacks whatever it learns there: {'; '.join(doubts)}",
            stacklevel=2,
        )
    return {entry.name: entry for entry, _ in made}


@dataclass
class _Group:
    """The files of one student, as a platform has marked them, or else all others. Each is known by its path."""

    is_one_students: bool
    hand_ins: dict[str, finding.HandIn] = field(default_factory=dict)
    code: dict[str, bytes] = field(default_factory=dict)
    data: dict[str, bytes | Path] = field(default_factory=dict)
    unreadable: dict[str, str] = field(default_factory=dict)
    _parsed: dict[str, list[source.Statement] | LoadError] = field(default_factory=dict)
    _imports: dict[str, set[str]] = field(default_factory=dict)
    _entries: list[str] = field(default_factory=list)

    def add(self, path: str, hand_in: finding.HandIn) -> None:
        self.hand_ins[path] = hand_in
        try:
            if _CODE.search(path):
                with hand_in.open() as file:
                    self.code[path] = read_at_most(file)
            elif hand_in.path.is_file() and hand_in.path.stat().st_size > _CARRIED:
                self.data[path] = hand_in.path
            else:
                with hand_in.open() as file:
                    self.data[path] = read_at_most(file)
        except Exception as error:  # one bad file never stops the round
            advice = "; unpack the zip file" if isinstance(error, FormatError) and not hand_in.path.exists() else ""
            if not _is_document(path):
                self.unreadable[path] = f"{getattr(error, 'strerror', None) or error}{advice}"

    def entries(self, function: str) -> list[str]:
        """The files that get a row: all code that is no helper of another file. Nobody is left without one."""
        self._imports = {path: self._named_in(path) for path in self.code}
        agents = [path for path in self.code if self._has(path, function)]
        agents = [path for path in agents if not _TESTS.search(path)] or agents
        broken = [path for path in self.unreadable if _CODE.search(path) or self.hand_ins[path].is_due]

        def is_helper(path: str, of: Iterable[str]) -> bool:
            return any(self._uses(other, path) and not self._uses(path, other) for other in of)

        if self.is_one_students:
            found = [path for path in agents if not is_helper(path, agents)]
            found = found or broken or [path for path in self.code if not is_helper(path, self.code)]
            self._entries = (found or list(self.hand_ins))[: None if agents else 1]
        else:  # in the top folder, an agent that another imports is still somebody's
            found = [path for path in agents if "/" not in path or not is_helper(path, agents)]
            others = [path for path in self.code if path not in agents and not _TESTS.search(path)]
            homes = {_folder(path) for path in found} - {""}
            others = [path for path in others if not _folder(path)[:-1].startswith(tuple(homes))]
            found += [path for path in others if not any(self._uses(other, path) for other in self.code)]
            self._entries = found + broken
        return self._entries

    def entry(self, name: str, path: str, function: str) -> tuple[AgentFile, list[str]]:
        """The entry, and the places of the tests that are left out of it although they may change it."""
        home = "" if self.is_one_students else _folder(path)
        file = path.removeprefix(home)
        code = {each.removeprefix(home): self.code[each] for each in self._with_helpers(path) if each.startswith(home)}
        try:
            if lost := next(
                (
                    each
                    for each in self._beside(path, home, self.unreadable)
                    if each == path or each not in self._entries
                ),
                None,
            ):
                raise LoadError(f"the file cannot be read: {self.unreadable[lost]}", lost.removeprefix(home))
            if file not in code:
                raise LoadError("no .py or .ipynb file was handed in", file)
            statements = source.statements(file, code)
            helpers = self._helper_modules(path)
            effects = Effects([statement.node for statement in statements], helpers)
            if not any(block.binds & {function, "*"} for block in effects.reached(effects.statements)):
                raise LoadError(_missing(function, statements), file)
            steps, doubts = select(statements, effects, function, is_notebook(file))
        except RecursionError:
            return AgentFile(name, file, function, LoadError("the code is nested too deeply", file)), []
        except LoadError as problem:
            return AgentFile(name, file, function, problem.with_traceback(None)), []
        files: dict[str, bytes | Path] = {
            each: _importable(data) for each, data in code.items() if not is_notebook(each)
        }
        files |= {each.removeprefix(home): self.data[each] for each in self._beside(path, home, self.data)}
        if self.is_one_students:
            files = {_RESUBMITTED.sub("", each): content for each, content in files.items() if each != file} | files
        tag = f"handin{hashlib.sha256(name.encode()).hexdigest()[:8]}"
        return AgentFile(name, file, function, None, pack(steps), files, tag), doubts

    def _beside(self, path: str, home: str, paths: Iterable[str]) -> list[str]:
        """Those in its home, but for reports and for the subfolders that have entries of their own."""
        theirs = tuple(_folder(each) for each in self._entries if len(_folder(each)) > len(_folder(path)))
        return [
            each for each in paths if each.startswith(home) and not each.startswith(theirs) and not _is_document(each)
        ]

    def _with_helpers(self, path: str) -> list[str]:
        found = [path] if path in self.code else []
        for user in found:
            found += [each for each in self.code if each not in found and self._uses(user, each)]
        return found

    def _helper_modules(self, path: str) -> dict[str, bool]:
        """By each name that may import a helper, whether that keeps state."""
        modules: dict[str, bool] = {}
        for helper in self._with_helpers(path)[1:]:
            keeps_state = Effects([each.node for each in self._statements(helper)], {}).keeps_state()
            for name in _module_names(helper.removeprefix(_folder(path))):
                modules[name] = modules.get(name, False) or keeps_state
        return modules

    def _uses(self, user: str, path: str) -> bool:
        """Whether the one file may import or `%run` the other."""
        if not (names := self._imports[user]) or user == path or not path.startswith(home := _folder(user)):
            return False
        return not names.isdisjoint(_module_names(path.removeprefix(home)))

    def _statements(self, path: str) -> list[source.Statement]:
        if path not in self._parsed:
            try:
                self._parsed[path] = source.statements(path, {path: self.code[path]})
            except LoadError as error:
                self._parsed[path] = error
        return [] if isinstance(parsed := self._parsed[path], LoadError) else parsed

    def _text(self, path: str) -> str:
        with suppress(LoadError):
            return "\n".join(text for _, text in source.cells(path, self.code[path]))
        return ""

    def _named_in(self, path: str) -> set[str]:
        """The names of the modules that it imports or runs. A file that Python cannot read has helpers too."""
        nodes = [node for statement in self._statements(path) for node in ast.walk(statement.node)]
        names = {part for node in nodes for _, full in imported(node) for part in full.split(".")}
        by_text = r"(?:%run +(?:-\w+ +)*(?:\./)?|import_module\(|__import__\()[\"']?([\w-]+)"
        names.update(re.findall(by_text, text := self._text(path)))
        names.update([] if nodes else re.findall(r"^\s*(?:import|from) +(\w+)", text, re.MULTILINE))
        return set(filter(can_be_own, names))

    def _has(self, path: str, function: str) -> bool:
        if statements := self._statements(path):
            with suppress(RecursionError):
                blocks = Effects([each.node for each in statements], {}).statements
                return any(function in block.binds for block in blocks)
        return bool(re.search(rf"^\s*(def +{function}\b|{function} *=)", self._text(path), re.MULTILINE))


def _folder(path: str) -> str:
    return path[: path.rfind("/") + 1]


def _module_names(path: str) -> list[str]:
    return _CODE.sub("", _RESUBMITTED.sub("", path)).split("/")


def _is_document(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in _DOCUMENTS


def _importable(data: bytes) -> bytes:
    """In UTF-8, unless it names its own encoding."""
    with suppress(LoadError):
        if not re.match(rb"(.*\n)?[ \t]*#.*coding[:=](?!\s*utf-?8)", data, re.IGNORECASE):
            return source.text_of(data).encode()
    return data


def _missing(function: str, statements: list[source.Statement]) -> str:
    names = dict.fromkeys(
        each.node.name for each in statements if isinstance(each.node, ast.FunctionDef | ast.ClassDef)
    )
    return f"there is no function called {function}" + (f"; the file has {', '.join(list(names)[:6])}" if names else "")
