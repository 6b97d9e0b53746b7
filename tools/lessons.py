"""Run the lessons, and store their outputs in a form that a git host can show."""

import argparse
import base64
import io
import re
import tempfile
import time
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from PIL import Image

FOLDER = Path(__file__).resolve().parent.parent / "notebooks"
NOTEBOOKS = [FOLDER / "arcade.ipynb", *sorted(FOLDER.glob("[0-9][0-9]-*.ipynb")), FOLDER / "make-your-own-game.ipynb"]
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}

# A bar is drawn again and again after a carriage return, and in the end wiped with spaces.
_PROGRESS_BAR = re.compile(r"(\r[^\r\n]*)+\r")
_INLINE_PNG = re.compile(r"(?<=data:image/png;base64,)[A-Za-z0-9+/=]+")


def read(path: Path) -> Any:
    return nbformat.read(path, 4)  # type: ignore[no-untyped-call]


def execute(notebook: Any) -> Any:
    """Run every cell in a new kernel, in an empty folder. An error in any cell is raised."""
    with tempfile.TemporaryDirectory() as folder:
        resources = {"metadata": {"path": folder}}
        return NotebookClient(
            notebook, timeout=600, store_widget_state=False, record_timing=False, resources=resources
        ).execute()


def tidy(notebook: Any) -> None:
    """Leave only what a reader with no kernel can see, and nothing of the machine that ran it."""
    notebook.metadata = METADATA
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.metadata.pop("execution", None)
            cell.outputs = _tidied(cell.outputs)


def _tidied(outputs: list[Any]) -> list[Any]:
    kept: list[Any] = []
    for output in outputs:
        if WIDGET_VIEW in output.get("data", {}):
            continue  # with no page attached, a game has just sent its picture as an output of its own
        if output.output_type == "stream" and kept and kept[-1].get("name") == output.name:
            kept[-1].text += output.text
        else:
            kept.append(output)
    for output in kept:
        data = output.get("data", {})
        if output.output_type == "stream":
            output.text = _PROGRESS_BAR.sub("", output.text)
        if "image/png" in data:
            data["image/png"] = _smaller(data["image/png"])
            data.pop("image/jpeg", None)  # Pillow offers each picture twice
        if "text/html" in data:
            data["text/html"] = _INLINE_PNG.sub(lambda found: _smaller(found[0]), data["text/html"])
    return [output for output in kept if output.get("text") != ""]


def _smaller(encoded: str) -> str:
    """The picture in 256 colours, which is about a third of the size."""
    image = Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB")
    file = io.BytesIO()
    image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a lesson's number, arcade or make; all by default")
    known = {path.stem.partition("-")[0].lstrip("0"): path for path in NOTEBOOKS}
    names = parser.parse_args().names or known
    if unknown := set(names) - set(known):
        parser.error(f"there is no notebook {min(unknown)}; use {', '.join(known)}")
    for path in (known[name] for name in names):
        started = time.monotonic()
        notebook = execute(read(path))
        tidy(notebook)
        nbformat.write(nbformat.from_dict(notebook), path)  # type: ignore[no-untyped-call]
        print(f"{path.name}: {time.monotonic() - started:.0f} s, {path.stat().st_size // 1000} kB", flush=True)


if __name__ == "__main__":
    main()
