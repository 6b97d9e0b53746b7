"""The `nbgames` command: copy the notebooks to a folder and open JupyterLab on the arcade, or build or serve a site."""

import argparse
import hashlib
import json
import os
import re
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import count
from pathlib import Path

import nbgames
from nbgames._extras import require
from nbgames._notebooks import ARCADE, bundled_notebooks, parsed, read, text_of
from nbgames._notebooks.arcade import with_arcade
from nbgames._notebooks.solutions import warn_of_solutions, without_solutions
from nbgames.history.files import write_whole
from nbgames.site.errors import SiteError

DEFAULT_FOLDER = "nbgames-notebooks"
# A workspace of its own leaves the layout of the user's other work as it is.
_LANDING = f"/lab/workspaces/nbgames/tree/{ARCADE}"
_JUPYTER_DATA = Path(__file__).resolve().parent / "jupyter"
_ALLOW_ROOT = re.compile(r"--?(\w+\.)?allow[-_]r(o|oo|oot)?")  # Jupyter takes abbreviations too
_RECORD = ".nbgames-copies.json"  # the fingerprint of each notebook as it was copied
_NO_SOLUTIONS = "--no-solutions"  # also an entry of the record, once a folder has been made with this option


def _fingerprint(notebook: bytes) -> str | None:
    """A hash of what the cells say, which running and saving a notebook do not change. None for any other file."""
    if (document := parsed(notebook)) is None:
        return None
    cells = [[cell["cell_type"], text_of(cell)] for cell in document["cells"]]
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()


