"""The wheels that a site carries: nbgames, and what it needs beyond Pyodide's own packages.

They are packed from what is installed. So a build needs no network, no index is ever asked for "nbgames", and each
widget library is of the same version as its front end.
"""

import base64
import csv
import hashlib
import io
import zipfile
from collections.abc import Iterator
from fnmatch import fnmatch
from importlib import metadata
from pathlib import Path, PurePosixPath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import nbgames
from nbgames.site.errors import SiteError
from nbgames.site.pyodide import NEEDED

STARTUP = "nbgames/_startup.py"  # its place among a site's packages
_PACKAGE = Path(nbgames.__file__).resolve().parent
_FRONT_ENDS = ("jupyterlab-widgets", "widgetsnbextension")  # packages with no Python that a kernel uses
_UNUSED: tuple[str, ...] = ("*/labextension/*", "*/nbextension/*.js*", "*/tests/*", "pythreejs/static/*")
_UNUSED += ("nbgames/jupyter/*", "nbgames/notebooks/*", "nbgames/site/*")
# chardet and psygnal are compiled only for speed, and keep their sources.
_COMPILED = (".pyc", ".pyd", ".so")
_WHEEL = b"Wheel-Version: 1.0\nGenerator: nbgames\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pack_all(folder: Path) -> list[Path]:
    folder.mkdir(parents=True)
    return [_pack(name, distribution, folder) for name, distribution in sorted(_carried().items())]


def _carried() -> dict[str, metadata.Distribution]:
    found, waiting = {}, ["nbgames", "gymnasium"]
    while waiting:
        name = str(canonicalize_name(waiting.pop()))
        if name in found or name in NEEDED or name in _FRONT_ENDS:
            continue
        try:
            found[name] = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            raise SiteError(f"the site needs {name}, which is not installed; install nbgames again") from None
        for need in map(Requirement, found[name].requires or ()):
            if need.marker is None or need.marker.evaluate({"extra": "", "platform_system": "Emscripten"}):
                waiting.append(need.name)
    return found


def _files(name: str, distribution: metadata.Distribution) -> Iterator[tuple[PurePosixPath, Path]]:
    """Each file's place in the wheel, and on this disk."""
    for file in distribution.files or ():
        is_licence = file.parts[0].endswith(".dist-info") and file.name.upper().startswith(("LICEN", "COPYING"))
        is_code = name != "nbgames" and file.parts[0] != ".." and not file.parts[0].endswith(".dist-info")
        if is_licence or is_code:
            yield file, Path(str(file.locate()))
    if name == "nbgames":  # an editable install lists none of its code
        for path in filter(Path.is_file, _PACKAGE.rglob("*")):
            yield PurePosixPath(path.relative_to(_PACKAGE.parent).as_posix()), path
        yield PurePosixPath("_multiprocessing.py"), Path(__file__).with_name("no_processes.py")
        yield PurePosixPath(STARTUP), Path(__file__).with_name("startup.py")


def _pack(name: str, distribution: metadata.Distribution, folder: Path) -> Path:
    stem, files = f"{name.replace('-', '_')}-{distribution.version}", {}
    for place, path in sorted(_files(name, distribution)):
        top, *rest = place.parts
        if place.suffix not in _COMPILED and not any(fnmatch(place.as_posix(), each) for each in _UNUSED):
            files["/".join([f"{stem}.dist-info" if top.endswith(".dist-info") else top, *rest])] = path.read_bytes()
    if not any(place.endswith(".py") for place in files):
        raise SiteError(f"the files of {name} cannot be listed; install it with pip, in a virtual environment")
    files[f"{stem}.dist-info/METADATA"] = (distribution.read_text("METADATA") or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL
    record = files[f"{stem}.dist-info/RECORD"] = _record(files, f"{stem}.dist-info/RECORD")
    # Other contents get another build tag, so that no browser takes an older wheel from its cache.
    wheel = folder / f"{stem}-0{hashlib.sha256(record).hexdigest()[:8]}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for entry, data in files.items():
            archive.writestr(zipfile.ZipInfo(entry), data, zipfile.ZIP_DEFLATED)
    return wheel


def _record(files: dict[str, bytes], own_place: str) -> bytes:
    rows = csv.writer(text := io.StringIO())
    for place, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        rows.writerow([place, f"sha256={digest}", len(data)])
    rows.writerow([own_place, "", ""])
    return text.getvalue().encode()
