"""The wheels that a site carries, beside the packages of Pyodide's official distribution."""

import json
import zipfile
from importlib.metadata import PathDistribution

import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from nbgames.site import pyodide, wheels
from tools.local_pyodide import FROM_NPM, LOCK


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    return {parse_wheel_filename(p.name)[0]: p for p in wheels.pack_all(tmp_path_factory.mktemp("site") / "pypi")}


def test_the_official_pyodide_has_all_that_they_need_in_versions_that_will_do(packed):
    assert json.loads((FROM_NPM / "package.json").read_bytes())["version"] == PYODIDE_VERSION
    official = json.loads((FROM_NPM / LOCK).read_bytes())["packages"]
    versions = {name: official[name]["version"] for name in (*pyodide.NEEDED, pyodide.PLOTS)}
    assert versions.keys().isdisjoint(packed)
    versions |= {name: str(parse_wheel_filename(path.name)[1]) for name, path in packed.items()}
    unmet = set()
    for path in packed.values():
        [info] = [entry for entry in zipfile.Path(path).iterdir() if entry.name.endswith(".dist-info")]
        for need in map(Requirement, PathDistribution(info).requires or ()):
            name = canonicalize_name(need.name)
            if need.marker is None and (name not in versions or versions[name] not in need.specifier):
                unmet.add(name)
    assert unmet == {"jupyterlab-widgets", "widgetsnbextension"}


def test_they_hold_code_data_and_licences_and_nothing_that_is_compiled(packed):
    names = [name for path in packed.values() for name in zipfile.ZipFile(path).namelist()]
    assert {"nbgames/static/core/shell.js", "nbgames/puzzles/words.txt", "chardet/__init__.py"} <= set(names)
    assert any(name.startswith("pythreejs-") and "LICENSE" in name for name in names)
    assert [name for name in names if name.endswith((".so", ".pyc", ".ipynb", "direct_url.json"))] == []


def test_a_wheels_name_changes_with_its_contents_and_not_otherwise(packed, tmp_path, monkeypatch):
    comm = wheels._carried()["comm"]
    assert wheels._pack("comm", comm, tmp_path).read_bytes() == packed["comm"].read_bytes()
    assert [path.name for path in tmp_path.iterdir()] == [packed["comm"].name]
    monkeypatch.setattr(wheels, "_UNUSED", ("comm/base_comm.py",))
    assert wheels._pack("comm", comm, tmp_path).name != packed["comm"].name