def _read_record(folder: Path) -> dict[str, str | None]:
    """With no record, any copy that differs from the bundled notebook counts as edited, and is kept."""
    try:
        return dict(json.loads((folder / _RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _renew(copy: Path, notebook: Path, original: str | None, with_solutions: bool) -> bool:
    """Bring an unedited copy up to date, and say whether it has this release's cells, or was edited from them.

    `original` is its fingerprint as it was copied.
    """
    whole, theirs = notebook.read_bytes(), read(copy)
    wanted = whole if with_solutions else without_solutions(whole)
    newest = (_fingerprint(whole), _fingerprint(without_solutions(whole)))
    is_unedited = (found := _fingerprint(theirs)) is not None and found in (*newest, original)
    if not is_unedited or copy.resolve() == notebook.resolve():
        if not is_unedited and original not in newest:
            print(f"Kept your own {copy}. To get the newest version, rename yours and start again.")
        return is_unedited or original in newest
    if not with_solutions and (bare := without_solutions(theirs)) != theirs and not copy.is_symlink():
        write_whole(copy, theirs := bare)
        print(f"Took the worked solutions out of {copy}.")
    if _fingerprint(theirs) != _fingerprint(wanted):
        # The old copy is kept under another name, since its outputs may have taken long to make.
        names = (copy.with_name(f"{copy.name}.old{number or ''}") for number in count())
        old = copy.rename(next(path for path in names if not os.path.lexists(path)))
        copy.write_bytes(wanted)
        print(f"Updated {copy}, whose cells you had not edited. The one before is {old.name}.")
    return True


def _put_arcade_back(copy: Path, bundled: bytes) -> None:
    if (mended := with_arcade(theirs := read(copy), bundled)) != theirs:
        write_whole(copy, mended)
        print(f"Put the arcade's cell back into {copy}.")


def _copy_notebooks(folder: Path, with_solutions: bool = True) -> None:
    """Copy each notebook that `folder` lacks, and renew each outdated copy that the user has not edited."""
    folder.mkdir(parents=True, exist_ok=True)
    before = _read_record(folder)
    record = dict(before)
    if with_solutions and _NO_SOLUTIONS in record:  # so that opening a class's folder never gives them away
        print(f"{folder} was made without worked solutions, and stays so. To get them, give another folder.")
        with_solutions = False
    if not with_solutions:
        record[_NO_SOLUTIONS] = None
    copied = 0
    for notebook in bundled_notebooks():
        copy, whole = folder / notebook.name, notebook.read_bytes()
        wanted = whole if with_solutions else without_solutions(whole)
        if notebook.name == ARCADE:
            _put_arcade_back(copy, whole)
        if not os.path.lexists(copy):
            copy.write_bytes(wanted)
            copied += 1
        elif not _renew(copy, notebook, record.get(notebook.name), with_solutions):
            continue
        record[notebook.name] = _fingerprint(wanted)
    if not with_solutions:  # some may remain in an edited copy, an older one, or a checkpoint of JupyterLab's
        warn_of_solutions([*folder.glob("*.ipynb*"), *folder.glob(".ipynb_checkpoints/*.ipynb")])
    if copied:
        print(f"Copied {copied} notebooks to {folder}{'' if with_solutions else ', without their worked solutions'}")
    if record != before:
        with suppress(OSError):  # a folder that can only be read is still good to play in
            (folder / _RECORD).write_text(json.dumps(record, indent=1))


def _split_arguments(arguments: Sequence[str], flags: Collection[str]) -> tuple[list[str], list[str]]:
    """The folders and JupyterLab's options. A word after an option is its value, unless the option is a flag."""
    folders: list[str] = []
    options: list[str] = []
    is_value = False
    for word in arguments:
        (options if is_value or word.startswith("-") else folders).append(word)
        is_value = word.startswith("-") and "=" not in word and word.lstrip("-") not in flags
    return folders, options


def _path(word: str) -> Path:
    if not word.strip():
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(word).expanduser().absolute()


def _build_site(chosen: argparse.Namespace) -> None:
    try:
        for module in ("jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server", "gymnasium"):
            require(module, "nbgames --site", "lite")
    except ImportError as error:
        sys.exit(str(error))
    from nbgames.site.building import build

    try:
        build(chosen.site.resolve(), chosen.add, chosen.pyodide, with_solutions=not chosen.no_solutions)
    except OSError as error:
        sys.exit(f"nbgames: cannot build the site: {error}")


def _run_site(parser: argparse.ArgumentParser, chosen: argparse.Namespace, rest: list[str]) -> None:
    """Build a site, serve one, or do both."""
    serving = argparse.ArgumentParser(prog=parser.prog, usage=parser.usage, add_help=False, allow_abbrev=False)
    if chosen.serve:
        serving.add_argument("--port", type=int, default=8000)
    options, rest = serving.parse_known_args(rest)
    if rest:
        parser.error(
            f"{'--site' if chosen.site else '--serve'} does not take {' '.join(rest)}. Put a name with spaces in quotes"
            f"{', and your files after --add' if chosen.site else ''}"
        )
    if chosen.site is None and chosen.no_solutions:
        parser.error("--serve shows a site as it was built; --no-solutions goes with --site FOLDER")
    if (folder := chosen.site if chosen.serve is True else chosen.serve) is None and chosen.serve:
        parser.error("--serve needs the site's folder")
    try:
        if chosen.site:
            _build_site(chosen)
        if folder:
            from nbgames.site.serving import serve

            serve(folder, options.port)
    except SiteError as error:
        sys.exit(f"nbgames: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="nbgames",
        usage="%(prog)s [-h] [--version] [--no-solutions] [folder] [JupyterLab's options]\n"
        "       %(prog)s --site FOLDER [--no-solutions] [--add PATH ...] [--pyodide PATH] [--serve]\n"
        "       %(prog)s --serve FOLDER [--port 8000]",
        description="Copy the arcade and the lessons to a folder, never over your edits, and open them in JupyterLab.",
        epilog=f"The folder is ./{DEFAULT_FOLDER} by default. Other options, such as --port, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"nbgames {nbgames.__version__}")
    parser.add_argument(_NO_SOLUTIONS, action="store_true", help="copy the lessons without their worked solutions")
    site = parser.add_argument_group("a static site, on which pupils install nothing")
    site.add_argument("--site", type=_path, metavar="FOLDER", help="build a JupyterLite site in this folder")
    site.add_argument(
        "--add",
        type=_path,
        nargs="+",
        action="extend",
        default=[],
        metavar="PATH",
        help="put these files of yours on the site, or all that is in these folders",
    )
    site.add_argument(
        "--pyodide",
        type=_path,
        metavar="PATH",
        help="carry this Pyodide, a folder or an archive, so that the site needs no internet",
    )
    site.add_argument(
        "--serve",
        type=_path,
        nargs="?",
        const=True,
        metavar="FOLDER",
        help="serve this site, or that of --site, to this computer only, to try it",
    )
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    chosen, rest = parser.parse_known_args(arguments)
    if chosen.site is None and (chosen.add or chosen.pyodide):
        parser.error("--add and --pyodide go with --site FOLDER")
    if chosen.site or chosen.serve:
        _run_site(parser, chosen, rest)
        return
    try:
        lab = require("jupyterlab.labapp", "The nbgames command", "lab").LabApp
    except ImportError as error:
        sys.exit(str(error))
    folders, options = _split_arguments(rest, {*lab.flags, *import_module("jupyter_server.serverapp").flags})
    if len(folders) > 1:
        parser.error(f"give one folder, not {len(folders)}: {', '.join(folders)}")
    folder = Path(folders[0] if folders else DEFAULT_FOLDER).expanduser().resolve()
    try:
        _copy_notebooks(folder, with_solutions=not chosen.no_solutions)
    except OSError as error:
        sys.exit(f"nbgames: cannot put the notebooks in {folder}: {error.strerror}")
    # Jupyter refuses an option that is given twice, so the user's own takes the place of ours.
    ours: dict[str, object] = {"--ServerApp.root_dir": folder, "--LabApp.default_url": _LANDING}
    given = {word.partition("=")[0] for word in options}
    if hasattr(os, "geteuid") and os.geteuid() == 0 and not any(map(_ALLOW_ROOT.fullmatch, given)):
        print("Running as root: so does all code in the notebooks.")
        ours["--ServerApp.allow_root"] = True
    # This adds the landing extension to the user's own, for this server only. An option would replace their list.
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [os.environ.get("JUPYTER_PATH"), str(_JUPYTER_DATA)]))
    sys.stdout.flush()
    lab.launch_instance([*(f"{name}={value}" for name, value in ours.items() if name not in given), *options])
