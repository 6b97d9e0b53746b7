"""The checkout's own Python environment, .venv, made and filled on first use."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "tools"
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
LOCK = TOOLS / "requirements.lock"


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    """Run a command, and stop here if it fails."""
    if code := subprocess.call(command, cwd=cwd):
        sys.exit(f"Failed with exit code {code}: {' '.join(map(str, command))}")


def fingerprint(*files: Path) -> str:
    return hashlib.sha256(b"".join([bytes(ROOT), *(file.read_bytes() for file in files)])).hexdigest()


def install(extras: str) -> None:
    """Make sure that .venv holds this checkout with `extras`, at the versions of the lock file."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file may be started by any Python)
        sys.exit(f"nbgames needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    stamp, wanted = FOLDER / f"installed-{extras.replace(',', '-')}", fingerprint(ROOT / "pyproject.toml", LOCK)
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing nbgames[{extras}] into {FOLDER}. The first time takes a minute or two.", flush=True)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True).returncode:
        venv.create(FOLDER, with_pip=True, symlinks=os.name != "nt")
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile")
    run(PYTHON, *pip, "--constraint", LOCK.relative_to(ROOT), "--editable", f".[{extras}]")
    stamp.write_text(wanted)
