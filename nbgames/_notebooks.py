"""The bundled notebooks, and their worked solutions."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

ARCADE = "arcade.ipynb"


def bundled_notebooks() -> list[Path]:
    package = Path(__file__).resolve().parent
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def read(notebook: Path) -> bytes:
    try:
        return notebook.read_bytes()
    except OSError:
        return b""


def _is_solution(cell: Any) -> bool:
    return "solution" in cell.get("metadata", {}).get("tags", ())


def without_solutions(notebook: bytes) -> bytes:
    """A file that has none, or is no notebook, comes back as it is."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        document = json.loads(notebook)
        if any(map(_is_solution, document["cells"])):
            document["cells"] = [cell for cell in document["cells"] if not _is_solution(cell)]
            return f"{json.dumps(document, indent=1, ensure_ascii=False)}\n".encode()
    return notebook


def warn_of_solutions(paths: Iterable[Path]) -> None:
    """Name each of these files that would give them away."""
    for path in sorted(paths):
        if without_solutions(held := read(path)) != held:
            print(f'{path} still holds worked solutions. Delete it, or its cells that are tagged "solution".')
