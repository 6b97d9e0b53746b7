"""What a site needs of Pyodide, and taking that from a local copy."""

import json
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from jupyterlite_pyodide_kernel.constants import PYODIDE_LOCK, PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from packaging.utils import canonicalize_name

from nbgames.site.errors import SiteError

# The kernel loads a package when a cell names it. These are loaded at its start, since it is nbgames that imports them.
NEEDED = ("cloudpickle", "ipython", "jedi", "micropip", "numpy", "pillow", "tqdm", "traitlets", "typing-extensions")
PLOTS = "matplotlib"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_ADVICE = (
    f"Get pyodide-{PYODIDE_VERSION}.tar.bz2 (not pyodide-core) from "
    f"https://github.com/pyodide/pyodide/releases/tag/{PYODIDE_VERSION}"
)


def copy_local(source: Path, target: Path) -> list[str]:
    """Copy the runtime and each package that `source` has, and return those that the kernel loads at its start."""
    if source.is_dir():
        return _copy(source / "pyodide" if (source / "pyodide" / PYODIDE_LOCK).exists() else source, target, source)
    if not source.exists():
        raise SiteError(f"--pyodide takes a folder or an archive on this computer, and there is no {source}. {_ADVICE}")
    with TemporaryDirectory(prefix="nbgames-") as folder:
        print(f"Unpacking {source.name}.", flush=True)
        try:
            _unpack(source, Path(folder))
        except (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError):
            raise SiteError(f"{source} is no archive, or its download was cut short. {_ADVICE}") from None
        return _copy(Path(folder), target, source)


def _unpack(source: Path, folder: Path) -> None:
    """A distribution is flat, so only the last part of each name counts."""
    if tarfile.is_tarfile(source):
        with tarfile.open(source) as tar:
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    (folder / Path(member.name).name).write_bytes(file.read())
    else:
        with zipfile.ZipFile(source) as archive:
            for entry in archive.infolist():
                if not entry.is_dir():
                    (folder / Path(entry.filename).name).write_bytes(archive.read(entry))


def _copy(folder: Path, target: Path, source: Path) -> list[str]:
    try:
        lock = json.loads((folder / PYODIDE_LOCK).read_bytes())
        python = str(lock["info"]["python"])
        packages = {str(canonicalize_name(name)): entry for name, entry in lock["packages"].items()}
        there = {name: entry for name, entry in packages.items() if _has(folder, entry["file_name"])}
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        raise SiteError(f"{source} is no Pyodide: it has no readable {PYODIDE_LOCK}. {_ADVICE}") from None
    if not python.startswith(f"{PYODIDE_PYTHON_VERSION}."):
        raise SiteError(
            f"{source} is a Pyodide with Python {python}, and JupyterLite's kernel needs {PYODIDE_PYTHON_VERSION}. "
            f"{_ADVICE}"
        )
    if lacking := [name for name in RUNTIME if not _has(folder, name)] + _lacking(NEEDED, there):
        raise SiteError(f"{source} lacks {', '.join(lacking)}. {_ADVICE}")
    # The kernel would ask for a package that is only listed, and perhaps on another host.
    lock["packages"] = {name: entry for name, entry in there.items() if not _lacking([name], there)}
    target.mkdir(parents=True)
    (target / PYODIDE_LOCK).write_text(json.dumps(lock), "utf-8")
    for name in (*RUNTIME, *(entry["file_name"] for entry in lock["packages"].values())):
        shutil.copyfile(folder / name, target / name)
    if PLOTS in lock["packages"]:
        return [*NEEDED, PLOTS]
    print(f"{source} has no {PLOTS}. The games work without it, but the lessons stop at their first plot.")
    return [*NEEDED]


def _has(folder: Path, name: str) -> bool:
    return PurePosixPath(name).name == name and (folder / name).is_file()


def _lacking(names: Iterable[str], packages: dict[str, Any]) -> list[str]:
    """Those of these packages, and of all that they depend on, which are not there."""
    seen, waiting = set[str](), list(names)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in seen:
            seen.add(name)
            waiting += packages.get(name, {}).get("depends", [])
    return sorted(seen - packages.keys())
