"""The bundled notebooks, and the reading and writing of copies of them."""

import json
from pathlib import Path
from typing import Any

ARCADE = "arcade.ipynb"


def bundled_notebooks() -> list[Path]:
    package = Path(__file__).resolve().parents[1]
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def read(notebook: Path) -> bytes:
    try:
        return notebook.read_bytes()
    except OSError:
        return b""


def text_of(cell: Any) -> str:
    return "".join(cell["source"])


def parsed(data: bytes) -> Any:
    """The notebook as a dict, or None for any other file."""
    try:
        notebook = json.loads(data)
        for cell in notebook["cells"]:
            text_of(cell), cell["cell_type"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return notebook


def written(notebook: Any) -> bytes:
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode(errors="backslashreplace")
