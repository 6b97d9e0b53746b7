"""tools/play.py: what it installs where wheels are missing, and where it lets the player write."""

import os
import runpy
import shutil
import subprocess
import sys

import pytest

from tools import environment
from tools.environment import ROOT


@pytest.fixture
def pip(monkeypatch, tmp_path):
    """`pip(*lacking)` stands in for a pip that finds no wheel of those packages. It returns the list of its calls."""
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name, path in {"ROOT": tmp_path, "FOLDER": tmp_path, "PYTHON": tmp_path / "pyproject.toml"}.items():
        monkeypatch.setattr(environment, name, path)

    def without(*lacking, error="ERROR: No matching distribution found"):
        calls = []

        def run(command, **_):
            calls.extend([command] if "install" in command else [])
            fails = any(str(word).startswith(lacking) for word in command)
            return subprocess.CompletedProcess(command, int(fails), stderr=error)

        monkeypatch.setattr(subprocess, "run", run)
        return calls

    return without


@pytest.mark.parametrize(
    ("lacking", "tries", "words"), [((), 1, ""), (("numba",), 2, "Left out numba"), (("matplotlib",), 3, "'agents'")]
)
def test_it_installs_what_has_wheels_once_and_always_says_what_is_left_out(pip, capsys, lacking, tries, words):
    calls = pip(*lacking)
    for _ in range(2):
        environment.install_to_play()
        said = capsys.readouterr().out
        assert words in said
        assert ("hints and autoplay" in said) == bool(lacking)
    assert len(calls) == tries
    assert all("--only-binary=:all:" in call for call in calls)


def test_with_no_wheels_for_jupyterlab_it_says_what_to_try(pip):
    pip(".[lab]")
    with pytest.raises(SystemExit, match=r"(?s)No matching distribution.*another version of Python"):
        environment.install_to_play()


def test_another_failure_leaves_nothing_out_and_is_tried_again(pip):
    calls = pip("numba", error="No space left on device")
    for _ in range(2):
        with pytest.raises(SystemExit, match="No space left"):
            environment.install_to_play()
    assert calls == [calls[0]] * 2


def test_the_ceilings_keep_the_locks_markers():
    assert environment.ceilings().count("<=") == len(environment.LOCK.read_text().splitlines())
    assert environment.ceilings().replace("<=", "==") == environment.LOCK.read_text()


@pytest.mark.skipif(os.name == "nt" or not (ROOT / ".git").exists(), reason="needs exec and a git checkout")
def test_the_player_works_in_a_folder_that_git_ignores(monkeypatch):
    monkeypatch.setitem(sys.modules, "environment", environment)
    monkeypatch.setattr(environment, "install_to_play", lambda: None)
    monkeypatch.setattr(os, "execv", lambda _, command: sys.exit(command[3]))
    with pytest.raises(SystemExit) as folder:
        runpy.run_path(str(ROOT / "tools" / "play.py"), run_name="__main__")
    subprocess.run(["git", "check-ignore", "--quiet", f"{folder.value}/arcade.ipynb"], cwd=ROOT, check=True)


@pytest.mark.slow
@pytest.mark.parametrize("platform", ["x86_64-apple-darwin", "aarch64-pc-windows-msvc"])
def test_where_the_lock_lacks_wheels_all_but_numba_still_resolves(platform, tmp_path):
    (tmp_path / "ceilings.txt").write_text(environment.ceilings())
    (tmp_path / "wanted.in").write_text("\n".join(environment.choices()[1][0]))
    command = [sys.executable, "-m", "uv", "pip", "compile", ROOT / "pyproject.toml", "wanted.in", "--extra=lab"]
    command += ["-c", "ceilings.txt", "--only-binary=:all:", f"--python-platform={platform}", "--python-version=3.13"]
    subprocess.run([*command, "--no-python-downloads"], cwd=tmp_path, check=True)
