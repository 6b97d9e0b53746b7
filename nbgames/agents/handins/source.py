"""From a `.py` file or a notebook to its top-level statements, with their cells and lines."""

import __future__

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.util import decode_source
from pathlib import PurePosixPath
from types import CodeType
from typing import Literal, NamedTuple

from nbgames.agents.handins.entry import LoadError
from nbgames.agents.handins.sandbox import is_notebook
from nbgames.rules.letters.decoding import decode

Role = Literal["plain", "main", "never"]

_AROUND_CODE = ("time", "prun", "capture")
_WITHOUT_A_SIGN = re.compile(r"(pip|conda|cd|ls|run|time|timeit) [^\n]*")  # IPython takes these as a whole cell
_CONTINUED_MAGIC = re.compile(r"^[ \t]*[!%](?:.*\\\n)+.*", re.MULTILINE)
_OPTIONS = re.compile(r"^(?:-[nrp] ?\d+ +|-\w+ +)*")
_WRITE_FILE = """\
with __import__("pathlib").Path({name!r}).open({mode!r}, encoding="utf-8") as __file: __file.write({text!r})
__import__("importlib").invalidate_caches()"""


class Statement(NamedTuple):
    """One statement of the top level.

    Attributes:
        code: Its `co_filename` is the file, and in a notebook the cell too.
        role: `"main"` under a notebook's `if __name__ == "__main__"`; `"never"` under a `.py` file's, or a `%timeit`.
    """

    node: ast.stmt
    code: CodeType
    role: Role

    @property
    def place(self) -> str:
        return f"{self.code.co_filename}, line {self.node.lineno}"


def text_of(data: bytes) -> str:
    """As Python reads a file, or else in the encoding that it seems to have."""
    with suppress(SyntaxError, UnicodeError):
        if "\0" not in (text := decode_source(data)):
            return text
    try:
        return decode(data)[0].removeprefix("\ufeff").replace("\r\n", "\n")
    except ValueError:
        raise LoadError("the file is not text; save it as UTF-8") from None


def cells(file: str, data: bytes) -> list[tuple[str, str]]:
    """Each place that holds code, and that code. Cells are counted as in JupyterLab, with those of text."""
    try:
        text = text_of(data)
        if not is_notebook(file):
            return [(file, text)]
        numbered = enumerate(json.loads(text)["cells"], 1)
        return [(f"{file}, cell {n}", "".join(cell["source"])) for n, cell in numbered if cell["cell_type"] == "code"]
    except LoadError as error:
        raise LoadError(str(error), file) from None
    except (ValueError, LookupError, TypeError, RecursionError):
        raise LoadError("the file is no notebook, or is damaged; save it again from Jupyter", file) from None


def statements(file: str, files: Mapping[str, bytes]) -> list[Statement]:
    """Those of one of a student's `files`, or a `LoadError`."""
    with warnings.catch_warnings(action="ignore"):  # such as for "\d", which are not for the teacher
        return list(_Reader(files).read(file, is_notebook(file)))


class _Reader:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files, self._flags = files, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._open: list[str] = []

    def read(self, file: str, is_main: bool) -> Iterator[Statement]:
        self._open.append(file)
        for place, text in cells(file, self._files[file]):
            try:
                yield from self._flattened(_parse(text), place, "plain", is_main)
            except SyntaxError as error:
                raise LoadError(f"{type(error).__name__}: {error.msg}", f"{place}, line {error.lineno or 1}") from None
            except (ValueError, RecursionError, MemoryError) as error:
                raise LoadError(f"Python cannot read the code: {error}", place) from None
        self._open.pop()

    def _flattened(self, nodes: list[ast.stmt], place: str, role: Role, is_main: bool) -> Iterator[Statement]:
        for node in nodes:
            name, line, body = _magic(node)
            if isinstance(node, ast.If) and _is_main_test(node.test):
                yield from self._flattened(node.body, place, "main" if is_main else "never", is_main)
                yield from self._flattened([] if is_main else node.orelse, place, role, is_main)
            elif name == "run" and (other := self._beside(line)):
                yield from self.read(other, is_main=True)
            elif name == "timeit":
                with suppress(SyntaxError):  # it never runs
                    yield from self._flattened(_inner(node, line, body), place, "never", is_main)
            elif name:
                yield from self._flattened(_as_python(node), place, role, is_main)
            else:
                yield self._compiled(_WithoutMagics().visit(node), place, role)

    def _beside(self, line: str) -> str | None:
        words = [word.strip("\"'") for word in _OPTIONS.sub("", line).split()]
        path = PurePosixPath(self._open[0]).parent / (words[0] if words else "")
        return next((each for each in (f"{path}", f"{path}.py") if each in self._files.keys() - self._open), None)

    def _compiled(self, node: ast.stmt, place: str, role: Role) -> Statement:
        code = compile(ast.Module([node], []), place, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        return Statement(node, code, role)


def _parse(text: str, above: int = 0) -> list[ast.stmt]:
    """Its statements, with each magic as a call of `get_ipython()`. There are so many lines `above` it."""
    with suppress(SyntaxError):
        return ast.parse("\n" * above + text).body
    from IPython.core.inputtransformer2 import TransformerManager

    # IPython drops blank lines at the top and joins a magic's lines, which would shift the numbers.
    text = _CONTINUED_MAGIC.sub(lambda m: m[0].replace("\\\n", " ") + "\n" * m[0].count("\n"), text)
    above += text[: len(text) - len(text.lstrip())].count("\n")
    if _WITHOUT_A_SIGN.fullmatch(text.strip()):
        text = f"%{text.strip()}"
    return ast.parse("\n" * above + TransformerManager().transform_cell(text)).body  # type: ignore[no-untyped-call]


def _is_main_test(test: ast.expr) -> bool:
    return ast.unparse(test) in ("__name__ == '__main__'", "'__main__' == __name__")


def _magic(node: ast.stmt) -> tuple[str, str, str]:
    """Its name, the rest of its line and the rest of its cell. The name is `""` if this is plain Python."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), arguments)):
            texts = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
            name, line, body, *_ = [*texts, "", "", ""] if method.endswith("_magic") else (method, "", "")
            return name or method, line, body
    return "", "", ""


def _inner(node: ast.stmt, line: str, body: str) -> list[ast.stmt]:
    return _parse(body, node.lineno) if body else _parse(_OPTIONS.sub("", line), node.lineno - 1)


def _as_python(node: ast.stmt) -> list[ast.stmt]:
    """What a magic does that may matter to an agent. For most, that is nothing."""
    name, line, body = _magic(node)
    if name in _AROUND_CODE:
        return _inner(node, line, body) if body or name != "capture" else []
    argument, text = _OPTIONS.sub("", line).strip().strip("\"'"), ""
    if name in ("writefile", "file"):
        text = _WRITE_FILE.format(name=argument, mode="a" if line.startswith("-a") else "w", text=body)
    elif name == "cd":
        text = f"__import__('os').chdir({argument!r})"
    elif name == "env" and (found := re.fullmatch(r"(\w+)\s*[= ]\s*(.*)", line)):
        text = f"__import__('os').environ.update({{{found[1]!r}: {found[2]!r}}})"
    return [each for code in text.splitlines() for each in _parse(code, node.lineno - 1)]


class _WithoutMagics(ast.NodeTransformer):
    """For those within a loop or a function."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt | list[ast.stmt]:
        return (_as_python(node) or ast.copy_location(ast.Pass(), node)) if _magic(node)[0] else node
