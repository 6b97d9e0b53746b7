"""From a `.py` file or a notebook to its top-level statements, with their cells and lines."""

import __future__

import ast
import dis
import json
import marshal
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import decode_source
from pathlib import PurePosixPath

from nbgames.agents.handins.entry import LoadError, Statement

_STORES = "STORE_NAME", "STORE_GLOBAL"
_WITHOUT_A_SIGN = re.compile(r"(pip|conda) [^\n]*")  # IPython takes these as a whole cell
_CONTINUED_MAGIC = re.compile(r"^[ \t]*[!%](?:.*\\\n)+.*", re.MULTILINE)
_RUN_FILE = "exec(compile((__path := __import__('pathlib').Path({!r}).resolve()).read_bytes(), __path, 'exec'))"
_WRITE_FILE = "__import__('pathlib').Path({!r}).write_text({!r}, 'utf-8'); __import__('importlib').invalidate_caches()"


def is_notebook(file: str) -> bool:
    return ".ipynb" in PurePosixPath(file.lower()).suffixes


def cells(file: str, data: bytes) -> list[tuple[str, str]]:
    """Each place that holds code, and that code. Cells are counted as in JupyterLab, with those of text."""
    if not is_notebook(file):
        try:
            return [(file, decode_source(data))]
        except (SyntaxError, ValueError):
            raise LoadError("Python cannot read the file's encoding; save it as UTF-8", file) from None
    try:
        numbered = enumerate(json.loads(data)["cells"], 1)
        return [(f"{file}, cell {n}", "".join(cell["source"])) for n, cell in numbered if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise LoadError("the file is no notebook, or is damaged; save it again from Jupyter", file) from None


def read(file: str, data: bytes) -> tuple[list[Statement], set[str]]:
    """Its statements, and each part of the names that it imports; or a `LoadError`."""
    statements, imports, flags = [], set[str](), ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    for cell, text in cells(file, data):
        try:
            with warnings.catch_warnings(action="ignore"):  # such as for "\d", which are not for the teacher
                for node in _unwrapped(_parse(text), is_notebook(file)):
                    statements += [Statement(f"{cell}, line {line}", None) for line in _take_out_magics(node)]
                    if _magic(node):
                        continue
                    code = compile(ast.Module([node], []), cell, "exec", flags, dont_inherit=True)
                    flags |= code.co_flags & __future__.annotations.compiler_flag
                    stores = [step for step in dis.get_instructions(code) if step.opname in _STORES]
                    assigns = frozenset(step.argval for step in stores)
                    statements.append(Statement(f"{cell}, line {node.lineno}", marshal.dumps(code), assigns))
                    imports.update(part for name in _imported(node) for part in name.split("."))
        except SyntaxError as error:
            raise LoadError(f"{type(error).__name__}: {error.msg}", f"{cell}, line {error.lineno or 1}") from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise LoadError(f"Python cannot read the code: {error}", cell) from None
    return statements, imports


def _take_out_magics(statement: ast.stmt) -> list[int]:
    """The lines of its magics. Each one within it becomes a `pass`, so that the rest of its block runs."""
    lines = [statement.lineno] if _magic(statement) else []
    for node in ast.walk(statement):
        for part in "body", "orelse", "finalbody":
            if isinstance(block := getattr(node, part, None), list):
                block[:] = _unwrapped(block.copy(), is_main=False)
                lines += [each.lineno for each in block if _magic(each)]
                block[:] = [ast.copy_location(ast.Pass(), each) if _magic(each) else each for each in block]
    return sorted(lines)


def _imported(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (f"{getattr(node, 'module', None) or ''}.{each.name}" for each in node.names)


def _unwrapped(nodes: list[ast.stmt], is_main: bool) -> Iterator[ast.stmt]:
    """Those within a notebook's main block stand for themselves, as does the Python within a magic."""
    for node in nodes:
        match _magic(node):
            case None if is_main and isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
                yield from _unwrapped(node.body, is_main)
            case ["time" | "capture", _, body]:
                yield from _unwrapped(_parse(body, node.lineno), is_main)
            case ["time", line]:
                yield from _unwrapped(_parse(line, node.lineno - 1), is_main)
            case ["writefile", name, body] if not name.startswith("-"):
                yield from _parse(_WRITE_FILE.format(name.strip(), body), node.lineno - 1)
            case ["run", name] if name.strip().endswith(".py") and " " not in name.strip():
                yield from _parse(_RUN_FILE.format(name.strip()), node.lineno - 1)
            case _:
                yield node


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


def _magic(node: ast.stmt) -> list[str] | None:
    """Its name, the rest of its line, and for a cell's magic the rest of the cell. For plain Python it is `None`."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), arguments)):
            texts = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
            return texts if method.endswith("_magic") and texts else [method]
    return None
