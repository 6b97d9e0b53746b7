"""The `nbgames` command: copy the notebooks to a folder and open JupyterLab on the arcade."""

import argparse
import sys
from collections.abc import Collection, Sequence
from importlib import import_module
from pathlib import Path

import nbgames
from nbgames._extras import require

ARCADE = "arcade.ipynb"
DEFAULT_FOLDER = "nbgames-notebooks"


def _bundled_notebooks() -> list[Path]:
    package = Path(nbgames.__file__).resolve().parent
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def _copy_notebooks(folder: Path) -> list[str]:
    """Copy each notebook that `folder` lacks, and return their names."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = []
    for notebook in _bundled_notebooks():
        try:
            with (folder / notebook.name).open("xb") as copy:
                copy.write(notebook.read_bytes())
        except FileExistsError:
            continue
        copied.append(notebook.name)
    return copied


def _split(arguments: Sequence[str], flags: Collection[str]) -> tuple[list[str], list[str]]:
    """The folders and JupyterLab's options. A word after an option is its value, unless the option is a flag."""
    folders: list[str] = []
    options: list[str] = []
    is_value = False
    for word in arguments:
        (options if is_value or word.startswith("-") else folders).append(word)
        is_value = word.startswith("-") and "=" not in word and word.lstrip("-") not in flags
    return folders, options


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="nbgames",
        usage="%(prog)s [-h] [--version] [folder] [JupyterLab's options]",
        description="Copy the arcade and the lessons to a folder, never over a file, and open them in JupyterLab.",
        epilog=f"The folder is ./{DEFAULT_FOLDER} by default. Other options, such as --port, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"nbgames {nbgames.__version__}")
    _, rest = parser.parse_known_args(arguments)
    try:
        lab = require("jupyterlab.labapp", "The nbgames command", "lab").LabApp
    except ImportError as error:
        sys.exit(str(error))
    folders, options = _split(rest, {*lab.flags, *import_module("jupyter_server.serverapp").flags})
    if len(folders) > 1:
        parser.error(f"give one folder, not {len(folders)}: {', '.join(folders)}")
    folder = Path(folders[0] if folders else DEFAULT_FOLDER).expanduser().resolve()
    try:
        copied = _copy_notebooks(folder)
    except OSError as error:
        sys.exit(f"nbgames: cannot put the notebooks in {folder}: {error.strerror}")
    if copied:
        print(f"Copied {len(copied)} notebooks to {folder}", flush=True)
    # Jupyter refuses an option that is given twice, so the user's own takes the place of ours.
    ours = {"--ServerApp.root_dir": folder, "--LabApp.default_url": f"/lab/tree/{ARCADE}"}
    given = {word.partition("=")[0] for word in options}
    lab.launch_instance([*(f"{name}={value}" for name, value in ours.items() if name not in given), *options])
