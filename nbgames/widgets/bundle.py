"""The hand-written front end, packed for the wire. No build step is needed: static/core/loader.js links the modules."""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Any

STATIC = Path(__file__).resolve().parent.parent / "static"

_IMPORT = re.compile(r'^(?:import|export|\}) [^\n]*?from "(\.[\w./-]+\.js)";', re.MULTILINE)
_COMMENT = re.compile(r"^\s*(/\*\*.*?\*/|//[^\n]*)[ \t]*\n", re.MULTILINE)
_LINKED = re.compile(r'^import (\{[^}]*\}) from "nbgames/([\w/-]+\.js)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|const|class) (\w+))", re.MULTILINE)


@cache
def source(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


@cache
def modules(entry: str) -> list[list[str]]:
    """The name, hash and text of `entry` and of all that it imports, each after its own imports."""
    text = _COMMENT.sub("", source(entry))
    needed: dict[str, list[str]] = {}
    for relative in _IMPORT.findall(text):
        name = posixpath.normpath(posixpath.join(entry, "..", relative))
        text = text.replace(f'from "{relative}";', f'from "nbgames/{name}";')
        needed |= {module[0]: module for module in modules(name)}
    digest = hashlib.sha256("".join([*(module[1] for module in needed.values()), text]).encode()).hexdigest()
    return [*needed.values(), [entry, digest[:16], text]]


def script(entry: str) -> str:
    """`entry` and all that it imports as one expression, whose value has its exports.

    It is for a page that stands alone, where a host may forbid the blob URLs by which the loader links modules.
    """
    parts = []
    for name, _, text in modules(entry):
        exports = ", ".join(name for _, name in _EXPORT.findall(text))
        body = _EXPORT.sub(r"\1", _LINKED.sub(r'const \1 = modules["\2"];', text))
        parts.append(f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exports} }};\n}})();\n')
    return f'((modules) => {{\n"use strict";\n{"".join(parts)}return modules["{entry}"];\n}})({{}})'


def front_end(entry: str, *styles: str, still: str | None = None) -> dict[str, Any]:
    """The traits that give an anywidget this front end. The texts are strings: a `Path` would outlive `close`.

    `still` is a game's id. Its still reaches the page a few frames before its view, and has another height. Only the
    style sheet is there sooner, to hold it back.
    """
    sheets = [*map(source, styles)]
    # anywidget keeps one style sheet for each id, which by default is the class's name.
    sheet_id = f"nbgames-{hashlib.sha256(' '.join(styles).encode()).hexdigest()[:12]}"
    if still is not None:
        own = f".nbg-still-{still}"
        sheets.append(f"{own}, .jp-OutputArea-child:has(> * > {own}) {{ animation: nbg-held 3s }}")
    css = "\n".join(sheets)
    return {"_esm": source("core/loader.js"), "_modules": modules(entry), "_css": css, "_anywidget_id": sheet_id}


def font(name: str) -> bytes:
    """A file of static/fonts, which a page asks for once."""
    return {path.name: path for path in (STATIC / "fonts").iterdir()}[name].read_bytes()
