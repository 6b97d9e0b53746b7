"""Taking worked solutions out of a file: cells that are tagged "solution", and all that nbgrader hides from pupils."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nbgames._notebooks import parsed, read, text_of, written

_CODE_STUB = ("# YOUR CODE HERE", "raise NotImplementedError()")  # both stubs are nbgrader's
_TEXT_STUB = ("YOUR ANSWER HERE",)
_STUBS = {".py": _CODE_STUB, ".md": _TEXT_STUB, ".txt": _TEXT_STUB}

_GAP = r"(?:[^\S\r\n]|[_-]){0,8}"
_WORDS = (
    rf"(?:(?P<begin>BEGIN|START)|END(?:{_GAP}OF)?){_GAP}"
    rf"(?P<kind>SOLUTION|HIDDEN{_GAP}TEST|MARK(?:ING)?{_GAP}SCHEME)S?\b"
)
# nbgrader knows only the capitals. Any other case counts where it cannot be prose: as a comment, or alone in its line.
_MARKERS = [
    re.compile(form) for form in (rf"\b{_WORDS}", rf"(?i)(?:#|<!--|==){_GAP}{_WORDS}", rf"(?i)^\W*{_WORDS}\W*$")
]
_KINDS = {"S": "SOLUTION", "H": "HIDDEN TESTS", "M": "MARK SCHEME"}


class UnclearSolutionError(ValueError):
    """A file has a solution, and where that begins or ends cannot be told."""


def without_solutions(data: bytes, suffix: str = ".ipynb") -> bytes:
    """A file that has none comes back as it is. A notebook is known by its content, and others by `suffix`."""
    if (notebook := parsed(data)) is not None:
        return written(notebook) if _clear_notebook(notebook) else data
    text = data.decode(errors="surrogateescape")
    if suffix.lower() in _STUBS and "\0" not in text:
        return _without_blocks(text, _STUBS[suffix.lower()], "").encode(errors="surrogateescape")
    # Such as a notebook's export as a page, or nbgrader's gradebook. Without its zeros, UTF-16 reads as ASCII.
    if found := re.search(r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)", text.replace("\0", "")):
        raise UnclearSolutionError(
            f'it holds "{found[0]}", and solutions can be taken only out of notebooks and {", ".join(_STUBS)} files '
            "in UTF-8; leave it out"
        )
    return data


def warn_of_solutions(paths: Iterable[Path]) -> None:
    """Name each of these files that would give them away."""
    for path in sorted(paths):
        try:
            is_bare = without_solutions(held := read(path), path.suffix) == held
        except UnclearSolutionError:
            is_bare = False
        if not is_bare:
            print(f"{path} still holds worked solutions. Take them out, or move the file away.")


def _clear_notebook(notebook: Any) -> bool:
    """Say whether there was anything to take out."""
    kept, is_rewritten = [], False
    for number, cell in enumerate(notebook["cells"], 1):
        if "solution" in (str(tag).lower() for tag in _metadata(cell, "tags", list)):
            continue
        if (text := _pupils_text(cell, f"cell {number}, ")) != text_of(cell):
            cell["source"], is_rewritten = text.splitlines(keepends=True), True
            for name in [name for name in cell.get("attachments") or () if f"attachment:{name}" not in unquote(text)]:
                del cell["attachments"][name]
        if is_rewritten and cell["cell_type"] == "code":  # a later cell may show what the solution gave
            cell.update(outputs=[], execution_count=None)
        kept.append(cell)
    is_changed = is_rewritten or len(kept) < len(notebook["cells"])
    if is_changed and _metadata(notebook, "widgets", dict):  # the saved state of the outputs' widgets
        del notebook["metadata"]["widgets"]
    notebook["cells"] = kept
    return is_changed


def _metadata(part: Any, name: str, kind: type) -> Any:
    value = part["metadata"].get(name) if isinstance(part.get("metadata"), dict) else None
    return value if isinstance(value, kind) else kind()


def _pupils_text(cell: Any, where: str) -> str:
    stub = _CODE_STUB if cell["cell_type"] == "code" else _TEXT_STUB
    text = _without_blocks(text_of(cell), stub, where)
    # An answer's cell with no block is all solution. One with the stub has been through this, or nbgrader.
    is_all_solution = _metadata(cell, "nbgrader", dict).get("solution") and not all(line in text for line in stub)
    return "\n".join(stub) if is_all_solution else text


def _markers(line: str) -> Iterator[tuple[bool, str]]:
    """Whether each marker of a line begins a block, and the block's kind."""
    found = {match.start("kind"): match for pattern in _MARKERS for match in pattern.finditer(line)}
    return ((match["begin"] is not None, _KINDS[match["kind"][0].upper()]) for match in found.values())


def _without_blocks(text: str, stub: tuple[str, ...], where: str) -> str:
    kept: list[str] = []
    begun: dict[str, int] = {}  # the first line of each block that is open
    for number, line in enumerate(text.splitlines(keepends=True), 1):
        match [*_markers(line)]:
            case []:
                kept += [] if begun else [line]
            case [(True, kind)] if kind not in begun:
                if kind == "SOLUTION" and not begun:
                    indent = line[: len(line) - len(line.lstrip())]
                    kept += [f"{indent}{part}\n" for part in stub]
                begun[kind] = number
            case [(False, kind)] if kind in begun:
                del begun[kind]
            case [(False, kind)]:
                raise UnclearSolutionError(f'{where}line {number} has "END {kind}" with no "BEGIN {kind}"; add that')
            case [(True, kind)]:
                begun = {kind: begun[kind]}
                break
            case _:
                raise UnclearSolutionError(f"{where}line {number} has two markers; give each a line, or reword it")
    for kind, number in begun.items():
        raise UnclearSolutionError(f'{where}line {number} has "BEGIN {kind}" with no "END {kind}"; add that')
    return "".join(kept) if text.endswith("\n") else "".join(kept).removesuffix("\n")
