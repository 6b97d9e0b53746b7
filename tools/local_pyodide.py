"""A Pyodide for the tests of `nbgames --site`, on a machine that reaches npm and PyPI but not Pyodide's own host.

The runtime and the list of packages are npm's, and each package is PyPI's wheel of the listed version. It differs from
the official one in three ways: NumPy is the only version that PyPI has for this platform, Pillow is a wheel that the
caller brings, and there is no matplotlib.
"""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from packaging.utils import canonicalize_name, parse_wheel_filename

from nbgames.site.pyodide import NEEDED, RUNTIME

ROOT = Path(__file__).resolve().parent.parent
FROM_NPM = ROOT / "tools" / "node_modules" / "pyodide"
LOCK = "pyodide-lock.json"
NUMPY = "2.6.0rc1"


def assemble(with_pillow: Path) -> Path:
    """The distribution's folder, which is made once and kept in the Python environment."""
    [pillow] = with_pillow.glob("pillow-*_wasm32.whl")
    inputs = b"".join(path.read_bytes() for path in (FROM_NPM / LOCK, pillow, Path(__file__)))
    folder = Path(sys.prefix, "pyodide", hashlib.sha256(inputs + " ".join(NEEDED).encode()).hexdigest()[:12])
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / LOCK).exists():
            _fill(folder, pillow)
    return folder


def _fill(folder: Path, pillow: Path) -> None:
    lock = json.loads((FROM_NPM / LOCK).read_bytes())
    packages, versions, waiting = lock["packages"], {}, list(NEEDED)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in versions:
            versions[name] = NUMPY if name == "numpy" else packages[name]["version"]
            waiting += packages[name]["depends"]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
    command += ["--only-binary=:all:", f"--dest={folder}", f"--python-version={lock['info']['python']}"]
    command += [f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32"]
    subprocess.run([*command, *(f"{n}=={version}" for n, version in versions.items() if n != "pillow")], check=True)
    for path in (pillow, *(FROM_NPM / name for name in RUNTIME)):
        shutil.copyfile(path, folder / path.name)
    for wheel in folder.glob("*.whl"):
        name, version, *_ = parse_wheel_filename(wheel.name)
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        packages[name].update(file_name=wheel.name, version=str(version), sha256=digest)
    (folder / LOCK).write_text(json.dumps(lock), "utf-8")


if __name__ == "__main__":
    print(assemble(Path(sys.argv[1])))
